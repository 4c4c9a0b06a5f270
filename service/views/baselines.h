/* The tree that each owner last saw of each window, for --diff. It lives only in this worker's memory. */
#pragma once

#include <windows.h>

enum {
    BASELINE_LIMIT = 128,
    BASELINE_MAX_BYTES = 32 * 1024 * 1024
};

struct baseline {
    char *key;  /* the owner and the window */
    char *view; /* JSON: the options that it was taken with */
    char *tree; /* JSON: the flat list */
    size_t size;
};

/* Starts zeroed. */
struct baselines {
    SRWLOCK lock;
    struct baseline items[BASELINE_LIMIT]; /* oldest first */
    size_t count, bytes;
};

/* Takes the baseline's texts, and evicts the oldest to make room. */
void baselines_put(struct baselines *baselines, struct baseline baseline);

/* Copies for the caller to free; all NULL if there is none. */
struct baseline baselines_get(struct baselines *baselines, const char *key);
void baseline_free(struct baseline *baseline);
void baselines_free(struct baselines *baselines);
