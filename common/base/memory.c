#include "common/base/memory.h"

#include <cjson/cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("winapp-ui: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return checked(count <= SIZE_MAX / size ? realloc(block, count ? count * size : 1) : NULL);
}

void *memory_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 8 ? 16 : count * 2;
    return memory_resize(items, *capacity, size);
}

static void *allocate(size_t size)
{
    return checked(malloc(size));
}

void memory_init(void)
{
    cJSON_Hooks hooks = {allocate, free};
    cJSON_InitHooks(&hooks);
}
