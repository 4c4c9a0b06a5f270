#include "common/declare/verb.h"

#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <limits.h>

static const struct option app_options[] = {
    {"app", OPTION_TEXT, COMMON(app), .alias = 'a', .help = "Process name, executable path, window title or PID",
     .short_help = "Name, title or PID"},
    {"window", OPTION_HANDLE, COMMON(window), .alias = 'w', .help = "Window handle, last or opened; beats --app",
     .short_help = "HWND, last or opened"},
    {"provider", OPTION_WORD, COMMON(provider), .words = "uia|win32", .traits = OPTION_NO_MCP,
     .help = "How elements are read; uia wherever the system has it"},
};

static const struct option filter_options[] = {
    {"root", OPTION_TEXT, COMMON(root), .listed_with = VERB_LISTS_FILTERS, .help = "Look only below this element"},
    {"type", OPTION_TEXT, COMMON(type), .listed_with = VERB_LISTS_FILTERS,
     .help = "Only this control type, such as Button"},
    {"class-name", OPTION_TEXT, COMMON(class_name), .traits = OPTION_NO_MCP, .help = "Only this class name"},
    {"row", OPTION_TEXT, COMMON(row), .listed_with = VERB_LISTS_CELLS, .short_help = "Grid row: N or COLUMN=VALUE",
     .help = "A row of that grid or list: its number from 1, or COLUMN=VALUE"},
    {"column", OPTION_TEXT, COMMON(column), .listed_with = VERB_LISTS_CELLS, .short_help = "That row's cell",
     .help = "That row's cell in this column, by name or number"},
};

static const struct option mutation_options[] = {
    {"diff", OPTION_FLAG, COMMON(diff), .listed_with = VERB_LISTS_DIFF, .short_help = "Report what changed",
     .help = "Also report what changed in the window"},
};

static const struct option turn_options[] = {
    {"owner", OPTION_TEXT, COMMON(owner), .traits = OPTION_NO_MCP,
     .help = "Who takes the turn; else WINAPP_UI_OWNER_ID, else the parent process"},
    {"if-uninterrupted", OPTION_FLAG, COMMON(if_uninterrupted), .traits = OPTION_NO_MCP,
     .help = "Fail if a person or another owner used the desktop since this owner's last turn"},
    {"queue-timeout", OPTION_INTEGER, COMMON(queue_timeout), .max = INT_MAX, .traits = OPTION_NO_MCP,
     .help = "Give up waiting for the turn after this many ms; else WINAPP_UI_QUEUE_TIMEOUT"},
    {"request-timeout", OPTION_INTEGER, COMMON(request_timeout), .min = 100, .max = 3600000, .fallback = "20000",
     .traits = OPTION_NO_MCP, .help = "How long the application may take to answer, in ms"},
};

static const struct option output_options[] = {
    {"json", OPTION_FLAG, COMMON(json), .traits = OPTION_LOCAL | OPTION_NO_MCP, .help = "Print JSON"},
    {"quiet", OPTION_FLAG, COMMON(quiet), .alias = 'q', .traits = OPTION_LOCAL | OPTION_NO_MCP,
     .help = "Print data only"},
    {"verbose", OPTION_FLAG, COMMON(verbose), .alias = 'v', .traits = OPTION_LOCAL | OPTION_NO_MCP,
     .help = "Print more detail"},
};

static const char *const mode_names[] = {"None", "Observe", "TurnShared", "DesktopExclusive"};

const char *verb_dashed_name(const struct verb *verb, char name[KEY_SIZE])
{
    size_t length = 0;
    for (; verb->name[length] && length < KEY_SIZE - 1; length++)
        name[length] = (char)(verb->name[length] == ' ' ? '-' : verb->name[length]);
    name[length] = '\0';
    return name;
}

