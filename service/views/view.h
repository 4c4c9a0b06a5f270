/* What `inspect` shows of a target, as data: its windows, and one flat list of their elements. */
#pragma once

#include "common/verbs/inspecting.h"
#include "service/finding/lookup.h"

/* Two views can be compared only if these were the same. */
struct view_options {
    const char *selector;
    struct filters filters;
    int depth, max_elements;
    bool ancestors, interactive, hide_disabled, hide_offscreen;
    bool brief, all_windows;
};

struct view {
    struct arena arena; /* owns what the lists point to */
    struct view_options options;
    struct inspected_window_list windows;
    struct shown_element_list elements; /* each with its `window` index and its `depth` */
    struct brief_line_list lines;       /* in place of those two, if it is brief */
    enum walk_cut cut;
};

/* What `inspect` shows when it is given no option. */
struct view_options view_usual_options(bool interactive);
bool view_options_equal(const struct view_options *a, const struct view_options *b);

bool view_names_element(const struct view_options *options);

/* An empty view, whose filters become the call's. It lasts until the call ends. */
struct view *view_begin(struct call *call, const struct view_options *options);

/* The tree. NULL on failure. */
struct view *view_read(struct call *call, const struct view_options *options);
