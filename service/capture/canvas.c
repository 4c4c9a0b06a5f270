#include "service/capture/canvas.h"

enum {
    CANVAS_MAX_PIXELS = 1 << 28 /* keeps every byte count within 32 bits */
};

bool canvas_set_size(struct canvas *canvas, int width, int height, struct error *error)
{
    if (canvas->dc && canvas->image.width == width && canvas->image.height == height)
        return true;
    canvas_free(canvas);
    /* A negative height puts the top row first. */
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                                       .biWidth = width,
                                       .biHeight = -height,
                                       .biPlanes = 1,
                                       .biBitCount = 32,
                                       .biCompression = BI_RGB}};
    void *pixels = NULL;
    if (width > 0 && height > 0 && (int64_t)width * height <= CANVAS_MAX_PIXELS)
        canvas->bitmap = CreateDIBSection(NULL, &format, DIB_RGB_COLORS, &pixels, NULL, 0);
    if (canvas->bitmap)
        canvas->dc = CreateCompatibleDC(NULL);
    if (!canvas->dc) {
        canvas_free(canvas);
        return error_set(error, ERR_CAPTURE_UNAVAILABLE, "Cannot make an image of %dx%d pixels.", width, height);
    }
    SelectObject(canvas->dc, canvas->bitmap);
    canvas->image = (struct image){.width = width, .height = height, .pixels = pixels};
    return true;
}

void canvas_free(struct canvas *canvas)
{
    if (canvas->dc)
        DeleteDC(canvas->dc);
    if (canvas->bitmap)
        DeleteObject(canvas->bitmap);
    *canvas = (struct canvas){0};
}
