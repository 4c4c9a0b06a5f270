#include "common/verbs/verb.h"

#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <limits.h>

static const struct option app_options[] = {
    {"app", OPTION_TEXT, .alias = 'a', .help = "Process name, executable path, window title or PID"},
    {"window", OPTION_HANDLE, .alias = 'w', .help = "Window handle; beats --app"},
    {"provider", OPTION_WORD, .words = "uia|win32", .traits = OPTION_NO_MCP,
     .help = "How elements are read; uia wherever the system has it"},
};

static const struct option filter_options[] = {
    {"root", OPTION_TEXT, .help = "Look only below this element"},
    {"type", OPTION_TEXT, .help = "Only this control type, such as Button"},
    {"class-name", OPTION_TEXT, .traits = OPTION_NO_MCP, .help = "Only this class name"},
};

static const struct option mutation_options[] = {
    {"diff", OPTION_FLAG, .help = "Also report what changed in the window"},
};

static const struct option turn_options[] = {
    {"owner", OPTION_TEXT, .help = "Who takes the turn; else WINAPP_UI_OWNER_ID, else the parent process"},
    {"if-uninterrupted", OPTION_FLAG, .traits = OPTION_NO_MCP,
     .help = "Fail if another owner used the desktop since this owner's last turn"},
    {"queue-timeout", OPTION_INTEGER, .max = INT_MAX, .traits = OPTION_NO_MCP,
     .help = "Give up waiting for the turn after this many ms; else WINAPP_UI_QUEUE_TIMEOUT"},
    {"request-timeout", OPTION_INTEGER, .min = 100, .max = 3600000, .fallback = "20000", .traits = OPTION_NO_MCP,
     .help = "How long the application may take to answer, in ms"},
};

static const struct option output_options[] = {
    {"json", OPTION_FLAG, .traits = OPTION_LOCAL | OPTION_NO_MCP, .help = "Print JSON"},
    {"quiet", OPTION_FLAG, .alias = 'q', .traits = OPTION_LOCAL | OPTION_NO_MCP, .help = "Print data only"},
    {"verbose", OPTION_FLAG, .alias = 'v', .traits = OPTION_LOCAL | OPTION_NO_MCP, .help = "Print more detail"},
};

static const char *const mode_names[] = {"None", "Observe", "TurnShared", "DesktopExclusive"};

const struct option *verb_option(const struct verb *verb, size_t index)
{
    size_t own = 0;
    while (own < VERB_MAX_OPTIONS && verb->options[own].name)
        own++;
    bool changes_a_window = (verb->traits & VERB_MUTATES) && (verb->traits & VERB_APP);
    const struct {
        const struct option *options;
        size_t count;
    } groups[] = {
        {verb->options, own},
        {app_options, verb->traits & VERB_APP ? COUNT_OF(app_options) : 0},
        {filter_options, verb->traits & VERB_FILTERS ? COUNT_OF(filter_options) : 0},
        {mutation_options, changes_a_window ? COUNT_OF(mutation_options) : 0},
        {turn_options, verb->mode != MODE_NONE ? COUNT_OF(turn_options) : 0},
        {output_options, COUNT_OF(output_options)},
    };
    for (size_t group = 0; group < COUNT_OF(groups); index -= groups[group++].count)
        if (index < groups[group].count)
            return &groups[group].options[index];
    return NULL;
}

const char *option_key(const struct option *option, char key[OPTION_KEY_SIZE])
{
    char *out = key;
    for (const char *at = option->name; *at; at++)
        *out++ = (char)(*at == '-' ? *++at - 'a' + 'A' : *at);
    *out = '\0';
    return key;
}

const struct option *verb_option_with(const struct verb *verb, enum option_trait trait)
{
    for (size_t i = 0; i < VERB_MAX_OPTIONS; i++)
        if (verb->options[i].traits & trait)
            return &verb->options[i];
    return NULL;
}

const cJSON *verb_given(const struct verb *verb, const cJSON *args, enum option_trait trait)
{
    char key[OPTION_KEY_SIZE];
    for (size_t i = 0; i < VERB_MAX_OPTIONS; i++) {
        if (!(verb->options[i].traits & trait))
            continue;
        const cJSON *value = json_get(args, option_key(&verb->options[i], key));
        if (value && !cJSON_IsFalse(value))
            return value;
    }
    return NULL;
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
    char key[OPTION_KEY_SIZE];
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
    char key[OPTION_KEY_SIZE];
    const char *typed = cJSON_GetStringValue(verb_given(verb, args, OPTION_TYPED));
    int64_t total = typed ? MS_PER_TYPED_CHARACTER * (int64_t)text_utf16_length(typed) : 0;
    for (size_t i = 0; i < VERB_MAX_OPTIONS; i++)
        if (verb->options[i].traits & OPTION_DURATION)
            total += json_integer(args, option_key(&verb->options[i], key));
    return total;
}
