#include "service/desktop/input.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/presence.h"

#include <stdlib.h>

static const struct {
    DWORD down, up;
} button_flags[] = {[POINTER_LEFT] = {MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP},
                    [POINTER_RIGHT] = {MOUSEEVENTF_RIGHTDOWN, MOUSEEVENTF_RIGHTUP},
                    [POINTER_MIDDLE] = {MOUSEEVENTF_MIDDLEDOWN, MOUSEEVENTF_MIDDLEUP}};

/* Turns a press into its release. False for any other event. */
static bool make_release(INPUT *event)
{
    if (event->type == INPUT_KEYBOARD) {
        bool pressed = !(event->ki.dwFlags & KEYEVENTF_KEYUP);
        event->ki.dwFlags |= KEYEVENTF_KEYUP;
        return pressed;
    }
    DWORD flags = event->mi.dwFlags;
    event->mi.dwFlags = 0;
    for (size_t i = 0; i < ARRAYSIZE(button_flags); i++)
        if (flags & button_flags[i].down)
            event->mi.dwFlags = button_flags[i].up;
    return event->mi.dwFlags != 0;
}

static bool is_release(const INPUT *event)
{
    if (event->type == INPUT_KEYBOARD)
        return event->ki.dwFlags & KEYEVENTF_KEYUP;
    return event->mi.dwFlags & (MOUSEEVENTF_LEFTUP | MOUSEEVENTF_RIGHTUP | MOUSEEVENTF_MIDDLEUP);
}

static bool send_or_undo(INPUT *events, size_t count, struct error *error)
{
    UINT sent = SendInput((UINT)count, events, sizeof *events);
    if (sent == count)
        return true;
    wide_fail(error, sent ? ERR_OUTCOME_UNKNOWN : ERR_ACTION_REFUSED, GetLastError(), "Windows blocked the input");
    while (sent--)
        if (make_release(&events[sent]))
            SendInput(1, &events[sent], sizeof *events);
    return false;
}

bool input_send(INPUT *events, size_t count, struct error *error)
{
    bool only_releases = true;
    enum own_input kind = OWN_INPUT_MARKED;
    for (size_t i = 0; i < count; i++) {
        *(events[i].type == INPUT_KEYBOARD ? &events[i].ki.dwExtraInfo : &events[i].mi.dwExtraInfo) = PRESENCE_OWN_MARK;
        only_releases &= is_release(&events[i]);
        if (events[i].type == INPUT_KEYBOARD && events[i].ki.wVk == VK_RMENU)
            kind = OWN_INPUT_WITH_ALT_GR;
    }
    /* What we hold down would spoil the person's own input, so it is let go whoever is there. */
    if (only_releases)
        presence_look();
    else if (!presence_check(error))
        return false;
    presence_begin_own_input(kind);
    bool sent = send_or_undo(events, count, error);
    presence_end_own_input(kind);
    return sent;
}

bool input_send_nothing(void)
{
    struct error ignored;
    INPUT event = {.type = INPUT_MOUSE};
    return input_send(&event, 1, &ignored);
}

static INPUT mouse_event_at(struct point at, DWORD flags)
{
    INPUT event = {.type = INPUT_MOUSE};
    event.mi.dx = pointer_normalize(at.x, GetSystemMetrics(SM_XVIRTUALSCREEN), GetSystemMetrics(SM_CXVIRTUALSCREEN));
    event.mi.dy = pointer_normalize(at.y, GetSystemMetrics(SM_YVIRTUALSCREEN), GetSystemMetrics(SM_CYVIRTUALSCREEN));
    event.mi.dwFlags = MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE | MOUSEEVENTF_VIRTUALDESK | flags;
    return event;
}

static DWORD button_flag(enum pointer_button physical, bool down)
{
    return down ? button_flags[physical].down : button_flags[physical].up;
}

bool input_check_reachable(struct point point, struct error *error)
{
    if (MonitorFromPoint((POINT){point.x, point.y}, MONITOR_DEFAULTTONULL))
        return true;
    error_set(error, ERR_NO_TARGET, "The point (%d, %d) is not on any monitor.", point.x, point.y);
    return error_hint(error,
                      "Coordinates are screen pixels, as inspect shows them. For an element, try scroll-into-view.");
}

bool input_move(struct point to, struct error *error)
{
    INPUT event = mouse_event_at(to, 0);
    return input_send(&event, 1, error);
}

bool input_place(struct point to, struct error *error)
{
    if (!input_check_reachable(to, error) || !input_move(to, error))
        return false;
    POINT cursor = {0};
    for (int64_t deadline = clock_now() + 100; clock_until(deadline); Sleep(1))
        if (GetCursorPos(&cursor) && cursor.x == to.x && cursor.y == to.y)
            return true;
    if (!presence_check(error))
        return false;
    error_set(error, ERR_ACTION_REFUSED, "The cursor went to (%ld, %ld) instead of (%d, %d).", cursor.x, cursor.y, to.x,
              to.y);
    return error_hint(error, "An application confines the cursor, or someone is moving the mouse.");
}

bool input_click(struct point at, enum pointer_button physical, int count, struct error *error)
{
    size_t length = 2 * (size_t)count;
    INPUT *events = memory_new(length, sizeof *events);
    for (size_t i = 0; i < length; i++)
        events[i] = mouse_event_at(at, button_flag(physical, i % 2 == 0));
    bool sent = input_send(events, length, error);
    free(events);
    return sent;
}

bool input_button(struct point at, enum pointer_button physical, bool down, struct error *error)
{
    INPUT event = mouse_event_at(at, button_flag(physical, down));
    return input_send(&event, 1, error);
}

bool input_wheel(struct point at, bool forwards, bool horizontal, struct error *error)
{
    INPUT event = mouse_event_at(at, horizontal ? MOUSEEVENTF_HWHEEL : MOUSEEVENTF_WHEEL);
    event.mi.mouseData = (DWORD)(forwards ? WHEEL_DELTA : -WHEEL_DELTA);
    return input_send(&event, 1, error);
}

bool input_release(struct point at, enum pointer_button physical, struct error *error)
{
    /* A stray release of the right button would open a context menu. The two states trade places when the buttons are
     * swapped, so either counts. */
    if (GetAsyncKeyState(VK_LBUTTON) >= 0 && GetAsyncKeyState(VK_RBUTTON) >= 0 && GetAsyncKeyState(VK_MBUTTON) >= 0)
        return true;
    return input_button(at, physical, false, error);
}

enum pointer_button input_physical_button(enum pointer_button logical)
{
    return pointer_physical_button(logical, GetSystemMetrics(SM_SWAPBUTTON) != 0);
}

bool input_responds(HWND window, int limit)
{
    DWORD_PTR ignored;
    return SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_ABORTIFHUNG | SMTO_ERRORONEXIT, (UINT)limit, &ignored) != 0;
}

bool input_settle(HWND window, int limit)
{
    /*
     * A sent message overtakes the queue, so it proves little. WM_PAINT is made only once no posted message or
     * input is waiting: when one invalid pixel has been repainted, everything before it has been handled.
     */
    int64_t deadline = clock_now() + limit;
    RECT pixel = {0, 0, 1, 1};
    RedrawWindow(window, &pixel, NULL, RDW_INVALIDATE | RDW_NOCHILDREN);
    for (int round = 0; input_responds(window, (int)clock_until(deadline) + 1); round++) {
        if (!GetUpdateRect(window, NULL, FALSE))
            return true;
        if (!clock_until(deadline))
            break;
        if (round >= 4)
            Sleep(1);
    }
    return false;
}
