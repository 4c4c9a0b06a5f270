/* Windows that have lately blocked a worker, so that the next command need not find that out the slow way. */
#pragma once

#include "service/desktop/target.h"

struct stalling_window;

/* The owner with that number waited for the target's window for `patience` milliseconds, in vain. */
void stalling_windows_add_hung(struct stalling_window **list, const struct target *target, int64_t owner,
                               int64_t patience);

/* Whether this owner has waited in vain, or anyone has for as long as this command would. */
bool stalling_windows_has_hung(struct stalling_window **list, HWND window, int64_t owner, int64_t patience);
void stalling_windows_clear_hung(struct stalling_window **list, HWND window);

/* The dialog opened inside a provider call, which has not returned. */
void stalling_windows_add_modal_call(struct stalling_window **list, DWORD pid, HWND dialog);
bool stalling_windows_has_modal_call(struct stalling_window **list, DWORD pid);
