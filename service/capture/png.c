/* The chunks are those of the PNG specification (ISO/IEC 15948). */
#include "service/capture/png.h"

#include "common/base/memory.h"
#include "service/capture/big_endian.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPRESSION_LEVEL = 6,
    CHUNK_HEAD_SIZE = 8,
    COLOUR_RGB = 2,
    COLOUR_RGBA = 6,
    FILTER_NONE = 0
};

static size_t begin_chunk(struct buffer *out, const char *type)
{
    put(out, 0, 4);
    buffer_add(out, type);
    return out->size - CHUNK_HEAD_SIZE;
}

/* The length leaves out the chunk's type, and the checksum takes it in. */
static void end_chunk(struct buffer *out, size_t start)
{
    set_number(out->data + start, out->size - start - CHUNK_HEAD_SIZE, 4);
    put(out, libdeflate_crc32(0, out->data + start + 4, out->size - start - 4), 4);
}

static uint8_t *make_rows(const struct image *image, size_t pixel_size, size_t *size)
{
    *size = ((size_t)image->width * pixel_size + 1) * (size_t)image->height;
    uint8_t *rows = memory_resize(NULL, *size + 1, 1), *at = rows;
    const uint32_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        *at++ = FILTER_NONE;
        /* Red goes into the lowest byte. With three bytes a pixel, the next one overwrites the alpha. */
        for (int x = 0; x < image->width; x++, pixel++, at += pixel_size) {
            uint32_t rgba = 0xff000000 | *pixel << 16 | (*pixel & 0xff00) | (*pixel >> 16 & 0xff);
            memcpy(at, &rgba, sizeof rgba);
        }
    }
    return rows;
}

static void put_pixels(struct buffer *out, const struct image *image, size_t pixel_size)
{
    size_t size;
    uint8_t *rows = make_rows(image, pixel_size, &size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    /* Only a lack of memory makes it fail, which ends the process here as it does anywhere. */
    if (!compressor)
        abort();
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    buffer_commit(out, libdeflate_zlib_compress(compressor, rows, size, buffer_reserve(out, room), room));
    libdeflate_free_compressor(compressor);
    free(rows);
}

void png_encode(const struct image *image, bool with_alpha, struct buffer *out)
{
    /* Bits a channel, the kind of colour, and the only methods of compression and filtering, without interlacing. */
    const uint8_t layout[] = {8, with_alpha ? COLOUR_RGBA : COLOUR_RGB, 0, 0, 0};
    buffer_add(out, "\x89PNG\r\n\x1a\n");
    size_t chunk = begin_chunk(out, "IHDR");
    put(out, (uint32_t)image->width, 4);
    put(out, (uint32_t)image->height, 4);
    buffer_append(out, layout, sizeof layout);
    end_chunk(out, chunk);

    chunk = begin_chunk(out, "IDAT");
    put_pixels(out, image, with_alpha ? 4 : 3);
    end_chunk(out, chunk);
    end_chunk(out, begin_chunk(out, "IEND"));
}
