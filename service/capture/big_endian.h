/* Numbers as PNG and MP4 files have them, with the highest byte first. */
#pragma once

#include "common/base/buffer.h"

#include <stdint.h>

static inline void set_number(char *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (char)(uint8_t)(value >> 8 * (size - 1 - i));
}

static inline void put(struct buffer *out, uint64_t value, size_t size)
{
    set_number(buffer_reserve(out, size), value, size);
    buffer_commit(out, size);
}
