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

/* On an HDR monitor, the scRGB value of an ordinary window's white, which is 1 at 80 nits. 0 on any other. */
double monitor_hdr_white(HMONITOR monitor);

/* The primary one first, then from left to right and from top to bottom. */
struct monitors monitors_list(struct arena *arena);
