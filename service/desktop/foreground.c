#include "service/desktop/foreground.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/input.h"
#include "service/desktop/presence.h"
#include "service/desktop/top_level.h"

#include <stdlib.h>

enum {
    ACTIVATION_MS = 500,
    HANDOVER_MS = 250,
    RESTORE_MS = 2000,
    RAISE_MS = 250
};

static HWND root_of(HWND window)
{
    return GetAncestor(window, GA_ROOT);
}

bool foreground_holds(HWND window)
{
    HWND root = root_of(window), front = GetForegroundWindow();
    if (!root || !front)
        return false;
    if (root == root_of(front))
        return true;
    return window_is_transient(root) &&
           (window_pid(root) == window_pid(front) || GetAncestor(root, GA_ROOTOWNER) == front);
}

static bool blame(struct error *error, enum error_code code, const char *problem, HWND other)
{
    wchar_t title[80] = L"";
    InternalGetWindowText(other, title, ARRAYSIZE(title));
    char *text = wide_to_text(title);
    struct buffer quoted = {0};
    text_add_quoted(&quoted, text, SIZE_MAX);
    error_set(error, code, "%s %s (HWND %lld, PID %lu).", problem, quoted.data, (long long)(INT_PTR)other,
              window_pid(other));
    buffer_free(&quoted);
    free(text);
    return false;
}

bool foreground_check(HWND window, struct error *error)
{
    /* While activation passes from one window to the next, none is in front. */
    for (int64_t deadline = clock_now() + HANDOVER_MS; !GetForegroundWindow() && clock_until(deadline);)
        Sleep(1);
    if (!presence_check(error))
        return false;
    if (foreground_holds(window))
        return true;
    HWND front = GetForegroundWindow();
    if (!IsWindow(window))
        return error_set(error, ERR_STALE_ELEMENT, "The target window has closed.");
    if (!front) {
        error_set(error, ERR_NO_INTERACTIVE_DESKTOP,
                  "No interactive desktop is available: no window is in the foreground.");
        return error_hint(error, "Unlock or reconnect the session, and try again.");
    }
    blame(error, ERR_FOREGROUND_NOT_TARGET, "The target window is not in the foreground; in front is", front);
    return error_hint(error,
                      "Deal with that window or aim at it with -w. invoke and set-value also take --background.");
}

/* Another thread carries out each of these changes, and nothing signals it to a thread without a message loop. */
static bool wait_until(bool (*condition)(HWND), HWND window, int limit)
{
    for (int64_t deadline = clock_now() + limit; !condition(window); Sleep(1))
        if (!clock_until(deadline) || !IsWindow(window))
            return false;
    return true;
}

static bool is_restored(HWND root)
{
    return !IsIconic(root);
}

static bool fail_hung(struct error *error)
{
    return error_set(error, ERR_TARGET_NOT_RESPONDING, "The target window is not responding.");
}

static bool restore(HWND root, int command, struct error *error)
{
    if (is_restored(root))
        return true;
    if (!presence_check(error))
        return false;
    ShowWindowAsync(root, command);
    if (!wait_until(is_restored, root, RESTORE_MS))
        return fail_hung(error);
    input_settle(root, RESTORE_MS);
    return true;
}

bool foreground_restore(HWND window, struct error *error)
{
    WINDOWPLACEMENT placement = {.length = sizeof placement};
    GetWindowPlacement(root_of(window), &placement);
    /* Only SW_RESTORE brings a window back maximized. */
    return restore(root_of(window), placement.flags & WPF_RESTORETOMAXIMIZED ? SW_RESTORE : SW_SHOWNOACTIVATE, error);
}

static bool is_minimized(HWND root)
{
    return IsIconic(root);
}

static bool is_maximized(HWND root)
{
    return IsZoomed(root) && !IsIconic(root);
}

static bool is_normal(HWND root)
{
    return !IsZoomed(root) && !IsIconic(root);
}

/* A window that answers and keeps its state has declined, which is no failure here. */
static bool show_as(HWND root, int command, bool (*is_shown_so)(HWND), struct error *error)
{
    if (is_shown_so(root))
        return true;
    if (!presence_check(error))
        return false;
    ShowWindowAsync(root, command);
    if (!wait_until(is_shown_so, root, RESTORE_MS) && IsWindow(root) && !input_responds(root, RESTORE_MS))
        return fail_hung(error);
    input_settle(root, RESTORE_MS);
    return true;
}

bool foreground_make_normal(HWND root, struct error *error)
{
    /* A window that was maximized before it was minimized comes back maximized, and needs the second step. */
    if (!foreground_restore(root, error))
        return false;
    return show_as(root, SW_RESTORE, is_normal, error);
}

bool foreground_minimize(HWND root, struct error *error)
{
    return show_as(root, SW_MINIMIZE, is_minimized, error);
}

bool foreground_maximize(HWND root, struct error *error)
{
    return show_as(root, SW_MAXIMIZE, is_maximized, error);
}

