/* Describes a menu, on the thread that owns it. */
#include "tests/platform/msaa/menus.h"

#include <wchar.h>

enum {
    MAX_NESTING = 16
};

static HMENU own_menu(HWND window)
{
    return menu_is_popup(window) ? (HMENU)SendMessageW(window, MN_GETHMENU, 0, 0) : GetMenu(window);
}

static HWND next_popup(HWND after)
{
    do
        after = FindWindowExW(NULL, after, L"#32768", NULL);
    while (after && (GetWindowThreadProcessId(after, NULL) != GetCurrentThreadId() || !IsWindowVisible(after)));
    return after;
}

static HWND popup_showing(HMENU handle)
{
    HWND popup = next_popup(NULL);
    while (popup && own_menu(popup) != handle)
        popup = next_popup(popup);
    return popup;
}

static HMENU open_submenu(HMENU handle, int position)
{
    HMENU submenu = GetSubMenu(handle, position);
    bool highlighted = GetMenuState(handle, (UINT)position, MF_BYPOSITION) & MF_HILITE;
    return submenu && highlighted && popup_showing(submenu) ? submenu : NULL;
}

static int open_levels(HMENU handle, int position, int nesting)
{
    HMENU submenu = nesting < MAX_NESTING ? open_submenu(handle, position) : NULL;
    if (!submenu)
        return 0;
    int below = 0;
    for (int i = 0; !below && i < GetMenuItemCount(submenu); i++)
        below = open_levels(submenu, i, nesting + 1);
    return 1 + below;
}

/* A tab, and the shortcut after it, stay in the name. */
static void read_name(HMENU handle, int position, struct menu_entry *entry)
{
    wchar_t *out = entry->name;
    GetMenuStringW(handle, (UINT)position, entry->name, MENU_NAME_LENGTH, MF_BYPOSITION);
    for (const wchar_t *in = entry->name; *in; in++) {
        if (*in == L'&' && in[1]) {
            in++;
            if (*in != L'&')
                entry->access_key = towlower(*in);
        }
        *out++ = *in;
    }
    *out = L'\0';
}

static bool name_after_item(HMENU within, HMENU handle, int nesting, struct menu_entry *entry)
{
    for (int i = 0; nesting < MAX_NESTING && i < GetMenuItemCount(within); i++) {
        HMENU submenu = GetSubMenu(within, i);
        if (submenu == handle) {
            read_name(within, i, entry);
            return true;
        }
        if (submenu && name_after_item(submenu, handle, nesting + 1, entry))
            return true;
    }
    return false;
}

static void name_popup(HWND window, HMENU handle, HWND shown_in, struct menu_entry *entry)
{
    if (menu_is_context_popup(shown_in)) {
        wcscpy(entry->name, L"Context");
        return;
    }
    for (HWND popup = next_popup(NULL); popup; popup = next_popup(popup))
        if (name_after_item(own_menu(popup), handle, 0, entry))
            return;
    if (!name_after_item(GetMenu(menu_is_popup(window) ? GetWindow(window, GW_OWNER) : window), handle, 0, entry))
        wcscpy(entry->name, L"System");
}

static void describe_item(const struct menu *menu, HMENU handle, int position, struct menu_entry *entry)
{
    const long states[][2] = {{MFS_DISABLED, STATE_SYSTEM_UNAVAILABLE},
                              {MFS_CHECKED, STATE_SYSTEM_CHECKED},
                              {MFS_DEFAULT, STATE_SYSTEM_DEFAULT},
                              {MFS_HILITE, STATE_SYSTEM_FOCUSED | STATE_SYSTEM_HOTTRACKED}};
    MENUITEMINFOW info = {.cbSize = sizeof info, .fMask = MIIM_FTYPE | MIIM_STATE | MIIM_ID | MIIM_SUBMENU};
    RECT seen;
    GetMenuItemInfoW(handle, (UINT)position, TRUE, &info);
    entry->state = menu->entries[0].state;
    if (!(entry->state & STATE_SYSTEM_INVISIBLE)) {
        GetMenuItemRect(menu->shown_in, handle, (UINT)position, &entry->bounds);
        if (!IntersectRect(&seen, &entry->bounds, &menu->entries[0].bounds))
            entry->state |= STATE_SYSTEM_INVISIBLE | STATE_SYSTEM_OFFSCREEN;
    }
    if (info.fType & MFT_SEPARATOR) {
        entry->role = ROLE_SYSTEM_SEPARATOR;
        entry->state |= STATE_SYSTEM_UNAVAILABLE;
        return;
    }
    entry->role = ROLE_SYSTEM_MENUITEM;
    for (size_t i = 0; i < ARRAYSIZE(states); i++)
        if (info.fState & (UINT)states[i][0])
            entry->state |= states[i][1];
    if (info.hSubMenu)
        entry->state |= STATE_SYSTEM_HASPOPUP;
    entry->command = info.wID;
    entry->submenu = info.hSubMenu;
    entry->open_levels = open_levels(handle, position, 0);
    entry->is_radio = info.fType & MFT_RADIOCHECK;
    read_name(handle, position, entry);
}

static void describe_bar(HWND window, struct menu *menu)
{
    struct menu_entry *bar = &menu->entries[0];
    MENUBARINFO info = {.cbSize = sizeof info};
    bar->role = ROLE_SYSTEM_MENUBAR;
    wcscpy(bar->name, L"Application");
    if (!IsWindowEnabled(window))
        bar->state |= STATE_SYSTEM_UNAVAILABLE;
    if (IsWindowVisible(window) && !IsIconic(window) && GetMenuBarInfo(window, OBJID_MENU, 0, &info)) {
        menu->shown_in = window;
        bar->bounds = info.rcBar;
    }
}

static void describe_popup(HWND window, HMENU handle, struct menu *menu)
{
    struct menu_entry *popup = &menu->entries[0];
    popup->role = ROLE_SYSTEM_MENUPOPUP;
    menu->shown_in = popup_showing(handle);
    name_popup(window, handle, menu->shown_in, popup);
    if (menu->shown_in)
        GetWindowRect(menu->shown_in, &popup->bounds);
}

bool menu_describe(HWND window, HMENU handle, struct menu *menu)
{
    bool is_bar = !handle && !menu_is_popup(window);
    if (!handle)
        handle = own_menu(window);
    if (!IsMenu(handle))
        return false;
    if (is_bar)
        describe_bar(window, menu);
    else
        describe_popup(window, handle, menu);
    if (!menu->shown_in)
        menu->entries[0].state |= STATE_SYSTEM_INVISIBLE;
    menu->count = min(GetMenuItemCount(handle), MENU_MAX_ITEMS);
    for (int i = 0; i < menu->count; i++)
        describe_item(menu, handle, i, &menu->entries[i + 1]);
    return true;
}
