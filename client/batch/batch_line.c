#include "client/batch/batch_line.h"

#include "client/cli/lookalikes.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/list.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t"

struct words {
    char **items;
    size_t count, capacity;
};

static void add_word(struct words *words, char *word)
{
    words->items = (char **)memory_grow((void *)words->items, words->count, &words->capacity, sizeof word);
    words->items[words->count++] = word;
}

static bool ends_word(char character)
{
    return !character || strchr(SPACES, character);
}

void batch_line_add_text(struct buffer *lines, size_t *carriage_returns, const struct buffer *text)
{
    for (size_t i = 0; i < text->size; i++) {
        char byte = text->data[i];
        bool ends_line = byte == '\r' || byte == '\n';
        /* The first CR has ended its line. Only now is it clear that any others were blank lines. */
        if (!ends_line && *carriage_returns)
            buffer_repeat(lines, '\n', *carriage_returns - 1);
        if (!ends_line || !*carriage_returns)
            buffer_append(lines, ends_line ? "\n" : &byte, 1);
        *carriage_returns = byte == '\r' ? *carriage_returns + 1 : 0;
    }
}

/* Files that were joined have a byte-order mark where each begins. */
static size_t indent_of(const char *line)
{
    size_t mark = text_starts_with(line, "\xEF\xBB\xBF") ? 3 : 0;
    return mark + strspn(line + mark, SPACES);
}

bool batch_line_is_empty(const char *line, size_t size)
{
    size_t indent = indent_of(line);
    return indent == size || line[indent] == '#';
}

/* As in PowerShell and POSIX shells, but only around a whole word, so that an apostrophe stays one. */
static const char *read_single_quoted(const char *at, struct buffer *word)
{
    const char *close = *at == '\'' ? strchr(at + 1, '\'') : NULL;
    while (close && !ends_word(close[1]))
        close = strchr(close + 1, '\'');
    if (!close)
        return NULL;
    for (at++; at < close; at += at[0] == '\'' && at[1] == '\'' ? 2 : 1)
        buffer_append(word, at, 1);
    return close + 1;
}

/* The C runtime's rules: backslashes are special only before a quote. NULL on failure. */
static const char *read_word(const char *start, struct buffer *word, struct error *error)
{
    const char *at = start;
    bool quoted = false;
    while (*at && (quoted || !ends_word(*at))) {
        if (!quoted && !lookalikes_check_character(at, at == start, error))
            return NULL;
        size_t backslashes = strspn(at, "\\");
        bool before_quote = at[backslashes] == '"';
        buffer_repeat(word, '\\', before_quote ? backslashes / 2 : backslashes);
        at += backslashes;
        if (before_quote && backslashes % 2 == 0 && !(quoted && at[1] == '"')) {
            quoted = !quoted;
            at++;
        } else if (before_quote || !backslashes) {
            buffer_append(word, at, 1);
            at += before_quote && backslashes % 2 == 0 ? 2 : 1;
        }
    }
    if (!quoted)
        return at;
    error_set(error, ERR_INVALID_ARGUMENTS, "A double quote is not closed. Write \\\" for a literal one.");
    lookalikes_hint_at(start, error);
    return NULL;
}

static bool split_command_line(const char *at, struct words *words, struct error *error)
{
    for (;;) {
        at += strspn(at, SPACES);
        /* After a command, only a # that stands alone starts a comment: #ff0000 is a value. */
        if (!*at || (*at == '#' && ends_word(at[1])))
            break;
        struct buffer word = {0};
        const char *end = read_single_quoted(at, &word);
        if (!end)
            end = read_word(at, &word, error);
        at = end;
        add_word(words, buffer_take(&word));
        if (!at)
            return false;
    }
    return true;
}

static bool split_json(const char *line, size_t size, struct words *words, struct error *error)
{
    cJSON *array = json_parse_as_written(line, size, error);
    const cJSON *item;
    bool split = array != NULL;
    cJSON_ArrayForEach (item, array) {
        if (json_as_text(item))
            add_word(words, text_copy(json_as_text(item)));
        else
            split = error_set(error, ERR_INVALID_ARGUMENTS, "A JSON step must be an array of strings.");
    }
    if (!split)
        error->code = ERR_INVALID_ARGUMENTS;
    if (!array)
        lookalikes_hint_at(line, error);
    cJSON_Delete(array);
    return split;
}

static bool is_program_name(const char *word)
{
    return text_is_word(word, "winapp-ui") || text_is_word(word, "winapp-ui.exe") || text_is_word(word, "winapp");
}

static bool check_step(const struct command *command, struct error *error)
{
    if (command->purpose != PURPOSE_RUN)
        return error_set(error, ERR_INVALID_ARGUMENTS, "A step must be a command, and not a request for help.");
    if (verb_place(command->verb) == PLACE_CLIENT)
        return error_set(error, ERR_INVALID_ARGUMENTS, "'%s' cannot be a step.", command->verb->name);
    if (verb_given(command->verb, command->args, OPTION_READS_STDIN))
        return error_set(error, ERR_INVALID_ARGUMENTS, "A step cannot use --stdin. Write its text in the step.");
    if (verb_given(command->verb, command->args, OPTION_OTHER_SESSION))
        return error_set(error, ERR_INVALID_ARGUMENTS, "A step cannot read another session. Run it on its own.");
    return true;
}

bool batch_line_parse(const char *line, size_t size, struct command *command, struct error *error)
{
    struct words words = {0};
    size_t indent = indent_of(line);
    bool parsed;
    *command = (struct command){0};
    if (strlen(line) != size || !text_valid(line))
        parsed = error_set(error, ERR_INVALID_ARGUMENTS, "This line is not UTF-8 text. Save the file as UTF-8.");
    else if (line[indent] == '[')
        parsed = split_json(line + indent, size - indent, &words, error);
    else
        parsed = split_command_line(line + indent, &words, error);

    if (parsed && !words.count)
        parsed = error_set(error, ERR_INVALID_ARGUMENTS, "A command is required.");
    if (parsed) {
        size_t skipped = is_program_name(words.items[0]);
        parsed = command_parse(words.items + skipped, words.count - skipped, command, error);
    }
    if (parsed)
        parsed = check_step(command, error);
    for (size_t i = 0; i < words.count; i++)
        free(words.items[i]);
    free((void *)words.items);
    return parsed;
}
