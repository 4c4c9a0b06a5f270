/* Ordinary pixels from an HDR desktop, which is composed in scRGB: linear half floats, where 1.0 is 80 nits. Pure. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The byte for each half float. */
struct hdr_table {
    uint8_t colour[UINT16_MAX + 1], alpha[UINT16_MAX + 1];
};

/* `white` is the value that the desktop gives to an ordinary window's white. Anything brighter is clipped. */
void hdr_table_fill(struct hdr_table *table, double white);

/* `halves` has red, green, blue and alpha for each of `count` pixels. */
void hdr_convert(const struct hdr_table *table, const uint16_t *halves, uint32_t *pixels, size_t count);
