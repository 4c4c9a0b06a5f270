/* Opens a menu level by level, as a person would, and closes whatever it has opened. */
#pragma once

#include "service/acting/person.h"
#include "service/finding/items.h"

/* Starts zeroed, apart from `person`. */
struct menu {
    struct person *person;
    struct items items;        /* of the level that is open */
    struct element *first;     /* the item of the bar that was opened */
    struct window_list before; /* the popups that were there already */
    HWND window, popup;
    bool has_selected_row;
    bool click_is_unanswered; /* a right click opened no menu, and may have done something else */
};

/* These leave the level's items in menu->items. */
bool menu_begin_at_bar(struct menu *menu, HWND window);
bool menu_begin_on(struct menu *menu, struct element *element);
bool menu_open(struct menu *menu, struct element *item);

bool menu_has_submenu(const struct element *item);

/* Closes what is open, and gives the focus back. False if a menu stays open. It leaves call->error alone. */
bool menu_end(struct menu *menu, bool has_picked);
