/* A running call's way into applications: its providers, and the elements that it has lately looked up. */
#pragma once

#include "service/worker/call.h"

enum {
    READER_MEMORY = 32
};

/* A selector's one element. */
struct recollection {
    char *selector;
    HWND window;
    HWND host; /* the nearest window at or above the element */
    const struct provider *provider;
    struct element *element;
    POINT offset; /* of the element in its window */
};

struct reader {
    struct reader *next; /* while it is idle */
    struct provider *uia;
    struct provider win32;
    bool uia_tried;
    struct error uia_error;
    struct recollection memory[READER_MEMORY];
    size_t next_slot;
    volatile LONG borrowers; /* other threads that are using its providers */
};

/* Waits for its borrowers first, and frees the reader itself too. */
void reader_free(struct reader *reader);

/* Tries once. Where it fails, `uia` stays NULL and `uia_error` says why. */
void reader_open_uia(struct reader *reader);

/* The provider for this call: `name` if given, else the one that it asked for, else the best that works. */
struct provider *reader_provider(struct call *call, const char *name);

struct provider *reader_win32(struct call *call);

/* A control as the win32 provider sees it, with its state. */
struct element *reader_classic_window(struct call *call, HWND window);

/* The element of a window, read once for each call, which frees it. */
struct element *reader_root(struct call *call, HWND window);

/* Whether a window beside the target hangs on a thread of its own, and so must be left out. */
bool reader_hangs_alone(struct call *call, HWND window);

/* Drops everything that the call has read, so that the next lookup sees the application afresh. */
void reader_start_over(struct call *call);

/* The call lets go of its provider, since its reader is about to serve another. */
void reader_put_down(struct call *call);

/* For a process that has shown no window yet. Returns false. */
bool reader_fail_no_window(struct call *call);

/* The call frees it. Accepts NULL. */
struct element *reader_keep(struct call *call, struct element *element);

/* How long one walk may go on: a quarter of --request-timeout. */
int64_t reader_walk_deadline(const struct call *call);

/* A remembered element, read afresh, if it is still on show in the same place. */
struct element *reader_recall(struct call *call, const char *selector);
void reader_remember(struct call *call, const char *selector, const struct element *element);
