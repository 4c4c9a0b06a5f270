/* Windows that have lately blocked a worker, so that the next command need not find that out the slow way. */
#pragma once

#include "service/desktop/target.h"

enum stall {
    STALL_HUNG,      /* the window missed a deadline */
    STALL_MODAL_CALL /* the window is a dialog that opened inside a provider call, which has not returned */
};

struct stalling_window;

void stalling_windows_add(struct stalling_window **list, enum stall kind, DWORD pid, HWND window);

/* For STALL_HUNG, the target's own window; for STALL_MODAL_CALL, any window of its process. */
bool stalling_windows_has(struct stalling_window **list, enum stall kind, const struct target *target);
void stalling_windows_clear(struct stalling_window **list, enum stall kind, HWND window);
