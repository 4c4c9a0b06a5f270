/* Allocation that cannot fail. Out of memory ends the process, which every peer treats as any other crash. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Release with free(). */
void *memory_new(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);

/* Returns `items` with room for at least `count + 1` of them, and updates `capacity`. */
void *memory_grow(void *items, size_t count, size_t *capacity, size_t size);

/* Puts cJSON's allocations under the same rule. */
void memory_init(void);
