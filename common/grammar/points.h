/* Screen coordinates as users write them: "x,y". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    POINTS_LIMIT = 1000000, /* far beyond any desktop, and small enough that sums cannot overflow */
    POINTS_MAX_PATH = 4096
};

struct point {
    int x, y;
};

bool points_parse(const char *text, struct point *point);

/* An integer and a comma: the writer meant a point, so it is not looked up as a selector. */
bool points_intended(const char *text);

/* Points separated by white space, for the caller to free. NULL unless there are 1 to POINTS_MAX_PATH good ones. */
struct point *points_parse_path(const char *text, size_t *count);

/* The point `step` steps of `steps` along a line. The last step is exactly `to`. */
struct point points_between(struct point from, struct point to, int step, int steps);
