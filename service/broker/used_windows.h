/* The windows that each owner has lately launched or named. They are kept in memory only, and the oldest go. */
#pragma once

#include "service/desktop/target.h"
#include "service/digest.h"

enum {
    USED_WINDOWS_OWNERS = 256
};

/* Starts zeroed. */
struct used_windows {
    struct used_by_owner {
        uint8_t key[DIGEST_SIZE];
        struct target_history history;
        uint64_t last_use;
    } owners[USED_WINDOWS_OWNERS];
    uint64_t uses;
};

/* The history of the owner with this key, which is empty at first. */
struct target_history *used_windows_of(struct used_windows *used, const uint8_t key[DIGEST_SIZE]);
