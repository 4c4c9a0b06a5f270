/* Input is stamped with the low 32 bits of the tick count, which wrap every 49 days. */
#pragma once

#include <stdint.h>

enum {
    STAMP_AHEAD_MS = 1000
};

/* The whole tick count at `stamp`. One that lies a little ahead, as an injector's own may, counts as now. */
static inline int64_t input_stamp_widen(uint32_t stamp, int64_t now)
{
    uint32_t age = (uint32_t)now - stamp;
    return age > UINT32_MAX - STAMP_AHEAD_MS ? now : now - age;
}
