#pragma once

#include <stdint.h>

/* Milliseconds since boot, not counting sleep, so that waking a machine expires no deadline. */
int64_t clock_now(void);

/* Milliseconds since 1970 UTC, for records that people read. */
int64_t clock_wall(void);

static inline int64_t clock_earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Milliseconds until a clock_now() deadline, as a Windows wait takes them: 0 once it has passed. */
unsigned long clock_until(int64_t deadline);

/* "2030-01-02T03:04:05.678Z" */
enum {
    CLOCK_TEXT_SIZE = 40
};
void clock_format(int64_t wall, char text[CLOCK_TEXT_SIZE]);

/* The clock_wall() time of a FILETIME. */
int64_t clock_from_file_time(uint64_t file_time);
