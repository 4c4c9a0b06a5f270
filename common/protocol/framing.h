/* Line-delimited JSON-RPC 2.0, as every hop speaks it. */
#pragma once

#include "common/base/json.h"

enum {
    PROTOCOL_VERSION = 1,
    FRAME_REQUEST_LIMIT = 1024 * 1024,
    FRAME_REPLY_LIMIT = 64 * 1024 * 1024,

    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_BUSY = -32000,
    RPC_FAILED = -32001,
    RPC_TOO_LARGE = -32002
};

/* Set `limit`, and `payloads` where the sender may follow a line with raw bytes; zero the rest. */
struct frame_reader {
    size_t limit;
    bool payloads;
    struct buffer input; /* the transport appends here */
    size_t start, scanned;
    bool discarding;
    cJSON *awaiting_payload;
};

/* The receiver frees `message`. `payload` lasts until the reader is next used. */
struct frame {
    cJSON *message;
    const char *payload;
    size_t payload_size;
};

enum frame_status {
    FRAME_INCOMPLETE,
    FRAME_READY,
    FRAME_BAD /* that line is skipped, and reading can go on */
};

/* A line, without its end, that lasts until the reader is next used. */
enum frame_status frame_next_line(struct frame_reader *reader, char **line, size_t *size, struct error *error);

/* Skips blank lines. */
enum frame_status frame_next(struct frame_reader *reader, struct frame *frame, struct error *error);
void frame_reader_free(struct frame_reader *reader);

/* Appends `message`, which it takes, and `size` raw bytes after its line. */
void frame_write(struct buffer *out, cJSON *message, const void *payload, size_t size);

/* These take `params`, `result` and `data`, and copy `id`. */
cJSON *rpc_request(int64_t id, const char *method, cJSON *params);
cJSON *rpc_notification(const char *method, cJSON *params);
cJSON *rpc_result(const cJSON *id, cJSON *result);
cJSON *rpc_error(const cJSON *id, int code, const char *message, cJSON *data);

/* NULL unless this is a well-formed request or notification. */
const char *rpc_method(const cJSON *message);
