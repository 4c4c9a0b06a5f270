/* Tells a hand on the mouse from the pointer events that Wine makes by itself. It touches no system. */
#pragma once

#include "common/grammar/points.h"

#include <stdint.h>

/* A place where the cursor has been. A trail lists them newest first. */
struct trail_point {
    struct point at;
    uint64_t tick;
    bool is_ours;
};

/* The tick of the latest point at which someone else moved the cursor, or 0. */
uint64_t trail_last_outside_move(const struct trail_point *trail, size_t count);
