/* Pixels in memory, and arithmetic on them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0xAARRGGBB, top row first, no padding. Only image_blend() and image_is_clear() look at alpha. */
struct image {
    int width, height;
    uint32_t *pixels;
};

struct box {
    int x, y, width, height;
};

/* Black. */
struct image image_new(int width, int height);

/* Keeps the memory if the size is the same. The content is undefined. */
void image_set_size(struct image *image, int width, int height);
void image_free(struct image *image);
void image_swap(struct image *a, struct image *b);
size_t image_bytes(const struct image *image);
struct box image_box(const struct image *image);

/* These clip to the image. */
void image_fill(struct image *image, struct box box, uint32_t colour);
void image_paste(struct image *image, int x, int y, const struct image *source);
void image_blend(struct image *image, int x, int y, const struct image *premultiplied);

/* What lies outside `image` comes out black. */
struct image image_crop(const struct image *image, struct box box);

bool image_equal(const struct image *a, const struct image *b);
bool image_is_black(const struct image *image);
bool image_is_clear(const struct image *image);

/* BT.709 with limited range, two bytes a pixel. The width must be even. */
void image_to_yuy2(const struct image *image, uint8_t *yuy2);

/*
 * Fills `shrunk`, which has its size already and no side longer than `image`'s. Every pixel counts by its area, so
 * thin strokes fade. Wine's WIC scaler drops them, whatever mode is asked for, and leaves text unreadable.
 */
void image_shrink(const struct image *image, struct image *shrunk);

/* Its width is 0 if they do not overlap. */
struct box box_intersect(struct box a, struct box b);

/* Shrinks `width` by `height` to fit, never enlarges it, and centres it. */
struct box box_fit(int width, int height, int room_width, int room_height);

/* The frame of a video of such content: even sides, none over `max_edge` (0 for no limit) and none under 64. */
struct box box_for_video(int width, int height, int max_edge);

/* The longest side that such a frame may keep within H.264's level 5.2, the highest that Windows plays. */
int box_longest_video_edge(int width, int height, int fps);
