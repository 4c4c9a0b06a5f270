/* What is drawn onto captures: the composite of several windows, and numbered boxes. */
#pragma once

#include "common/base/error.h"
#include "service/capture/image.h"

struct panel {
    const struct image *image;
    const char *caption;
    int x, y; /* where drawing_composite() put the image */
};

/* Left to right, each under its caption. */
bool drawing_composite(struct panel *panels, size_t count, struct image *composite, struct error *error);

/* Outlines each box, and numbers them from 1. */
bool drawing_annotate(struct image *image, const struct box *boxes, size_t count, struct error *error);
