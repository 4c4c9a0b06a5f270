#include "service/desktop/pointer.h"

#include <stdint.h>

int pointer_normalize(int pixel, int origin, int extent)
{
    /* Windows truncates value * extent / 65536. The middle of the pixel is safe from rounding on either side. */
    int64_t value = (((int64_t)pixel - origin) * 65536 + 32768) / extent;
    return value < 0 ? 0 : value > 65535 ? 65535 : (int)value;
}

enum pointer_button pointer_physical_button(enum pointer_button logical, bool swapped)
{
    if (logical == POINTER_MIDDLE)
        return logical;
    return (logical == POINTER_RIGHT) != swapped ? POINTER_RIGHT : POINTER_LEFT;
}
