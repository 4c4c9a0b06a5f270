#include "common/base/buffer.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->capacity - buffer->size <= size) {
        size_t needed = buffer->size + size + 1;
        buffer->capacity = needed + needed / 2 + 128;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
        buffer->data[buffer->size] = '\0';
    }
    return buffer->data + buffer->size;
}

void buffer_commit(struct buffer *buffer, size_t size)
{
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    char *end = buffer_reserve(buffer, size);
    if (size)
        memcpy(end, bytes, size);
    buffer_commit(buffer, size);
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer_commit(buffer, count);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    enum {
        USUAL_SIZE = 120
    };
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(buffer_reserve(buffer, USUAL_SIZE), USUAL_SIZE + 1, format, arguments);
    if (size > USUAL_SIZE)
        vsnprintf(buffer_reserve(buffer, (size_t)size), (size_t)size + 1, format, again);
    buffer_commit(buffer, size > 0 ? (size_t)size : 0);
    va_end(again);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

char *buffer_take(struct buffer *buffer)
{
    buffer_reserve(buffer, 0);
    char *text = buffer->data;
    *buffer = (struct buffer){0};
    return text;
}

void buffer_drop_front(struct buffer *buffer, size_t size)
{
    if (!size)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size + 1);
}

void buffer_clear(struct buffer *buffer)
{
    buffer_drop_front(buffer, buffer->size);
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
