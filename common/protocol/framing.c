#include "common/protocol/framing.h"

#include "common/base/text.h"

#include <string.h>

static enum frame_status await_more(struct frame_reader *reader)
{
    buffer_drop_front(&reader->input, reader->start);
    reader->scanned -= reader->start;
    reader->start = 0;
    return FRAME_INCOMPLETE;
}

enum frame_status frame_next_line(struct frame_reader *reader, char **line, size_t *size, struct error *error)
{
    for (;;) {
        char *data = reader->input.data;
        size_t unscanned = reader->input.size - reader->scanned;
        char *end = unscanned ? memchr(data + reader->scanned, '\n', unscanned) : NULL;
        size_t start = reader->start;
        size_t length = (end ? (size_t)(end - data) : reader->input.size) - start;
        bool refused_already = reader->discarding;
        bool unwanted = refused_already || length > reader->limit;

        reader->scanned = start + length + (end != NULL);
        reader->discarding = unwanted && !end;
        if (end || unwanted)
            reader->start = reader->scanned;
        if (unwanted && !refused_already) {
            error_set(error, ERR_REQUEST_TOO_LARGE, "The request is larger than %zu bytes.", reader->limit);
            error_hint(error, "Send long text in several commands.");
            return FRAME_BAD;
        }
        if (!end)
            return await_more(reader);
        if (!unwanted) {
            *line = data + start;
            *size = length - (length && end[-1] == '\r');
            (*line)[*size] = '\0';
            return FRAME_READY;
        }
    }
}

enum frame_status frame_next(struct frame_reader *reader, struct frame *frame, struct error *error)
{
    while (!reader->awaiting_payload) {
        char *line;
        size_t size;
        enum frame_status status = frame_next_line(reader, &line, &size, error);
        if (status != FRAME_READY)
            return status;
        if (strspn(line, " \t\r") == size)
            continue;
        reader->awaiting_payload = json_parse(line, size, error);
        if (!reader->awaiting_payload)
            return FRAME_BAD;
    }

    int64_t announced = reader->payloads ? json_integer(reader->awaiting_payload, "bytes") : 0;
    size_t size = announced > 0 && (uint64_t)announced <= reader->limit ? (size_t)announced : 0;
    if (reader->input.size - reader->start < size)
        return await_more(reader);
    *frame = (struct frame){reader->awaiting_payload, reader->input.data + reader->start, size};
    reader->awaiting_payload = NULL;
    reader->start += size;
    reader->scanned = reader->start;
    return FRAME_READY;
}

void frame_reader_free(struct frame_reader *reader)
{
    buffer_free(&reader->input);
    cJSON_Delete(reader->awaiting_payload);
    *reader = (struct frame_reader){.limit = reader->limit, .payloads = reader->payloads};
}

void frame_write(struct buffer *out, cJSON *message, const void *payload, size_t size)
{
    if (size)
        json_set_integer(message, "bytes", (int64_t)size);
    json_write(out, message, JSON_WIRE);
    buffer_add(out, "\n");
    buffer_append(out, payload, size);
    cJSON_Delete(message);
}

static cJSON *envelope(cJSON *id)
{
    cJSON *message = cJSON_CreateObject();
    json_set_text(message, "jsonrpc", "2.0");
    json_set(message, "id", id);
    return message;
}

static cJSON *invocation(cJSON *id, const char *method, cJSON *params)
{
    cJSON *message = envelope(id);
    json_set_text(message, "method", method);
    json_set(message, "params", params);
    return message;
}

cJSON *rpc_request(int64_t id, const char *method, cJSON *params)
{
    return invocation(cJSON_CreateNumber((double)id), method, params);
}

cJSON *rpc_notification(const char *method, cJSON *params)
{
    return invocation(NULL, method, params);
}

static cJSON *reply(const cJSON *id, const char *member, cJSON *content)
{
    cJSON *message = envelope(cJSON_IsNumber(id) || cJSON_IsString(id) ? json_copy(id) : cJSON_CreateNull());
    json_set(message, member, content);
    return message;
}

cJSON *rpc_result(const cJSON *id, cJSON *result)
{
    return reply(id, "result", result);
}

cJSON *rpc_error(const cJSON *id, int code, const char *message, cJSON *data)
{
    cJSON *error = cJSON_CreateObject();
    json_set_integer(error, "code", code);
    json_set_text(error, "message", message);
    json_set(error, "data", data);
    return reply(id, "error", error);
}

const char *rpc_method(const cJSON *message)
{
    return text_equal(json_text(message, "jsonrpc"), "2.0") ? json_text(message, "method") : NULL;
}
