/* The view that each owner last had of each window, as bytes that only workers read. It is kept in memory only. */
#pragma once

#include "service/digest.h"

#include <stddef.h>

enum {
    KEPT_VIEWS_LIMIT = 512,
    KEPT_VIEWS_MAX_BYTES = 128 * 1024 * 1024,
    KEPT_VIEWS_SHARES = 4 /* an owner that has more than one such part of either limit makes room from its own */
};

struct kept_view {
    struct kept_view *older;
    uint8_t owner[DIGEST_SIZE];
    char *window; /* the worker's name for it */
    unsigned long target_pid;
    char *bytes;
    size_t size;
};

struct kept_view *kept_view_new(const uint8_t owner[DIGEST_SIZE], const char *window, const void *bytes, size_t size);
void kept_view_free(struct kept_view *view); /* accepts NULL */

/* Takes `view`, which replaces that owner's earlier one of the window. */
void kept_views_put(struct kept_view **newest, struct kept_view *view);

/* NULL if there is none. */
const struct kept_view *kept_views_find(struct kept_view **newest, const uint8_t owner[DIGEST_SIZE],
                                        const char *window);

/* For a process that has exited. */
void kept_views_forget(struct kept_view **newest, unsigned long target_pid);
