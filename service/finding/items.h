/* One step of a path: the items directly below a menu, a tree node, a list or a row of tabs. */
#pragma once

#include "service/finding/search.h"

/* Starts zeroed. The call frees the elements, and items_free() the list. */
struct items {
    struct element_list list;
    bool is_partial;
};

/* Adds the parent's items as they are now, with their state. It looks through groups and other wrappers. */
bool items_read(struct call *call, struct element *parent, struct items *items);

/* Adds the items of the window's menu bars. */
bool items_read_menu_bar(struct call *call, HWND window, struct items *items);

/* The one that `step` selects. A miss lists what there is, and `where` says in what, as in "'File'". */
struct element *items_choose(struct call *call, struct items *items, const char *step, const char *where);

/* Names each item by the text that it shows, where its own name is that of an object. */
bool items_name_as_shown(struct call *call, struct items *items);

/* Their names in quotes, each after a space. */
const char *items_spell(struct call *call, const struct items *items);

void items_free(struct items *items);
