/* A growing run of bytes. Start from {0}; once anything is added, a NUL follows the content. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

/* Returns room for `size` bytes after the content; buffer_commit() says how many were written. */
char *buffer_reserve(struct buffer *buffer, size_t size);
void buffer_commit(struct buffer *buffer, size_t size);

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Never NULL. */
const char *buffer_text(const struct buffer *buffer);

/* Hands the content to the caller, who frees it, and leaves the buffer empty. */
char *buffer_take(struct buffer *buffer);

void buffer_drop_front(struct buffer *buffer, size_t size);
void buffer_clear(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
