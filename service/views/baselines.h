/* The tree that each owner last saw of each window, for --diff. It lives only in this worker's memory. */
#pragma once

#include "service/views/view.h"

enum {
    BASELINE_LIMIT = 128,
    BASELINE_MAX_BYTES = 32 * 1024 * 1024
};

struct baseline {
    char *key; /* the owner and the window */
    struct view *view;
};

/* Starts zeroed. */
struct baselines {
    SRWLOCK lock;
    struct baseline items[BASELINE_LIMIT]; /* oldest first */
    size_t count, bytes;
};

/* Retains the view, and evicts the oldest to make room. */
void baselines_put(struct baselines *baselines, const char *key, struct view *view);

/* For the caller to release. NULL if there is none. */
struct view *baselines_get(struct baselines *baselines, const char *key);
void baselines_free(struct baselines *baselines);
