/* Text as Windows programs save and pipe it: UTF-8, or UTF-16 behind a byte-order mark. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

bool text_input_is_utf16(const struct buffer *bytes);

/* Turns the bytes into UTF-8 with no byte-order mark, in place. Fails only for malformed UTF-16. */
bool text_input_decode(struct buffer *bytes, const char *source, struct error *error);

/* Appends the rest of the stream to `text`, then decodes it. Refuses more than `limit` bytes at once. */
bool text_input_read(HANDLE stream, size_t limit, const char *source, struct buffer *text, struct error *error);
