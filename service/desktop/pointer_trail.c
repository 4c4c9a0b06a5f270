#include "service/desktop/pointer_trail.h"

enum {
    ECHO_MS = 2000
};

static bool is_same_place(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Under Wine the X server reports our own moves back to us, unmarked and some time later (winex11.drv/mouse.c). */
static bool is_echo(const struct trail_point *trail, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (trail[i].is_ours && is_same_place(trail[i].at, trail->at) && trail->tick <= trail[i].tick + ECHO_MS)
            return true;
    return false;
}

/*
 * A window that opens or moves under the cursor brings an event at the same place. Wine takes the cursor to be at the
 * origin until the first window does.
 */
static bool has_moved(struct point from, struct point to)
{
    return !is_same_place(from, to) && !is_same_place(from, (struct point){0, 0});
}

uint64_t trail_last_outside_move(const struct trail_point *trail, size_t count)
{
    /* The older half is only looked back on: an echo there may have outlived the move that it repeats. */
    for (size_t i = 0; i <= count / 2 && i + 1 < count; i++)
        if (!trail[i].is_ours && has_moved(trail[i + 1].at, trail[i].at) && !is_echo(trail + i, count - i))
            return trail[i].tick;
    return 0;
}
