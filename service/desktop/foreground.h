/*
 * The only module that activates, restores or reorders windows. Call it inside the desktop section. Each function that
 * takes an error fails with user_active before it would change anything under a person's hands.
 */
#pragma once

#include "common/base/error.h"

#include <windows.h>

/* Asks the client, which may have the right that this process lacks, to call AllowSetForegroundWindow. */
struct foreground_grant {
    void (*ask)(void *context);
    void *context;
};

/* True when the window's top-level window is in front, or is a menu or drop-down of the application in front. */
bool foreground_holds(HWND window);

/* foreground_holds(), failing with foreground_not_target or no_interactive_desktop. */
bool foreground_check(HWND window, struct error *error);

/* Restores and activates, and confirms it. Touches nothing if the window is there already. `grant` may be NULL. */
bool foreground_take(HWND window, const struct foreground_grant *grant, struct error *error);

/* Restores a minimized window without activating it. */
bool foreground_restore(HWND window, struct error *error);

/* These ask a top-level window to change, and wait for it. The caller reads back what the window made of it. */
bool foreground_make_normal(HWND root, struct error *error);
bool foreground_minimize(HWND root, struct error *error);
bool foreground_maximize(HWND root, struct error *error);

/* The same, and it raises the window without activating it. NULL leaves the corner or the size alone. */
bool foreground_move(HWND root, const POINT *corner, const SIZE *size, struct error *error);

/* Confirms that a press at `point` would reach the window, raising it if need be. Fails with target_covered. */
bool foreground_check_point(HWND window, POINT point, struct error *error);

bool foreground_is_mdi_child(HWND window);
bool foreground_has_mdi_children(HWND window);

/* Activates the MDI child that is or holds `control`. False if there is none, or if it was active already. */
bool foreground_switch_mdi_child(HWND control);

/* Gives the keyboard focus to a control of the foreground window. */
bool foreground_focus(HWND control);
