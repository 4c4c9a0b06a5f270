/* Fragmented MP4 around one H.264 track. A file cut after any fragment plays up to there. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

/* The two differ where the encoder reorders frames. */
struct mp4_time {
    int64_t decoded, shown;
};

/* Set the first three and zero the rest. Times count frame intervals from the start. */
struct mp4 {
    int width, height, fps;

    struct buffer sequence_set, picture_set; /* the SPS and the PPS */
    struct buffer entries, data;             /* of the fragment being gathered */
    struct buffer seek_points;
    int64_t fragment_time, last_time, last_delay;
    uint32_t fragments, pending, last_size;
    bool starts_with_key, last_is_key;
    uint64_t file_size;
    int64_t frames; /* in the fragments given out so far */
};

/*
 * Takes one coded frame in Annex B form, which lasts until the next one is decoded. Appends to `out` any fragment
 * that this completes, the first with the file's header.
 */
bool mp4_add(struct mp4 *mp4, const uint8_t *coded, size_t size, struct mp4_time times, struct buffer *out,
             struct error *error);

/* Appends the rest of the file, and gives a `header` with the duration, to be written over the first one. */
void mp4_finish(struct mp4 *mp4, int64_t end_time, struct buffer *out, struct buffer *header);
void mp4_free(struct mp4 *mp4);
