/* Still-image encoding. JPEG is left to the Windows Imaging Component. */
#pragma once

#include "common/base/error.h"
#include "service/capture/image.h"

enum {
    CODEC_JPEG_QUALITY = 85
};

enum codec_format {
    CODEC_PNG,
    CODEC_PNG_PLAIN, /* RGBA with unfiltered rows, which is all that some hosts of the helper decode */
    CODEC_JPEG
};

bool codec_encode(const struct image *image, enum codec_format format, struct buffer *out, struct error *error);
