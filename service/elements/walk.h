/* The one way through a tree: depth first, each element once, and bounded in depth, elements and time. */
#pragma once

#include "service/elements/element.h"

enum {
    WALK_MAX_DEPTH = 1024,
    WALK_MAX_ELEMENTS = 200000,
    WALK_SHORT_LIST = 50 /* rows */
};

/* In rising order of what is lost. */
enum walk_cut {
    WALK_WHOLE,
    WALK_CUT_CYCLE,
    WALK_CUT_VIRTUAL,
    WALK_CUT_UNREADABLE,
    WALK_CUT_HUNG, /* another window of the application */
    WALK_CUT_DEPTH,
    WALK_CUT_ELEMENTS,
    WALK_CUT_TIME,
    WALK_CUT_OPAQUE
};

struct walk {
    int max_depth;
    size_t max_elements;
    int64_t until;
    struct element_list *owner; /* takes each element that is read */
    HANDLE cancel_event;
    bool with_state;               /* the visitor will want every element's state */
    bool depth_was_chosen;         /* so stopping there is no cut */
    const struct element *whole;   /* this long grid is read in full, and any other only as far as it is in view */
    struct element_list *deferred; /* if set, grids, long lists and documents go here, and are not entered */

    enum walk_cut cut;
    struct element_set visited; /* runs of one walk share it; walk_end() frees it */
};

/* Returns false to end the walk. */
typedef bool walk_visitor(void *context, struct element *element);

/*
 * Visits `root` at depth 0, unless this walk has visited it already, and then its descendants. Children that an
 * earlier walk read are not read again.
 */
bool walk_run(struct walk *walk, struct element *root, walk_visitor *visit, void *context, struct error *error);
void walk_end(struct walk *walk);

/* For a caller that goes its own way: reads up to `limit` of one element's children. Stopping at that is no cut. */
bool walk_children(struct walk *walk, struct element *parent, size_t limit, struct error *error);

/* A visitor that appends to the element_list in `context`. */
walk_visitor walk_collect;

const char *walk_cut_name(enum walk_cut cut);

/* The rows of a long list that are out of view are not in the tree, and its container can be asked about them. */
static inline bool walk_missed_some(enum walk_cut cut)
{
    return cut > WALK_CUT_VIRTUAL;
}
