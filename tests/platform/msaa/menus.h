/* Classic menus, after "Menu Bar", "Pop-up Menu" and "Menu Item" in Microsoft's "User Interface Element Reference". */
#pragma once

#include "tests/platform/msaa/controls.h"

enum {
    MENU_NAME_LENGTH = 256,
    MENU_MAX_ITEMS = 1000
};

/* A menu, or one of its items. */
struct menu_entry {
    long role, state;
    RECT bounds;
    UINT command;
    HMENU submenu;
    int open_levels; /* how many popups are open below it */
    bool is_radio;
    wchar_t access_key, name[MENU_NAME_LENGTH];
};

struct menu {
    HWND shown_in; /* NULL while it is closed */
    long count;
    struct menu_entry entries[]; /* the menu itself, and then its items */
};

/* menus.c: none of these four disturbs the application. */
bool menu_is_popup(HWND window);
bool menu_is_context_popup(HWND window);
bool menu_has_bar(HWND window);
bool menu_may_be_at(HWND window, POINT point);

long menu_entry_at(const struct menu *menu, POINT point); /* -1 outside the menu */
const wchar_t *menu_default_action(const struct menu_entry *entry);

/* Opens, closes or runs the item without waiting. False if a person could not click it. */
bool menu_press(const struct menu *menu, long item);

/* menu_hook.c: reads the window's own menu, or else `handle`, on the window's thread. The caller frees the menu. */
HRESULT menu_read(HWND window, HMENU handle, int64_t deadline, struct menu **menu);

/* menu_facts.c: the same, for that thread to call. `menu` is zeroed, and has room for MENU_MAX_ITEMS. */
bool menu_describe(HWND window, HMENU handle, struct menu *menu);
