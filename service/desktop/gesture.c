#include "service/desktop/gesture.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    FINGER_SPACING = 24,
    PINCHED_RADIUS = 4,
    GLIDE_STEPS = 20,
    TAP_GAP_MS = 60,
    SEGMENT_MS = 10
};

static struct gesture_frame last_frame(const struct gesture *gesture)
{
    return gesture->frames[gesture->count - 1];
}

static void add_frame(struct gesture *gesture, struct gesture_frame frame)
{
    /* Windows refuses two frames that share a timestamp. */
    if (gesture->count && frame.time <= last_frame(gesture).time)
        frame.time = last_frame(gesture).time + 1;
    gesture->frames = memory_grow(gesture->frames, gesture->count, &gesture->capacity, sizeof frame);
    gesture->frames[gesture->count++] = frame;
}

/* Moves every contact in a straight line, in at least `steps` frames, and in more where they would be too far apart. */
static void glide(struct gesture *gesture, const struct point *to, int duration, int steps)
{
    struct gesture_frame from = last_frame(gesture);
    int needed = (duration + GESTURE_REFRESH_MS - 1) / GESTURE_REFRESH_MS;
    if (steps < needed)
        steps = needed;
    for (int step = 1; step <= steps; step++) {
        struct gesture_frame frame = {.phase = GESTURE_UPDATE,
                                      .time = from.time + (int)((int64_t)duration * step / steps)};
        for (int i = 0; i < gesture->contacts; i++)
            frame.at[i] = points_between(from.at[i], to[i], step, steps);
        add_frame(gesture, frame);
    }
}

/* A contact must lift exactly where it last was. */
static void lift(struct gesture *gesture)
{
    struct gesture_frame frame = last_frame(gesture);
    frame.phase = GESTURE_UP;
    add_frame(gesture, frame);
}

static struct point along(struct point centre, int radius, int degrees)
{
    double radians = degrees * 3.14159265358979323846 / 180;
    return (struct point){centre.x + (int)lround(radius * cos(radians)), centre.y - (int)lround(radius * sin(radians))};
}

void gesture_finger(const struct touch_plan *plan, int finger, struct point *start, struct point *end)
{
    int offset = finger * FINGER_SPACING;
    if (plan->kind == GESTURE_SWIPE) {
        *start = (struct point){plan->at.x, plan->at.y + offset};
        *end = (struct point){plan->to.x, plan->to.y + offset};
    } else if (plan->kind == GESTURE_PINCH || plan->kind == GESTURE_STRETCH) {
        int side = finger ? 1 : -1,
            radius = plan->distance / 2 > PINCHED_RADIUS ? plan->distance / 2 : PINCHED_RADIUS + 1;
        *(plan->kind == GESTURE_PINCH ? start : end) = along(plan->at, side * radius, plan->angle);
        *(plan->kind == GESTURE_PINCH ? end : start) = along(plan->at, side * PINCHED_RADIUS, plan->angle);
    } else {
        *start = *end = (struct point){plan->at.x + offset, plan->at.y};
    }
}

struct gesture gesture_touch(const struct touch_plan *plan)
{
    struct gesture gesture = {.contacts = plan->fingers};
    struct gesture_frame down = {.phase = GESTURE_DOWN};
    struct point ends[GESTURE_MAX_FINGERS] = {{0}};
    for (int i = 0; i < plan->fingers; i++)
        gesture_finger(plan, i, &down.at[i], &ends[i]);
    for (int taps = plan->kind == GESTURE_DOUBLE_TAP ? 2 : 1; taps--;) {
        add_frame(&gesture, down);
        glide(&gesture, down.at, plan->hold, 0);
        if (plan->kind != GESTURE_TAP && plan->kind != GESTURE_DOUBLE_TAP)
            glide(&gesture, ends, plan->duration, GLIDE_STEPS);
        lift(&gesture);
        down.time = last_frame(&gesture).time + TAP_GAP_MS;
    }
    return gesture;
}

struct gesture gesture_stroke(const struct point *path, size_t count, int duration)
{
    struct gesture gesture = {.contacts = 1};
    add_frame(&gesture, (struct gesture_frame){.phase = GESTURE_DOWN, .at = {path[0]}});
    for (size_t i = 1; i < count; i++) {
        int64_t due = duration ? (int64_t)duration * (int64_t)i / (int64_t)(count - 1) : SEGMENT_MS * (int64_t)i;
        int remaining = (int)due - last_frame(&gesture).time;
        glide(&gesture, &path[i], remaining, remaining > SEGMENT_MS ? remaining / SEGMENT_MS : 1);
    }
    lift(&gesture);
    return gesture;
}

void gesture_free(struct gesture *gesture)
{
    free(gesture->frames);
    *gesture = (struct gesture){0};
}
