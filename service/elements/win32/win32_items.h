/* Reads the items that a control draws itself: rows, tabs, buttons of a toolbar and the like. */
#pragma once

#include "service/elements/win32/win32_node.h"

/* A list with more rows than this shows those in view, and finds the rest by name. */
enum {
    WHOLE_LIST_ROWS = 300
};

/* False, with the parent marked as cut, when no more children may be added. Ask only if there is one to add. */
bool brood_has_room(struct link *link, struct brood *brood);

/* Adds the item that `place` describes, which it copies, unless it turns out to be hidden. */
void brood_add(struct link *link, struct brood *brood, const struct node *place);

/* Adds items `first` up to `end` of the parent's kind of item. */
void brood_add_range(struct link *link, struct brood *brood, int64_t first, int64_t end);

/* Adds all of `count` rows, or of a long list the `shown` that start at `top`. */
void brood_add_rows(struct link *link, struct brood *brood, int64_t count, int64_t top, int64_t shown);

/* Stamps an item with its name and with whatever else the control knows it by. */
void win32_stamp(struct element *item, int64_t mark);

/* False for an item that is hidden or gone. `enabled` is its control's state. */
bool win32_describe_item(struct link *link, struct element *item, bool enabled);

/* `kin` is the item's control, or another of its items. */
struct element *win32_read_item(struct link *link, const struct element *kin, const struct node *place);

/* NULL if the control has none. */
struct element *win32_read_selected_item(struct link *link, struct element *control);
