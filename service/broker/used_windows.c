#include "service/broker/used_windows.h"

#include <string.h>

struct target_history *used_windows_of(struct used_windows *used, const uint8_t key[DIGEST_SIZE])
{
    struct used_by_owner *entry = used->owners, *oldest = entry, *end = entry + USED_WINDOWS_OWNERS;
    for (; entry < end && memcmp(entry->key, key, DIGEST_SIZE) != 0; entry++)
        if (entry->last_use < oldest->last_use)
            oldest = entry;
    if (entry == end) {
        entry = oldest;
        *entry = (struct used_by_owner){0};
        memcpy(entry->key, key, DIGEST_SIZE);
    }
    entry->last_use = ++used->uses;
    return &entry->history;
}
