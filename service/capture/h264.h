/* Media Foundation's H.264 encoder transform. Times count frame intervals from the start. */
#pragma once

#include "service/capture/image.h"
#include "service/capture/mp4.h"

struct h264;

/* Takes one coded frame in Annex B form. */
typedef bool h264_sink(void *context, const uint8_t *coded, size_t size, struct mp4_time time, struct error *error);

/* Both sides must be even. If it is the size or the rate that the encoder refuses, error->native is set. */
struct h264 *h264_open(int width, int height, int fps, h264_sink *sink, void *context, struct error *error);

/* A NULL `image` repeats the last one. */
bool h264_encode(struct h264 *encoder, const struct image *image, int64_t time, struct error *error);

/* Passes on the frames that the encoder still holds. */
bool h264_drain(struct h264 *encoder, struct error *error);
void h264_close(struct h264 *encoder);
