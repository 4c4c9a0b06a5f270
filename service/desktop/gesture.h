/* Touch and pen gestures as lists of frames. Nothing here touches the system. */
#pragma once

#include "common/grammar/points.h"

enum {
    GESTURE_MAX_FINGERS = 10,
    GESTURE_REFRESH_MS = 40 /* Windows cancels a contact that stays silent */
};

enum gesture_kind {
    GESTURE_TAP, /* a long press is a tap that holds */
    GESTURE_DOUBLE_TAP,
    GESTURE_SWIPE,
    GESTURE_PINCH,
    GESTURE_STRETCH
};

enum gesture_phase {
    GESTURE_DOWN,
    GESTURE_UPDATE,
    GESTURE_UP
};

/* Every contact appears in every frame, in the same phase. */
struct gesture_frame {
    enum gesture_phase phase;
    int time; /* milliseconds from the first frame */
    struct point at[GESTURE_MAX_FINGERS];
};

struct gesture {
    int contacts;
    struct gesture_frame *frames;
    size_t count, capacity;
};

struct touch_plan {
    enum gesture_kind kind;
    struct point at;
    struct point to;     /* swipe */
    int distance, angle; /* pinch and stretch; degrees anticlockwise */
    int fingers, hold, duration;
};

/* Where one finger lands and lifts. */
void gesture_finger(const struct touch_plan *plan, int finger, struct point *start, struct point *end);

struct gesture gesture_touch(const struct touch_plan *plan);

/* One contact through every point of the path. A `duration` of 0 gives each segment 10 ms. */
struct gesture gesture_stroke(const struct point *path, size_t count, int duration);

void gesture_free(struct gesture *gesture);
