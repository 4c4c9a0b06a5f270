#include "service/capture/image.h"

#include "common/base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    WHOLE_WEIGHT = 1 << 12,
    LANE_BITS = 21
};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static size_t pixel_count(const struct image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static uint32_t *pixel_at(const struct image *image, int x, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width + x;
}

struct image image_new(int width, int height)
{
    struct image image = {.width = width, .height = height};
    image.pixels = memory_new(pixel_count(&image), sizeof *image.pixels);
    return image;
}

void image_set_size(struct image *image, int width, int height)
{
    if (image->width != width || image->height != height) {
        image_free(image);
        *image = image_new(width, height);
    }
}

void image_free(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}

void image_swap(struct image *a, struct image *b)
{
    struct image held = *a;
    *a = *b;
    *b = held;
}

size_t image_bytes(const struct image *image)
{
    return pixel_count(image) * sizeof *image->pixels;
}

struct box image_box(const struct image *image)
{
    return (struct box){0, 0, image->width, image->height};
}

void image_fill(struct image *image, struct box box, uint32_t colour)
{
    box = box_intersect(box, image_box(image));
    for (int y = 0; y < box.height; y++) {
        uint32_t *row = pixel_at(image, box.x, box.y + y);
        for (int x = 0; x < box.width; x++)
            row[x] = colour;
    }
}

void image_paste(struct image *image, int x, int y, const struct image *source)
{
    struct box box = box_intersect((struct box){x, y, source->width, source->height}, image_box(image));
    for (int row = box.y; row < box.y + box.height; row++)
        memcpy(pixel_at(image, box.x, row), pixel_at(source, box.x - x, row - y), (size_t)box.width * sizeof(uint32_t));
}

static uint32_t blend(uint32_t below, uint32_t above)
{
    uint32_t through = 255 - (above >> 24), result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (above >> shift & 255) + ((below >> shift & 255) * through + 127) / 255;
        result |= (sum < 255 ? sum : 255) << shift;
    }
    return result;
}

void image_blend(struct image *image, int x, int y, const struct image *premultiplied)
{
    struct box box = box_intersect((struct box){x, y, premultiplied->width, premultiplied->height}, image_box(image));
    for (int row = box.y; row < box.y + box.height; row++) {
        uint32_t *below = pixel_at(image, box.x, row);
        const uint32_t *above = pixel_at(premultiplied, box.x - x, row - y);
        for (int i = 0; i < box.width; i++)
            below[i] = above[i] >> 24 == 255 ? above[i] : blend(below[i], above[i]);
    }
}

struct image image_crop(const struct image *image, struct box box)
{
    struct image cropped = image_new(box.width, box.height);
    image_paste(&cropped, -box.x, -box.y, image);
    return cropped;
}

bool image_equal(const struct image *a, const struct image *b)
{
    return a->width == b->width && a->height == b->height && memcmp(a->pixels, b->pixels, image_bytes(a)) == 0;
}

static bool has_bits(const struct image *image, uint32_t mask)
{
    for (size_t i = 0, count = pixel_count(image); i < count; i++)
        if (image->pixels[i] & mask)
            return true;
    return false;
}

bool image_is_black(const struct image *image)
{
    return !has_bits(image, 0x00ffffff);
}

bool image_is_clear(const struct image *image)
{
    return !has_bits(image, 0xffffffff);
}

/* The coefficients are in 1/65536. */
static uint8_t luma(uint32_t pixel)
{
    return (uint8_t)((11966 * (pixel >> 16 & 255) + 40254 * (pixel >> 8 & 255) + 4064 * (pixel & 255) + 0x108000) >>
                     16);
}

void image_to_yuy2(const struct image *image, uint8_t *yuy2)
{
    for (const uint32_t *pair = image->pixels, *end = pair + pixel_count(image); pair < end; pair += 2, yuy2 += 4) {
        /* Red and blue are far enough apart to be summed in one word. */
        uint32_t left = pair[0], right = pair[1], outer = (left & 0xff00ff) + (right & 0xff00ff);
        int red = (int)(outer >> 16), blue = (int)(outer & 0xffff);
        int green = (int)(((left & 0xff00) + (right & 0xff00)) >> 8);
        yuy2[0] = luma(left);
        yuy2[1] = (uint8_t)((28784 * blue - 6596 * red - 22188 * green + 0x1010000) >> 17);
        yuy2[2] = luma(right);
        yuy2[3] = (uint8_t)((28784 * red - 26145 * green - 2639 * blue + 0x1010000) >> 17);
    }
}

/* Where source pixel `index` of `from` falls among `to`: `first` takes `share` of it, and the next one `rest`. */
struct split {
    int first;
    uint32_t share, rest; /* what one destination pixel takes adds up to WHOLE_WEIGHT */
};

