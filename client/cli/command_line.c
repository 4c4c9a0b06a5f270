#include "client/cli/command_line.h"

#include "client/cli/lookalikes.h"
#include "client/cli/suggestions.h"
#include "common/base/text.h"
#include "common/verbs/list.h"

#include <stdlib.h>
#include <string.h>

struct parser {
    char *const *words, *const *end;
    struct command *command;
    size_t next_positional;
    struct error *error;
};

/* Negative numbers and points, such as -5 and -100,20, are values. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && word[1] != '.' && (word[1] < '0' || word[1] > '9');
}

static enum purpose purpose_of(const char *word)
{
    if (text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "-?"))
        return PURPOSE_HELP;
    if (text_equal(word, "--version"))
        return PURPOSE_VERSION;
    return text_equal(word, "--cli-schema") ? PURPOSE_SCHEMA : PURPOSE_RUN;
}

static bool store(struct parser *parser, const struct option *option, const char *text)
{
    char key[KEY_SIZE];
    cJSON *args = parser->command->args, *value = argument_from_text(option, text, parser->error);
    cJSON *present = json_get(args, option_key(option, key));
    if (!value)
        return false;
    if (option->type == OPTION_LIST) {
        if (!present)
            present = json_set(args, key, cJSON_CreateArray());
        cJSON_AddItemToArray(present, value);
    } else if (present && option->type != OPTION_FLAG) {
        cJSON_Delete(value);
        return error_set(parser->error, ERR_INVALID_ARGUMENTS, "Option '--%s' is given twice.", option->name);
    } else {
        json_set(args, key, value);
    }
    return true;
}

static bool take_positional(struct parser *parser, const char *word)
{
    const struct verb *verb = parser->command->verb;
    for (const struct option *option; (option = verb_option(verb, parser->next_positional)) != NULL;
         parser->next_positional++) {
        if (option->traits & OPTION_POSITIONAL) {
            parser->next_positional += option->type != OPTION_LIST;
            return store(parser, option, word);
        }
    }
    error_set(parser->error, ERR_INVALID_ARGUMENTS, "Unrecognized command or argument '%s'.", word);
    return error_hint(parser->error, "Put text that has spaces in quotes. See 'winapp-ui %s --help'.", verb->name);
}

/* In `set-value --type Edit TEXT` the filter is the selector, so the one argument is the value. */
static void let_filter_stand_in(struct command *command)
{
    char key[KEY_SIZE];
    cJSON *args = command->args;
    const struct option *option = command->verb ? verb_option_with(command->verb, OPTION_AFTER_FILTER) : NULL;
    if (!option || verb_given(command->verb, args, OPTION_READS_STDIN))
        return;
    option_key(option, key);
    if ((json_has(args, "type") || json_has(args, "className") || json_has(args, "row")) && !json_has(args, key))
        json_set(args, key, json_take(args, "selector"));
}

static bool names_option(const char *word, size_t length, const struct option *option)
{
    if (option->traits & OPTION_POSITIONAL)
        return false;
    if (word[1] != '-')
        return length == 2 && word[1] == option->alias;
    return strlen(option->name) == length - 2 && memcmp(word + 2, option->name, length - 2) == 0;
}

static bool take_option(struct parser *parser, const char *word)
{
    const struct verb *verb = parser->command->verb;
    size_t length = strcspn(word, "=:");
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL && !names_option(word, length, option); i++) {
    }
    if (!option) {
        error_set(parser->error, ERR_INVALID_ARGUMENTS, "'%s' has no option '%.*s'.", verb->name, (int)length, word);
        return error_hint(parser->error, "Put -- before text that starts with a dash. See 'winapp-ui %s --help'.",
                          verb->name);
    }
    if (word[length])
        return store(parser, option, word + length + 1);
    if (option->type == OPTION_FLAG)
        return store(parser, option, "true");
    if (parser->words == parser->end)
        return error_set(parser->error, ERR_INVALID_ARGUMENTS, "Required argument missing for option: '%s'.", word);
    return store(parser, option, *parser->words++);
}

static bool take_verb(struct parser *parser)
{
    struct command *command = parser->command;
    if (parser->words < parser->end && text_equal(*parser->words, "ui"))
        parser->words++;
    if (parser->words < parser->end && text_equal(*parser->words, "help")) {
        command->purpose = PURPOSE_HELP;
        parser->words++;
    }
    const char *group = NULL;
    if (parser->words < parser->end && verb_is_group(*parser->words))
        group = *parser->words++;
    if (parser->words < parser->end && purpose_of(*parser->words)) {
        command->purpose = purpose_of(*parser->words);
        return true;
    }
    if (group && command->purpose != PURPOSE_HELP && (parser->words == parser->end || is_option(*parser->words))) {
        suggestions_fail_unknown_verb(group, parser->error);
        return error_reword(parser->error, "'%s' is only the first word of a command.", group);
    }
    if (parser->words == parser->end) {
        if (command->purpose == PURPOSE_HELP)
            return true;
        error_set(parser->error, ERR_INVALID_ARGUMENTS, "A command is required.");
        return error_hint(parser->error, "'winapp-ui --help' lists them all.");
    }
    char *name = group ? text_format("%s %s", group, *parser->words) : text_copy(*parser->words);
    parser->words++;
    command->verb = verb_find(name);
    if (!command->verb)
        suggestions_fail_unknown_verb(name, parser->error);
    free(name);
    return command->verb != NULL;
}

static bool parse(char *const *words, size_t count, struct command *command, struct error *error)
{
    *command = (struct command){.args = cJSON_CreateObject()};
    for (size_t i = 0; i < count && !text_equal(words[i], "--"); i++)
        command->json |= text_equal(words[i], "--json") || text_is_word(words[i], "--json=true");

    struct parser parser = {.words = words, .end = words + count, .command = command, .error = error};
    if (!take_verb(&parser))
        return false;
    for (bool options_ended = false; command->purpose == PURPOSE_RUN && parser.words < parser.end;) {
        const char *word = *parser.words++;
        if (options_ended || !is_option(word)) {
            if (!take_positional(&parser, word))
                return false;
        } else if (text_equal(word, "--")) {
            options_ended = true;
        } else if (purpose_of(word) != PURPOSE_RUN) {
            command->purpose = purpose_of(word);
        } else if (!take_option(&parser, word)) {
            return false;
        }
    }
    let_filter_stand_in(command);
    command->json = json_flag(command->args, "json");
    if (command->json + json_flag(command->args, "quiet") + json_flag(command->args, "verbose") <= 1)
        return true;
    command->json = false;
    return error_set(error, ERR_INVALID_ARGUMENTS, "Cannot specify more than one of --json, --quiet and --verbose.");
}

/* The shell has taken the straight quotes off, so a lookalike may be meant as text. It only explains a failure. */
bool command_parse(char *const *words, size_t count, struct command *command, struct error *error)
{
    if (parse(words, count, command, error))
        return true;
    for (size_t i = 0; i < count; i++) {
        struct error unused;
        if (!*words[i])
            continue;
        bool may_be_cause = strstr(error->message, words[i]) || !lookalikes_check_character(words[i], true, &unused);
        if (may_be_cause && lookalikes_hint_at(words[i], error))
            break;
    }
    return false;
}
