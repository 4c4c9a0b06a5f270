/* The view that the call's owner last had of each window, for --diff. The broker keeps it, so it outlives a worker. */
#pragma once

#include "service/views/view.h"

/* It counts only if the call succeeds and its client hears of that. */
void baselines_put(struct call *call, HWND window, const struct view *view);

/* It lasts until the call ends. NULL if there is none. */
const struct view *baselines_get(struct call *call, HWND window);
