/* PNG files, compressed by libdeflate, which is faster than the Windows Imaging Component. */
#pragma once

#include "common/base/buffer.h"
#include "service/capture/image.h"

/* Appends the file. The pixels are opaque, and the rows unfiltered: flat colour and text compress well as they are. */
void png_encode(const struct image *image, bool with_alpha, struct buffer *out);
