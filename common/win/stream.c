#include "common/win/stream.h"

bool stream_read(HANDLE stream, struct buffer *into)
{
    enum {
        PIECE = 64 * 1024
    };
    DWORD size = 0;
    /* On a pipe that is still open, a read of nothing only mirrors a write of nothing. */
    while (ReadFile(stream, buffer_reserve(into, PIECE), PIECE, &size, NULL)) {
        buffer_commit(into, size);
        if (size || !PeekNamedPipe(stream, NULL, 0, NULL, NULL, NULL))
            return size > 0;
    }
    return false;
}

bool stream_write(HANDLE stream, const void *bytes, size_t size)
{
    enum {
        PIECE = 16 * 1024 * 1024
    };
    for (size_t done = 0; done < size;) {
        DWORD written = 0;
        if (!WriteFile(stream, (const char *)bytes + done, (DWORD)min(size - done, PIECE), &written, NULL))
            return false;
        done += written;
    }
    return true;
}

enum frame_status stream_read_frame(HANDLE stream, struct frame_reader *reader, struct frame *frame,
                                    struct error *error)
{
    enum frame_status status;
    while ((status = frame_next(reader, frame, error)) == FRAME_INCOMPLETE && stream_read(stream, &reader->input)) {
    }
    return status;
}

bool stream_write_frame(struct stream_writer *writer, cJSON *message, const void *payload, size_t size)
{
    struct buffer bytes = {0};
    frame_write(&bytes, message, payload, size);
    AcquireSRWLockExclusive(&writer->lock);
    bool written = stream_write(writer->stream, bytes.data, bytes.size);
    ReleaseSRWLockExclusive(&writer->lock);
    buffer_free(&bytes);
    return written;
}
