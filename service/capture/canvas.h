/* An image that GDI can draw on. */
#pragma once

#include "common/base/error.h"
#include "service/capture/image.h"

#include <windows.h>

struct canvas {
    HDC dc;
    HBITMAP bitmap;
    struct image image; /* the bitmap's own memory: call GdiFlush() between drawing and touching it */
};

/* Start from {0}. Keeps the bitmap and its content if the size is the same; a new one is black. */
bool canvas_set_size(struct canvas *canvas, int width, int height, struct error *error);
void canvas_free(struct canvas *canvas);

static inline struct box box_from_rect(RECT rect)
{
    return (struct box){rect.left, rect.top, (int)((int64_t)rect.right - rect.left),
                        (int)((int64_t)rect.bottom - rect.top)};
}