const struct option *verb_option(const struct verb *verb, size_t index)
{
    size_t own = 0;
    while (verb->options()[own].name)
        own++;
    const struct {
        const struct option *options;
        size_t count;
    } groups[] = {
        {verb->options(), own},
        {app_options, verb->traits & VERB_APP ? COUNT_OF(app_options) : 0},
        {filter_options, verb->traits & VERB_FILTERS ? COUNT_OF(filter_options) : 0},
        {mutation_options, verb_changes_a_window(verb) ? COUNT_OF(mutation_options) : 0},
        {turn_options, verb->mode != MODE_NONE ? COUNT_OF(turn_options) : 0},
        {output_options, COUNT_OF(output_options)},
    };
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        if (index < groups[group].count)
            return &groups[group].options[index];
        index -= groups[group].count;
    }
    return NULL;
}

const char *option_key(const struct option *option, char key[KEY_SIZE])
{
    return shape_key(option->name, key);
}

const struct option *verb_option_with(const struct verb *verb, enum option_trait trait)
{
    for (const struct option *option = verb->options(); option->name; option++)
        if (option->traits & trait)
            return option;
    return NULL;
}

const cJSON *verb_given(const struct verb *verb, const cJSON *args, enum option_trait trait)
{
    char key[KEY_SIZE];
    for (const struct option *option = verb->options(); option->name; option++) {
        if (!(option->traits & trait))
            continue;
        const cJSON *value = json_get(args, option_key(option, key));
        if (value && !cJSON_IsFalse(value))
            return value;
    }
    return NULL;
}

bool verb_needs_target(const struct verb *verb, const cJSON *args)
{
    return (verb->traits & VERB_APP) && !verb_given(verb, args, OPTION_NO_TARGET);
}

bool verb_awaits_target(const struct verb *verb, const cJSON *args)
{
    return (verb->traits & VERB_AWAITS_TARGET) && !verb_given(verb, args, OPTION_TARGET_PRESENT);
}

bool verb_lists_option(const struct verb *verb, const struct option *option)
{
    return !(option->traits & OPTION_NO_MCP) && (!option->listed_with || (verb->traits & option->listed_with));
}

bool verb_changes_a_window(const struct verb *verb)
{
    return (verb->traits & VERB_MUTATES) && (verb->traits & VERB_APP);
}

bool verb_has_owner(const struct verb *verb)
{
    return verb->mode != MODE_NONE || (verb->traits & VERB_ENDS_TURN);
}

bool verb_is_live(const struct verb *verb, const cJSON *args)
{
    return (verb->traits & VERB_LIVE) || verb_given(verb, args, OPTION_LIVE);
}

bool verb_runs_until_stopped(const struct verb *verb, const cJSON *args)
{
    char key[KEY_SIZE];
    const struct option *limit = verb_option_with(verb, OPTION_TIME_LIMIT);
    if (!limit)
        return false;
    return json_integer(args, option_key(limit, key)) == 0;
}

enum verb_mode verb_mode(const struct verb *verb, const cJSON *args)
{
    return verb_given(verb, args, OPTION_EXCLUSIVE) ? MODE_EXCLUSIVE : verb->mode;
}

const char *verb_mode_name(enum verb_mode mode)
{
    return mode_names[mode];
}

bool verb_mode_from_name(const char *name, enum verb_mode *mode)
{
    for (size_t i = 0; i < COUNT_OF(mode_names); i++) {
        if (text_equal(name, mode_names[i])) {
            *mode = (enum verb_mode)i;
            return true;
        }
    }
    return false;
}

int64_t verb_duration(const struct verb *verb, const cJSON *args)
{
    enum {
        MS_PER_TYPED_CHARACTER = 4
    };
    char key[KEY_SIZE];
    const char *typed = cJSON_GetStringValue(verb_given(verb, args, OPTION_TYPED));
    int64_t total = typed ? MS_PER_TYPED_CHARACTER * (int64_t)text_utf16_length(typed) : 0;
    for (const struct option *option = verb->options(); option->name; option++)
        if (option->traits & OPTION_DURATION)
            total += json_integer(args, option_key(option, key));
    return total;
}
