/* Windows that have lately blocked a worker, so that the next command need not find that out the slow way. */
#pragma once

#include "service/desktop/target.h"

enum blockage {
    BLOCKED_HUNG,      /* the window missed a deadline */
    BLOCKED_MODAL_CALL /* the window is a dialog that opened inside a provider call, which has not returned */
};

struct blocked_window;

void blocked_windows_add(struct blocked_window **list, enum blockage kind, DWORD pid, HWND window);

/* For BLOCKED_HUNG, the target's own window; for BLOCKED_MODAL_CALL, any window of its process. */
bool blocked_windows_has(struct blocked_window **list, enum blockage kind, const struct target *target);
void blocked_windows_clear(struct blocked_window **list, enum blockage kind, HWND window);
