#include "service/desktop/fine_timing.h"

#include <windows.h>

enum {
    FINEST_TICK_MS = 1,
    THROTTLE_EXECUTION_SPEED = 0x1,
    THROTTLE_TIMER_RESOLUTION = 0x4
};

typedef UINT WINAPI period_function(UINT period);

static period_function *begin_period, *end_period;

/* A kind that is in the control mask and not in the state mask is turned off (SetProcessInformation). */
static BOOL refuse_throttling(ULONG kinds)
{
    PROCESS_POWER_THROTTLING_STATE state = {.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION, .ControlMask = kinds};
    return SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

void fine_timing_allow(void)
{
    /* Windows 10 knows only the first kind. */
    if (!refuse_throttling(THROTTLE_EXECUTION_SPEED | THROTTLE_TIMER_RESOLUTION))
        refuse_throttling(THROTTLE_EXECUTION_SPEED);
}

/* It is loaded late, since a worker that only reads has no use for it. */
static BOOL CALLBACK load_timer_functions(INIT_ONCE *once, void *parameter, void **unused)
{
    (void)once, (void)parameter, (void)unused;
    HMODULE library = LoadLibraryExW(L"winmm.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (library) {
        begin_period = (period_function *)(void (*)(void))GetProcAddress(library, "timeBeginPeriod");
        end_period = (period_function *)(void (*)(void))GetProcAddress(library, "timeEndPeriod");
    }
    return TRUE;
}

void fine_timing_begin(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, load_timer_functions, NULL, NULL);
    if (begin_period)
        begin_period(FINEST_TICK_MS);
}

void fine_timing_end(void)
{
    if (end_period)
        end_period(FINEST_TICK_MS);
}
