/* The broker's one thread sleeps here, on a completion port. Other threads only ever post to it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

/* Lives until its callback has run. */
struct completion {
    OVERLAPPED overlapped;
    void (*callback)(struct completion *completion, DWORD size, bool succeeded);
};

struct watch;

HANDLE loop_create(void);
bool loop_attach(HANDLE loop, HANDLE file);
void loop_post(HANDLE loop, struct completion *completion);

/* Makes loop_run_once() return, with no callback. */
void loop_wake(HANDLE loop);

/* Runs one callback, or returns at the clock_now() time `until`. */
void loop_run_once(HANDLE loop, int64_t until);

/* Calls `signalled` on the loop's thread, once, unless the watch has ended. Takes `object`. */
struct watch *loop_watch(HANDLE loop, HANDLE object, void (*signalled)(void *context), void *context);

/* Every watch must be ended, signalled or not. Accepts NULL. */
void loop_end_watch(struct watch *watch);
