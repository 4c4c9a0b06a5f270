#include "service/desktop/monitors.h"

#include "common/base/memory.h"
#include "service/desktop/system.h"

#include <stdlib.h>

enum {
    EFFECTIVE_DPI = 0 /* MDT_EFFECTIVE_DPI: the scale that the user has chosen */
};

static UINT dpi_of(HMONITOR monitor)
{
    const struct scaling_calls *calls = system_scaling_calls();
    UINT across, down;
    if (!calls || FAILED(calls->monitor_dpi(monitor, EFFECTIVE_DPI, &across, &down)))
        return GetDpiForSystem();
    return across;
}

static BOOL CALLBACK collect(HMONITOR monitor, HDC unused_dc, RECT *unused_bounds, LPARAM context)
{
    (void)unused_dc, (void)unused_bounds;
    struct monitors *monitors = (struct monitors *)context;
    MONITORINFO info = {.cbSize = sizeof info};
    if (!GetMonitorInfoW(monitor, &info))
        return TRUE;
    monitors->items = memory_grow(monitors->items, monitors->count, &monitors->capacity, sizeof *monitors->items);
    monitors->items[monitors->count++] = (struct monitor){.bounds = info.rcMonitor,
                                                          .work_area = info.rcWork,
                                                          .dpi = dpi_of(monitor),
                                                          .is_primary = info.dwFlags & MONITORINFOF_PRIMARY};
    return TRUE;
}

static int by_number(const void *a, const void *b)
{
    const struct monitor *first = a, *second = b;
    if (first->is_primary != second->is_primary)
        return first->is_primary ? -1 : 1;
    if (first->bounds.left != second->bounds.left)
        return first->bounds.left - second->bounds.left;
    return first->bounds.top - second->bounds.top;
}

struct monitors monitors_list(struct arena *arena)
{
    struct monitors monitors = {0};
    EnumDisplayMonitors(NULL, NULL, collect, (LPARAM)&monitors);
    if (monitors.items) {
        qsort(monitors.items, monitors.count, sizeof *monitors.items, by_number);
        arena_hold(arena, monitors.items, free);
    }
    return monitors;
}
