/* Finding and working a menu from outside its application. */
#include "tests/platform/msaa/menus.h"

enum {
    POPUP_CLASS_ATOM = 32768
};

static GUITHREADINFO thread_of(HWND window)
{
    GUITHREADINFO info = {.cbSize = sizeof info};
    GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &info);
    return info;
}

bool menu_is_popup(HWND window)
{
    return GetClassLongW(window, GCW_ATOM) == POPUP_CLASS_ATOM;
}

/* Under Wine a context menu holds the mouse itself, while a menu bar's window holds it for the bar's popups. */
bool menu_is_context_popup(HWND window)
{
    return menu_is_popup(window) && thread_of(window).hwndCapture == window;
}

bool menu_has_bar(HWND window)
{
    return !(GetWindowLongW(window, GWL_STYLE) & WS_CHILD) && GetMenu(window);
}

bool menu_may_be_at(HWND window, POINT point)
{
    if (!menu_has_bar(window))
        return menu_is_popup(window);
    return ScreenToClient(window, &point) && point.y < 0;
}

long menu_entry_at(const struct menu *menu, POINT point)
{
    long entry = menu->count;
    while (entry >= 0 && !PtInRect(&menu->entries[entry].bounds, point))
        entry--;
    return entry;
}

const wchar_t *menu_default_action(const struct menu_entry *entry)
{
    if (entry->role != ROLE_SYSTEM_MENUITEM)
        return NULL;
    if (!entry->submenu)
        return L"Execute";
    return entry->open_levels ? L"Close" : L"Open";
}

/* Wine's menu loop takes a posted mouse message as a click, at a point on the screen. */
static LPARAM middle_of(const struct menu_entry *item)
{
    return MAKELPARAM((item->bounds.left + item->bounds.right) / 2, (item->bounds.top + item->bounds.bottom) / 2);
}

static void press_in_bar(HWND window, const struct menu_entry *item)
{
    if (thread_of(window).flags & GUI_INMENUMODE)
        PostMessageW(window, WM_CANCELMODE, 0, 0);
    if (item->open_levels)
        return;
    if (GetForegroundWindow() != window)
        SetForegroundWindow(window);
    PostMessageW(window, WM_SYSCOMMAND, SC_MOUSEMENU | HTMENU, middle_of(item));
}

static void press_in_popup(HWND popup, const struct menu_entry *item)
{
    for (int level = 0; level < item->open_levels; level++)
        PostMessageW(popup, WM_KEYDOWN, VK_ESCAPE, 0);
    if (!item->open_levels)
        PostMessageW(popup, WM_LBUTTONDOWN, MK_LBUTTON, middle_of(item));
}

bool menu_press(const struct menu *menu, long item)
{
    const struct menu_entry *entry = &menu->entries[item];
    if (entry->role != ROLE_SYSTEM_MENUITEM || (entry->state & (STATE_SYSTEM_UNAVAILABLE | STATE_SYSTEM_INVISIBLE)))
        return false;
    if (menu->entries[0].role == ROLE_SYSTEM_MENUBAR)
        press_in_bar(menu->shown_in, entry);
    else
        press_in_popup(menu->shown_in, entry);
    if (!entry->submenu)
        PostMessageW(menu->shown_in, WM_LBUTTONUP, 0, middle_of(entry));
    return true;
}
