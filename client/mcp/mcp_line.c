#include "client/mcp/mcp_line.h"

#include "common/protocol/framing.h"

#include <string.h>

static void add_within_limit(struct buffer *text, const char *bytes, size_t size)
{
    size_t room = FRAME_REQUEST_LIMIT + 1 - text->size;
    buffer_append(text, bytes, size < room ? size : room);
}

static void outline_byte(struct mcp_line *line, char byte)
{
    bool opens = !line->quoted && (byte == '{' || byte == '[');
    if (opens && !line->depth)
        line->message_depth = byte == '[' ? 2 : 1;
    if (!line->quoted && (byte == '}' || byte == ']') && line->depth)
        line->depth--;
    if (line->depth <= line->message_depth)
        add_within_limit(&line->outline, &byte, 1);
    line->depth += opens;
    if (byte == '"' && !line->escaped)
        line->quoted = !line->quoted;
    line->escaped = line->quoted && byte == '\\' && !line->escaped;
}

void mcp_line_add(struct mcp_line *line, const char *bytes, size_t size)
{
    add_within_limit(&line->text, bytes, size);
    for (size_t i = 0; i < size; i++)
        outline_byte(line, bytes[i]);
}

cJSON *mcp_line_take(struct mcp_line *line, struct error *error)
{
    struct error unreadable;
    cJSON *message = NULL;
    error->code = 0;
    if (line->text.size > FRAME_REQUEST_LIMIT)
        error_set(error, ERR_REQUEST_TOO_LARGE, "The request is larger than 1 MiB. Send long text in several calls.");
    else if (strspn(buffer_text(&line->text), " \t\r") != line->text.size)
        message = json_parse_as_written(line->text.data, line->text.size, error);
    if (error->code)
        message = json_parse_as_written(line->outline.data, line->outline.size, &unreadable);
    buffer_free(&line->text);
    buffer_free(&line->outline);
    *line = (struct mcp_line){0};
    return message;
}
