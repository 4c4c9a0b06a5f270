#include "common/declare/lines.h"

#include "common/base/text.h"

#include <string.h>

static void add_text(struct lines *out, const char *kind, const char *text)
{
    cJSON *line = cJSON_CreateObject();
    json_set_text(line, kind, text);
    out->add(out->context, "lines", line);
}

static void add_line(struct lines *out, const char *kind, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
static void add_line(struct lines *out, const char *kind, const char *format, va_list arguments)
{
    struct buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    if (out->ending && text_equal(kind, "note")) {
        buffer_add(&text, out->ending);
        out->ending = NULL;
    }
    add_text(out, kind, text.data);
    buffer_free(&text);
}

void lines_data(struct lines *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(out, "data", format, arguments);
    va_end(arguments);
}

/* Rich edits end lines with a lone CR, which a terminal would take for "go back and overwrite". */
void lines_block(struct lines *out, const char *text)
{
    char *tidy = arena_new(out->arena, strlen(text) + 1, 1), *end = tidy;
    for (const char *in = text; *in; in++)
        if (*in != '\r' || in[1] != '\n')
            *end++ = (char)(*in == '\r' ? '\n' : *in);
    while (end > tidy && end[-1] == '\n')
        end--;
    *end = '\0';
    lines_data(out, "%s", tidy);
}

void lines_note(struct lines *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(out, "note", format, arguments);
    va_end(arguments);
}

void lines_warning(struct lines *out, const char *text)
{
    add_text(out, "warning", text);
}

void lines_error(struct lines *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(out, "error", format, arguments);
    va_end(arguments);
}

const char *lines_safe(struct lines *out, const char *text)
{
    return arena_one_line(out->arena, text);
}

const char *lines_subject(struct lines *out, const struct common_args *args, const char *otherwise)
{
    if (args->row)
        return lines_safe(out, arena_format(out->arena, "%s%srow %s", args->column ? args->column : "",
                                            args->column ? " of " : "", args->row));
    return lines_safe(out, text_blank(args->selector) ? otherwise : args->selector);
}
