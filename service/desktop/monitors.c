#include "service/desktop/monitors.h"

#include "common/base/memory.h"
#include "service/desktop/system.h"

#include <stdlib.h>
#include <wchar.h>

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

static bool shows_on(const DISPLAYCONFIG_PATH_INFO *path, const wchar_t *device)
{
    DISPLAYCONFIG_SOURCE_DEVICE_NAME name = {.header = {DISPLAYCONFIG_DEVICE_INFO_GET_SOURCE_NAME, sizeof name,
                                                        path->sourceInfo.adapterId, path->sourceInfo.id}};
    return DisplayConfigGetDeviceInfo(&name.header) == ERROR_SUCCESS && wcscmp(name.viewGdiDeviceName, device) == 0;
}

/* Advanced colour with wide colour enforced is colour management on an ordinary monitor. */
static double hdr_white_of(const DISPLAYCONFIG_PATH_TARGET_INFO *target)
{
    DISPLAYCONFIG_GET_ADVANCED_COLOR_INFO colour = {
        .header = {DISPLAYCONFIG_DEVICE_INFO_GET_ADVANCED_COLOR_INFO, sizeof colour, target->adapterId, target->id}};
    DISPLAYCONFIG_SDR_WHITE_LEVEL white = {
        .header = {DISPLAYCONFIG_DEVICE_INFO_GET_SDR_WHITE_LEVEL, sizeof white, target->adapterId, target->id}};
    if (DisplayConfigGetDeviceInfo(&colour.header) != ERROR_SUCCESS || !colour.advancedColorEnabled ||
        colour.wideColorEnforced)
        return 0;
    return DisplayConfigGetDeviceInfo(&white.header) == ERROR_SUCCESS ? white.SDRWhiteLevel / 1000.0 : 0;
}

double monitor_hdr_white(HMONITOR monitor)
{
    MONITORINFOEXW info = {0};
    info.cbSize = sizeof info;
    UINT32 path_count, mode_count;
    if (!GetMonitorInfoW(monitor, (MONITORINFO *)&info))
        return 0;
    if (GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, &path_count, &mode_count) != ERROR_SUCCESS)
        return 0;
    DISPLAYCONFIG_PATH_INFO *paths = memory_new(path_count + 1, sizeof *paths);
    DISPLAYCONFIG_MODE_INFO *modes = memory_new(mode_count + 1, sizeof *modes);
    double white = 0;
    if (QueryDisplayConfig(QDC_ONLY_ACTIVE_PATHS, &path_count, paths, &mode_count, modes, NULL) == ERROR_SUCCESS)
        for (UINT32 i = 0; i < path_count && !white; i++)
            if (shows_on(&paths[i], info.szDevice))
                white = hdr_white_of(&paths[i].targetInfo);
    free(modes);
    free(paths);
    return white;
}
