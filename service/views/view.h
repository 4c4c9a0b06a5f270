/* What `inspect` shows of a target, as data: its windows, and one flat list of their elements. */
#pragma once

#include "service/finding/lookup.h"

struct view {
    int depth;
    cJSON *windows;
    cJSON *elements; /* each with its `window` index and its `depth` */
    enum walk_cut cut;
};

/* Follows the inspect options in call->args. */
bool view_read(struct call *call, struct view *view);

/* Prints it, and moves it into the call's result. */
void view_report(struct call *call, struct view *view);
void view_free(struct view *view);
