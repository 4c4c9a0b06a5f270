/* The arithmetic of mouse input. All coordinates are physical pixels, as a per-monitor-aware process sees them. */
#pragma once

#include "common/grammar/points.h"

enum pointer_button {
    POINTER_LEFT,
    POINTER_RIGHT,
    POINTER_MIDDLE
};

/* SendInput's 0 to 65535 for a pixel on an axis of the virtual desktop that starts at `origin`. */
int pointer_normalize(int pixel, int origin, int extent);

/* SendInput names physical buttons, so the user's swap has to be undone. */
enum pointer_button pointer_physical_button(enum pointer_button logical, bool swapped);
