/* What the broker remembers for each owner between its commands. It is kept in memory only, and the oldest go. */
#pragma once

#include "service/desktop/target.h"
#include "service/digest.h"

enum {
    REMEMBERED_OWNERS = 256,
    LAST_WINDOW_DEPTH = 4
};

struct owner_memory {
    uint8_t key[DIGEST_SIZE];
    uint64_t last_use;
    struct target_history history;
    struct marked_window last[LAST_WINDOW_DEPTH]; /* the window that it last used, and then those that own it */
    struct marked_window opened;
    DWORD clipboard_left; /* the sequence number after its last copy; 0 before its first */
    bool knows_clipboard_changed;
};

/* Starts zeroed. */
struct owner_memories {
    struct owner_memory owners[REMEMBERED_OWNERS];
    uint64_t uses;
};

/* That of the owner with this key, which is empty at first. */
struct owner_memory *owner_memory_of(struct owner_memories *memories, const uint8_t key[DIGEST_SIZE]);