bool foreground_move(HWND root, const POINT *corner, const SIZE *size, struct error *error)
{
    POINT to = corner ? *corner : (POINT){0};
    SIZE extent = size ? *size : (SIZE){0};
    UINT flags = SWP_NOACTIVATE | (corner ? 0 : SWP_NOMOVE) | (size ? 0 : SWP_NOSIZE);
    if (!presence_check(error))
        return false;
    if (SetWindowPos(root, HWND_TOP, to.x, to.y, extent.cx, extent.cy, flags))
        return true;
    return wide_fail(error, ERR_ACTION_REFUSED, GetLastError(), "Cannot move the window");
}

static void raise_window(HWND root)
{
    SetWindowPos(root, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS);
}

static bool activate(HWND root)
{
    struct error reported_later;
    if (!presence_check(&reported_later))
        return false;
    /* Wine counts this as input, which a successor of this broker must know for ours. */
    presence_begin_own_input(OWN_INPUT_MARKED);
    bool accepted = SetForegroundWindow(root);
    presence_end_own_input(OWN_INPUT_MARKED);
    if (!accepted)
        return false;
    return wait_until(foreground_holds, root, ACTIVATION_MS);
}

/* A thread that shares the foreground thread's input queue counts as foreground. It would share a hang as well. */
static bool activate_attached(HWND root)
{
    HWND front = GetForegroundWindow();
    DWORD thread = GetWindowThreadProcessId(front, NULL);
    if (!front || !input_responds(front, 100) || !AttachThreadInput(GetCurrentThreadId(), thread, TRUE))
        return false;
    BOOL accepted = SetForegroundWindow(root);
    AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
    if (!accepted)
        return false;
    return wait_until(foreground_holds, root, ACTIVATION_MS);
}

bool foreground_take(HWND window, const struct foreground_grant *grant, struct error *error)
{
    HWND root = root_of(window);
    if (!root)
        return foreground_check(window, error);
    if (IsHungAppWindow(root))
        return fail_hung(error);
    if (!IsWindowEnabled(root))
        return error_set(error, ERR_FOREGROUND_NOT_TARGET, "The target window is disabled and takes no input.");
    if (!restore(root, SW_RESTORE, error))
        return false;
    if (foreground_holds(root))
        return true;
    if (window_is_transient(root))
        root = GetAncestor(root, GA_ROOTOWNER);

    bool taken = activate(root);
    if (!taken && grant) {
        grant->ask(grant->context);
        taken = activate(root);
    }
    /* The process behind the last input may take the foreground. The customary tap on Alt would open a menu bar. */
    if (!taken) {
        if (input_send_nothing())
            taken = activate(root);
    }
    if (!taken && presence_check(error))
        taken = activate_attached(root);
    if (taken) {
        raise_window(root);
        if (!input_responds(root, RESTORE_MS)) {
            if (IsWindow(root))
                return fail_hung(error);
            return foreground_check(window, error);
        }
    }
    return foreground_check(window, error);
}

bool foreground_check_point(HWND window, POINT point, struct error *error)
{
    HWND root = root_of(window), found = root_of(WindowFromPoint(point));
    if (found == root)
        return true;
    if (!presence_check(error))
        return false;
    raise_window(root);
    for (int64_t deadline = clock_now() + RAISE_MS; clock_until(deadline); Sleep(1))
        if ((found = root_of(WindowFromPoint(point))) == root)
            return true;
    blame(error, ERR_TARGET_COVERED, "The point is not on the target window; the input would go to", found);
    return error_hint(error, "Move or close what covers (%ld, %ld), use scroll-into-view, or use invoke.", point.x,
                      point.y);
}

bool foreground_is_mdi_child(HWND window)
{
    return (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_MDICHILD) != 0;
}

static BOOL CALLBACK stop_at_mdi_child(HWND window, LPARAM found)
{
    *(bool *)found = foreground_is_mdi_child(window);
    return !*(bool *)found;
}

bool foreground_has_mdi_children(HWND window)
{
    bool found = false;
    EnumChildWindows(window, stop_at_mdi_child, (LPARAM)&found);
    return found;
}

static bool is_active_mdi_child(HWND child)
{
    DWORD_PTR active = 0;
    SendMessageTimeoutW(GetParent(child), WM_MDIGETACTIVE, 0, 0, SMTO_ABORTIFHUNG, ACTIVATION_MS, &active);
    return active == (DWORD_PTR)child;
}

bool foreground_switch_mdi_child(HWND control)
{
    HWND child = control;
    while (child && !foreground_is_mdi_child(child))
        child = GetAncestor(child, GA_PARENT);
    if (!child || !IsWindowEnabled(child) || is_active_mdi_child(child))
        return false;
    /* Posted, because the field that loses the focus may complain in a message box. */
    HWND client = GetParent(child);
    PostMessageW(client, WM_MDIACTIVATE, (WPARAM)child, 0);
    input_settle(client, RESTORE_MS);
    wait_until(is_active_mdi_child, child, ACTIVATION_MS);
    return true;
}

bool foreground_focus(HWND control)
{
    DWORD thread = GetWindowThreadProcessId(control, NULL);
    if (!input_responds(control, ACTIVATION_MS) || !AttachThreadInput(GetCurrentThreadId(), thread, TRUE))
        return false;
    SetFocus(control);
    HWND focus = GetFocus();
    AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
    return focus == control || IsChild(control, focus);
}
