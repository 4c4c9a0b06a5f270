/* Hears that something in a process's windows has changed. One thread listens for all who watch that process. */
#pragma once

#include <windows.h>

struct window_watch;

/* Sets `event` at each change, and once when it has begun to listen. NULL if it cannot: then poll. */
struct window_watch *window_events_watch(DWORD pid, HANDLE event);

/* Accepts NULL. */
void window_events_unwatch(struct window_watch *watch);
