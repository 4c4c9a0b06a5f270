#include "service/broker/owner_memory.h"

#include <string.h>

struct owner_memory *owner_memory_of(struct owner_memories *memories, const uint8_t key[DIGEST_SIZE])
{
    struct owner_memory *entry = memories->owners, *oldest = entry, *end = entry + REMEMBERED_OWNERS;
    for (; entry < end && memcmp(entry->key, key, DIGEST_SIZE) != 0; entry++)
        if (entry->last_use < oldest->last_use)
            oldest = entry;
    if (entry == end) {
        entry = oldest;
        *entry = (struct owner_memory){0};
        memcpy(entry->key, key, DIGEST_SIZE);
    }
    entry->last_use = ++memories->uses;
    return entry;
}
