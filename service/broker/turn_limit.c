#include "service/broker/turn_limit.h"

#include "service/broker/ledger.h"
#include "service/desktop/top_level.h"

/* A menu closes when its application loses the foreground, so only that application can have one open. */
static bool is_menu_open(void)
{
    HWND front = GetForegroundWindow();
    GUITHREADINFO input = {.cbSize = sizeof input};
    if (!front)
        return false;
    if (GetGUIThreadInfo(0, &input) && (input.flags & GUI_INMENUMODE))
        return true;
    struct window_list popups = windows_popped_up(window_app_pid(front));
    bool is_open = popups.count > 0;
    window_list_free(&popups);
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
