/* Blocking reads and writes, for standard handles. */
#pragma once

#include "common/protocol/framing.h"

#include <windows.h>

/* Appends whatever is there, waiting for at least a byte. False at the end. */
bool stream_read(HANDLE stream, struct buffer *into);
bool stream_write(HANDLE stream, const void *bytes, size_t size);

/* FRAME_INCOMPLETE means that the stream has ended. */
enum frame_status stream_read_frame(HANDLE stream, struct frame_reader *reader, struct frame *frame,
                                    struct error *error);

/* Whole frames from many threads. Zero `lock`. */
struct stream_writer {
    HANDLE stream;
    SRWLOCK lock;
};

/* Takes `message`. */
bool stream_write_frame(struct stream_writer *writer, cJSON *message, const void *payload, size_t size);
