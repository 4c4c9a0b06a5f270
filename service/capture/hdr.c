#include "service/capture/hdr.h"

#include <math.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_FRACTION_BITS = 10,
    HALF_ONE_FRACTION = 1 << HALF_FRACTION_BITS,
    HALF_BIAS = 15
};

/* IEEE 754 binary16. A negative value is a colour outside sRGB, and counts as 0. */
static double from_half(unsigned half)
{
    int exponent = (int)(half >> HALF_FRACTION_BITS), fraction = (int)(half % HALF_ONE_FRACTION);
    if (half & HALF_SIGN)
        return 0;
    if (!exponent)
        return ldexp(fraction, 1 - HALF_BIAS - HALF_FRACTION_BITS);
    return ldexp(HALF_ONE_FRACTION + fraction, exponent - HALF_BIAS - HALF_FRACTION_BITS);
}

/* IEC 61966-2-1 */
static double to_srgb(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static uint8_t to_byte(double share)
{
    return share >= 1 ? UINT8_MAX : (uint8_t)lround(share * UINT8_MAX);
}

void hdr_table_fill(struct hdr_table *table, double white)
{
    for (unsigned half = 0; half <= UINT16_MAX; half++) {
        double value = from_half(half);
        table->colour[half] = to_byte(to_srgb(value / white));
        table->alpha[half] = to_byte(value);
    }
}

void hdr_convert(const struct hdr_table *table, const uint16_t *halves, uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++, halves += 4)
        pixels[i] = (uint32_t)table->alpha[halves[3]] << 24 | (uint32_t)table->colour[halves[0]] << 16 |
                    (uint32_t)table->colour[halves[1]] << 8 | table->colour[halves[2]];
}
