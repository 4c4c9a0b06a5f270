/* What one read of an element holds. */
#pragma once

#include "common/grammar/control_types.h"
#include "service/elements/element_actions.h"
#include "service/elements/select/slug.h"
#include "service/elements/toolkit.h"

#include <windows.h>

/* Both have UI Automation's values. */
enum toggle_state {
    TOGGLE_OFF,
    TOGGLE_ON,
    TOGGLE_INDETERMINATE
};
enum expand_state {
    EXPAND_COLLAPSED,
    EXPAND_EXPANDED,
    EXPAND_PARTIAL,
    EXPAND_LEAF
};

enum kinship {
    CHILDREN_UNKNOWN,
    CHILDREN_NONE,
    CHILDREN_SOME
};

struct element_list {
    struct element **items;
    size_t count, capacity;
};

struct element {
    struct provider *provider;
    void *native;
    HWND window;       /* the top-level window that it was found in */
    HWND handle;       /* its own window, if it has one */
    uint64_t identity; /* a hash of the runtime id; 0 without one */
    uint16_t slug_hash;
    int type;
    char *name, *automation_id, *class_name; /* never NULL */
    RECT bounds;
    enum toolkit toolkit;
    bool offscreen, minimized;
    bool name_failed;     /* the provider gave an error for its name or its AutomationId */
    enum kinship kinship; /* spares a round trip */

    /* Its state, once `has_state` is set. Before that only PATTERN_GRID is known. A password's value is never read. */
    bool has_state;
    unsigned patterns;
    bool enabled, password, focused, focusable;
    char *value;
    bool value_failed;
    bool value_is_settled; /* it is a cell's text, even if that is empty */
    bool read_only, selected, selects_several, scrolls_across, scrolls_down;
    enum toggle_state toggle;
    enum expand_state expand;
    double range, horizontal_percent, vertical_percent;

    /* Its place in a walk. */
    struct element *parent;
    struct element_list children; /* borrowed, and read once */
    bool children_read;
    bool children_cut;           /* `children` is only the first of them */
    bool children_loop;          /* its last child leads back to an earlier one */
    bool children_virtual;       /* `children` is the part of a long list that is in view */
    bool children_failed;        /* the provider gave an error for some of them */
    bool children_opaque;        /* this provider cannot see them */
    int row_count, column_count; /* of a container that virtualizes them, where it tells; else 0 */
    int column;                  /* of a cell that a sheet has read; else -1 or 0 */
    bool raw;                    /* its children are those of the raw view */
    bool in_rows;                /* it is inside a list, a tree or a grid */
    bool in_grid;                /* in rows that have the Grid pattern */
    bool in_title_bar;
    bool is_grid_row; /* it is to be selected, by whatever means its toolkit has */
    bool has_more;    /* the last walk left some of its children out */
    int depth;
    char slug[SLUG_SIZE];
    const char *selector; /* set where selectors are promoted */
    const char *place;    /* its row and column, if it was named by those; lives as long as the call */
};