static struct split split_pixel(int index, int from, int to)
{
    int64_t start = (int64_t)index * to * WHOLE_WEIGHT / from, end = (int64_t)(index + 1) * to * WHOLE_WEIGHT / from;
    int64_t first = start / WHOLE_WEIGHT, border = (first + 1) * WHOLE_WEIGHT;
    int64_t rest = end > border ? end - border : 0;
    return (struct split){.first = (int)first, .share = (uint32_t)(end - start - rest), .rest = (uint32_t)rest};
}

/* The three channels, far enough apart to be weighted with one multiplication. */
static uint64_t spread(uint32_t pixel)
{
    return (pixel & 255) | (uint64_t)(pixel >> 8 & 255) << LANE_BITS | (uint64_t)(pixel >> 16 & 255) << 2 * LANE_BITS;
}

static uint32_t gather(uint64_t sum)
{
    sum = (sum + spread(0x010101) * (WHOLE_WEIGHT / 2)) / WHOLE_WEIGHT;
    return (uint32_t)((sum & 255) | (sum >> LANE_BITS & 255) << 8 | (sum >> 2 * LANE_BITS & 255) << 16);
}

void image_shrink(const struct image *image, struct image *shrunk)
{
    size_t width = (size_t)shrunk->width;
    struct split *columns = memory_new((size_t)image->width, sizeof *columns);
    uint64_t *row = memory_new(width + 1, sizeof *row), *sums = memory_new(width, sizeof *sums);
    for (int x = 0; x < image->width; x++)
        columns[x] = split_pixel(x, image->width, shrunk->width);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *pixels = pixel_at(image, 0, y);
        for (int x = 0; x < image->width; x++) {
            row[columns[x].first] += spread(pixels[x]) * columns[x].share;
            row[columns[x].first + 1] += spread(pixels[x]) * columns[x].rest;
        }
        struct split down = split_pixel(y, image->height, shrunk->height);
        bool completes_row = split_pixel(y + 1, image->height, shrunk->height).first > down.first;
        uint32_t *result = pixel_at(shrunk, 0, down.first);
        for (size_t x = 0; x < width; x++) {
            uint64_t average = spread(gather(row[x]));
            row[x] = 0;
            sums[x] += average * down.share;
            if (completes_row) {
                result[x] = gather(sums[x]);
                sums[x] = average * down.rest;
            }
        }
    }
    free(sums);
    free(row);
    free(columns);
}

static int overlap(int start, int a_start, int a_length, int b_start, int b_length)
{
    int64_t a_end = (int64_t)a_start + a_length, b_end = (int64_t)b_start + b_length;
    int64_t length = (a_end < b_end ? a_end : b_end) - start;
    return length > 0 ? (int)length : 0;
}

struct box box_intersect(struct box a, struct box b)
{
    struct box both = {larger(a.x, b.x), larger(a.y, b.y)};
    both.width = overlap(both.x, a.x, a.width, b.x, b.width);
    both.height = overlap(both.y, a.y, a.height, b.y, b.height);
    return both.width && both.height ? both : (struct box){0};
}

static int scaled_side(int side, int numerator, int denominator)
{
    return larger(1, (int)(((int64_t)side * numerator + denominator / 2) / denominator));
}

struct box box_fit(int width, int height, int room_width, int room_height)
{
    struct box box = {0, 0, smaller(width, room_width), smaller(height, room_height)};
    if ((int64_t)box.width * height < (int64_t)box.height * width)
        box.height = scaled_side(height, box.width, width);
    else
        box.width = scaled_side(width, box.height, height);
    box.x = (room_width - box.width) / 2;
    box.y = (room_height - box.height) / 2;
    return box;
}

static int video_side(int side, int limit)
{
    enum {
        SMALLEST = 64 /* Windows' encoder refuses tiny frames */
    };
    return larger(SMALLEST, smaller(side + side % 2, limit));
}

struct box box_for_video(int width, int height, int max_edge)
{
    int limit = max_edge ? max_edge - max_edge % 2 : INT_MAX;
    struct box content = box_fit(width, height, limit, limit);
    return (struct box){0, 0, video_side(content.width, limit), video_side(content.height, limit)};
}

/* ITU-T H.264, table A-1, in blocks of 16 by 16. Windows' decoder also stops at 4,096 pixels a side. */
static bool fits_video_level(struct box frame, int fps)
{
    enum {
        MAX_BLOCKS = 36864,
        MAX_BLOCKS_A_SECOND = 2073600
    };
    int64_t blocks = (int64_t)((frame.width + 15) / 16) * ((frame.height + 15) / 16);
    return blocks <= MAX_BLOCKS && blocks * fps <= MAX_BLOCKS_A_SECOND;
}

int box_longest_video_edge(int width, int height, int fps)
{
    int edge = smaller(larger(width, height), 4096);
    while (!fits_video_level(box_for_video(width, height, edge), fps))
        edge -= 2;
    return edge;
}
