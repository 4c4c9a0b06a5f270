#include "common/win/clock.h"

#include <stdio.h>
#include <windows.h>

enum {
    TICKS_PER_MS = 10000
};
static const int64_t MS_FROM_1601_TO_1970 = 11644473600000;

int64_t clock_now(void)
{
    ULONGLONG ticks;
    QueryUnbiasedInterruptTime(&ticks);
    return (int64_t)(ticks / TICKS_PER_MS);
}

int64_t clock_from_file_time(uint64_t file_time)
{
    return (int64_t)(file_time / TICKS_PER_MS) - MS_FROM_1601_TO_1970;
}

int64_t clock_wall(void)
{
    FILETIME time;
    GetSystemTimePreciseAsFileTime(&time);
    return clock_from_file_time((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

unsigned long clock_until(int64_t deadline)
{
    int64_t left = deadline - clock_now();
    if (left >= INFINITE)
        return INFINITE;
    return left > 0 ? (unsigned long)left : 0;
}

void clock_format(int64_t wall, char text[CLOCK_TEXT_SIZE])
{
    uint64_t ticks = (uint64_t)(wall + MS_FROM_1601_TO_1970) * TICKS_PER_MS;
    FILETIME time = {(DWORD)ticks, (DWORD)(ticks >> 32)};
    SYSTEMTIME utc = {0};
    FileTimeToSystemTime(&time, &utc);
    snprintf(text, CLOCK_TEXT_SIZE, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", utc.wYear, utc.wMonth % 100, utc.wDay % 100,
             utc.wHour % 100, utc.wMinute % 100, utc.wSecond % 100, utc.wMilliseconds % 1000);
}
