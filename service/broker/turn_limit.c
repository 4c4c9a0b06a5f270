#include "service/broker/turn_limit.h"

#include "service/broker/ledger.h"
#include "service/desktop/top_level.h"

/* A tooltip is a popup too, but the mouse passes through it, or it has this class. */
static bool is_menu(HWND window)
{
    bool is_tooltip =
        (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT) || window_has_class(window, L"tooltips_class32");
    return window_is_transient(window) && !is_tooltip;
}

/* A menu closes when its application loses the foreground, so only that application can have one open. */
static bool is_menu_open(void)
{
    HWND front = GetForegroundWindow();
    GUITHREADINFO input = {.cbSize = sizeof input};
    if (!front)
        return false;
    if (GetGUIThreadInfo(0, &input) && (input.flags & GUI_INMENUMODE))
        return true;
    struct window_list windows = windows_beside(NULL, window_app_pid(front));
    bool is_open = false;
    for (size_t i = 0; i < windows.count; i++)
        is_open |= is_menu(windows.items[i]);
    window_list_free(&windows);
    return is_open;
}

void turn_limit_enforce(struct broker *broker, int64_t now)
{
    if (!turns_is_spent(&broker->turns))
        return;
    if (is_menu_open()) {
        turns_spare(&broker->turns, now);
        return;
    }
    ledger_note(broker, "released", "max_turn");
    turns_release(&broker->turns, now);
}
