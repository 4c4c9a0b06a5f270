/* What the win32 provider keeps for an element, and what each kind of control supplies. */
#pragma once

#include "service/elements/win32/win32_link.h"

struct IAccessible;

/* The first parts of runtime ids, as UI Automation makes them. */
enum {
    RUNTIME_ID_WINDOW = 42,
    RUNTIME_ID_ITEM = 4
};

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

typedef void kind_action(struct link *link, struct element *element, const struct action_request *request);

/* How a control with many rows is read as a table. */
struct kind_table {
    UINT count_message, top_message;
    const struct kind *cell; /* of each column after the first */
    void (*add_columns)(struct link *link, struct node *control, struct sheet *sheet); /* may be NULL */
    char *(*read_text)(struct link *link, const struct node *control, int row, int place);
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
    char *(*read_selection)(struct link *link, struct element *element);
    char *(*read_limits)(struct link *link); /* "0 to 10" */
    void (*add_items)(struct link *link, struct brood *brood);

    /* An action with no entry is refused, except for the focusing and scrolling that win32_act() does for any kind. */
    kind_action *act[ELEMENT_ACTION_COUNT];

    /* For a control with items of the kind `item`. Both give an index, or -1. */
    const struct kind *item;
    int64_t (*selected)(struct link *link, struct element *element);
    int64_t (*find)(struct link *link, struct element *element, const wchar_t *name, int64_t after);
    const struct kind_table *table;

    /* For an item whose parent is another item: makes `node` that parent, or returns false at the top. */
    bool (*ascend)(struct node *node);
};

static inline struct node *node_of(const struct element *element)
{
    return element->native;
}

HWND win32_focused_window(void);

/* Removes mnemonic ampersands in place, and returns `text`. */
char *win32_strip_mnemonic(char *text);

void *win32_copy_node(void *native);
void win32_free_node(void *native);

/* The part of `outer` that the window's client area covers. */
RECT win32_view_inside(HWND window, RECT outer);
bool win32_out_of_view(const struct element *element);
