/* The monitors, in physical pixels. */
#pragma once

#include "common/base/arena.h"

#include <windows.h>

struct monitor {
    RECT bounds;
    RECT work_area; /* without the taskbar */
    UINT dpi;
    bool is_primary;
};

struct monitors {
    struct monitor *items;
    size_t count, capacity;
};

/* The primary one first, then from left to right and from top to bottom. */
struct monitors monitors_list(struct arena *arena);
