#include "common/grammar/rows.h"

#include "common/base/text.h"

#include <limits.h>
#include <string.h>

static const char step_separator[] = " > ";

static const char *trimmed(struct arena *arena, const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    return arena_format(arena, "%.*s", (int)(end - start), start);
}

bool condition_parse(struct arena *arena, const char *text, struct condition *condition, struct error *error)
{
    const char *equals = strchr(text, '=');
    if (equals)
        *condition = (struct condition){trimmed(arena, text, equals), trimmed(arena, equals + 1, text + strlen(text))};
    if (equals && *condition->column)
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "'%s' is not of the form COLUMN=VALUE.", arena_one_line(arena, text));
    return error_hint(error, "Give a column's name or number, as in Part=bolt.");
}

bool row_parse(struct arena *arena, const char *text, int *number, struct condition *condition, struct error *error)
{
    int64_t counted;
    *number = 0;
    if (strchr(text, '='))
        return condition_parse(arena, text, condition, error);
    if (text_to_integer(text, &counted) && counted >= 1 && counted <= INT_MAX) {
        *number = (int)counted;
        return true;
    }
    error_set(error, ERR_INVALID_ARGUMENTS, "'%s' names no row.", arena_one_line(arena, text));
    return error_hint(error, "Give its number, which counts from 1, or COLUMN=VALUE.");
}

/* Returns what follows the closing quote and any spaces before a separator, or NULL if the part is not quoted whole. */
static const char *take_quoted(struct arena *arena, const char *text, const char *separator, const char **part)
{
    char *out = arena_new(arena, strlen(text), 1);
    *part = out;
    for (text++; *text && (*text != '"' || text[1] == '"'); text += *text == '"' ? 2 : 1)
        *out++ = *text;
    if (!*text)
        return NULL;
    text++;
    while (*text == ' ' && !text_starts_with(text, separator))
        text++;
    return !*text || text_starts_with(text, separator) ? text : NULL;
}

static bool split(struct arena *arena, const char *text, const char *separator, size_t most, struct texts *parts)
{
    *parts = (struct texts){0};
    while (parts->count < most) {
        const char *part = NULL;
        const char *start = text + strspn(text, " ");
        const char *end = *start == '"' ? take_quoted(arena, start, separator, &part) : NULL;
        if (!end) {
            end = strstr(text, separator);
            if (!end)
                end = text + strlen(text);
            part = trimmed(arena, text, end);
        }
        if (!*part)
            return false;
        texts_add(arena, parts, part);
        if (!*end)
            return true;
        text = end + strlen(separator);
    }
    return false;
}

bool columns_parse(struct arena *arena, const char *text, struct texts *columns, struct error *error)
{
    enum {
        MOST_COLUMNS = 500
    };
    if (split(arena, text, ",", MOST_COLUMNS, columns))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "--columns needs 1 to %d names or numbers, and none may be empty.",
              MOST_COLUMNS);
    return error_hint(error, "Put commas between them, as in Part,Units.");
}

bool path_parse(struct arena *arena, const char *text, struct texts *steps, struct error *error)
{
    if (split(arena, text, step_separator, PATH_MAX_STEPS, steps))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "A path needs 1 to %d steps, and none may be empty.", PATH_MAX_STEPS);
    return error_hint(error, "Put > with a space on each side between them, as in \"File > Save\".");
}

const char *path_spell(struct arena *arena, const struct texts *steps, size_t count)
{
    struct buffer path = {0};
    buffer_add(&path, "");
    for (size_t i = 0; i < count; i++) {
        const char *step = steps->items[i];
        buffer_add(&path, i ? step_separator : "");
        bool is_padded = *step && (*step == ' ' || step[strlen(step) - 1] == ' ');
        if (strchr(step, '>') || *step == '"' || is_padded)
            text_add_quoted(&path, step, SIZE_MAX);
        else
            text_add_line(&path, step, SIZE_MAX);
    }
    return arena_adopt(arena, buffer_take(&path));
}
