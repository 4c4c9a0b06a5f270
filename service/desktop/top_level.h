/* Top-level windows. None of these calls sends a message, so a hung application cannot block them. */
#pragma once

#include "common/verbs/shared_results.h"

#include <windows.h>

struct window_list {
    HWND *items;
    size_t count, capacity;
};

void window_list_add(struct window_list *list, HWND window);
bool window_list_has(const struct window_list *list, HWND window);
void window_list_keep(struct window_list *list, bool (*is_kept)(HWND window, const void *context), const void *context);
void window_list_free(struct window_list *list);

/* Top-level windows that are shown, in Z order. */
struct window_list windows_shown(void);

/* The windows of `pid` other than `main`, and foreign windows that one of its windows owns. */
struct window_list windows_beside(HWND main, DWORD pid);

/* The same, without any of those that are `known`. */
struct window_list windows_beyond(const struct window_list *known, DWORD pid);

/* Those of its windows that are open menus, drop-down lists or flyouts. */
struct window_list windows_popped_up(DWORD pid);

/* Visible, and not cloaked by its application. A window on another virtual desktop counts as shown. */
bool window_shown(HWND window);
bool window_cloaked(HWND window);

/* Directly, or through other owned windows. */
bool window_owned_by(HWND window, HWND owner);

/* Menus, drop-down lists and flyouts take input without being active, and activating one dismisses it. */
bool window_is_transient(HWND window);

/* A tooltip, a shadow or the like, which nobody opened. */
bool window_is_decoration(HWND window);

/* The visible window at the top of its chain of owners, which may be itself. */
HWND window_family(HWND window);

/* A window in its own right: no popup, no tool window, and owned by none that is visible. */
bool window_is_main(HWND window);

/* The modal dialog that has disabled the window, or NULL. */
HWND window_blocking_dialog(HWND window);

/* 0 once the window is gone. */
DWORD window_pid(HWND window);

/* The process that draws the content: for a packaged app's frame, the app and not the frame host. */
DWORD window_app_pid(HWND window);

/* A packaged app's frame, which belongs to the host of all such frames. */
bool window_is_frame(HWND window);

/* Windows Terminal's windows all share one process (microsoft/terminal#18550). They also count as consoles. */
bool window_is_terminal(HWND window);
bool window_is_console(HWND window);

/* The desktop, a taskbar, or a flyout of theirs. A folder's window is none of these. */
bool window_is_shell(HWND window);

/* For the caller to free; never NULL. */
char *window_title(HWND window);
char *window_class(HWND window);

bool window_has_class(HWND window, const wchar_t *name);

/* "window", "dialog" or "popup" */
const char *window_label(HWND window);
int64_t window_area(HWND window);

/* One of WINDOW_STATES. */
const char *window_state(HWND window);

/* What a picture of the window shows: all but the invisible resize borders. */
RECT window_visible_bounds(HWND window);

/* NULL, with `problem` set, if the window has closed. */
const struct window_dpi *window_read_dpi(HWND window, struct arena *arena, const char **problem);

/*
 * Tells this window from every other that has had or will have its handle. The first call marks the window with
 * a random property, which dies with it and survives moves and new titles. 0 if the window is gone or outranks us.
 */
uint64_t window_generation(HWND window);
