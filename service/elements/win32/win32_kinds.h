/* What the win32 provider knows about each kind of control. */
#pragma once

#include "service/elements/win32/win32_link.h"

struct IAccessible;

/* An element's `native`: a window, or an item that a window draws. */
struct node {
    HWND window;
    const struct kind *kind;
    LONG style;
    RECT view;      /* the part of the screen in which it can be seen */
    RECT inner;     /* the same for its children, once they are read */
    int64_t index;  /* an item's place, or its MSAA child id */
    int64_t column; /* a cell's */
    int columns;    /* a list view's, once its rows are read */
    uint32_t stamp; /* tells an item from another that takes its place */
    int64_t *path;  /* a tree item's handles, from its root down to itself */
    size_t depth;
    struct IAccessible *accessible;
    bool is_item;
};

/* Collects the children of one element, within the walk's limits. */
struct brood {
    struct element *parent;
    struct element_list *children;
    size_t limit;
    int64_t until;
};

/* Every function may be NULL. They report failure through the link. */
struct kind {
    int type;
    unsigned patterns;
    bool labelled; /* its window text is content, and the label before it gives its name */
    bool unnamed;

    /* Refines the fields above. For an item, reads all but the state; its stamp too, if another can replace it. */
    void (*describe)(struct link *link, struct element *element);
    void (*read_state)(struct link *link, struct element *element);
    void (*add_items)(struct link *link, struct brood *brood);
    void (*act)(struct link *link, struct element *element, const struct action_request *request);

    /* For a control with items of the kind `item`. Both give an index, or -1. */
    const struct kind *item;
    int64_t (*selected)(struct link *link, struct element *element);
    int64_t (*find)(struct link *link, struct element *element, const wchar_t *name, int64_t after);

    /* For an item whose parent is another item: makes `node` that parent, or returns false at the top. */
    bool (*ascend)(struct node *node);
};

extern const struct kind kind_button, kind_static, kind_edit, kind_rich_edit, kind_list_box, kind_combo_box,
    kind_combo_list, kind_list_view, kind_header, kind_tree_view, kind_tabs, kind_toolbar, kind_status_bar,
    kind_trackbar, kind_progress_bar, kind_spinner, kind_date_picker, kind_menu, kind_other;

/* A list with more rows than this shows those in view, and finds the rest by name. */
enum {
    WHOLE_LIST_ROWS = 300
};

static inline struct node *node_of(const struct element *element)
{
    return element->native;
}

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

HWND win32_focused_window(void);

/* Removes mnemonic ampersands in place, and returns `text`. */
char *win32_strip_mnemonic(char *text);

/* win32_scroll.c: a window's standard scroll bars. */
void win32_read_scroll(struct element *element);
void win32_scroll(struct link *link, const struct action_request *request);
void win32_reveal(struct link *link, struct element *element);

/* win32_msaa.c: takes the type and the checked state of an owner-drawn button from its accessible object. */
void win32_describe_drawn_button(struct link *link, struct element *element);
