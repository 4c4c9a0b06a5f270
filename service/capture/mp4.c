/* The boxes are those of ISO/IEC 14496-12, and avcC is from 14496-15. */
#include "service/capture/mp4.h"

#include "service/capture/big_endian.h"

#include <string.h>

enum {
    UNITS_PER_FRAME = 100,
    TRACK = 1,
    FRAGMENTS_PER_SECOND = 2,
    SEEK_POINT_SIZE = 19,

    NAL_SLICE = 1,
    NAL_KEY_SLICE = 5,
    NAL_SEQUENCE_SET = 7,
    NAL_PICTURE_SET = 8,
    NAL_DELIMITER = 9,

    SAMPLE_IS_KEY = 0x02000000,
    SAMPLE_DEPENDS = 0x01010000,
    TRACK_ENABLED_IN_MOVIE = 3,
    DATA_IN_THIS_FILE = 1,
    OFFSETS_FROM_FRAGMENT = 0x020000,
    RUN_HAS_OFFSET_DURATIONS_SIZES_FLAGS_DELAYS = 0x000f01,
    VERSION_SIGNED_DELAYS = 0x01000000,
    VERSION_64_BIT = 0x01000000,
    FIXED_ONE = 0x10000,
    LANGUAGE_UNDETERMINED = 0x55c4,
    COLOUR_BT709 = 1
};

static void put_zeros(struct buffer *out, size_t count)
{
    buffer_repeat(out, 0, count);
}

static size_t begin(struct buffer *out, const char *type)
{
    put(out, 0, 4);
    buffer_add(out, type);
    return out->size - 8;
}

static size_t begin_full(struct buffer *out, const char *type, uint32_t version_and_flags)
{
    size_t start = begin(out, type);
    put(out, version_and_flags, 4);
    return start;
}

static void end(struct buffer *out, size_t start)
{
    set_number(out->data + start, out->size - start, 4);
}

static void put_empty_box(struct buffer *out, const char *type, uint32_t flags, size_t zeros)
{
    size_t box = begin_full(out, type, flags);
    put_zeros(out, zeros);
    end(out, box);
}

static void put_identity_matrix(struct buffer *out)
{
    for (int i = 0; i < 9; i++)
        put(out, i == 8 ? 0x40000000 : i % 4 ? 0 : FIXED_ONE, 4);
}

/* Creation time, modification time, time scale, and the duration of what is not in fragments. */
static void put_times(struct buffer *out, const struct mp4 *mp4)
{
    put_zeros(out, 8);
    put(out, (uint64_t)mp4->fps * UNITS_PER_FRAME, 4);
    put_zeros(out, 4);
}

static void put_parameter_set(struct buffer *out, const struct buffer *set)
{
    put(out, set->size, 2);
    buffer_append(out, set->data, set->size);
}

static void put_sample_description(struct buffer *out, const struct mp4 *mp4)
{
    size_t descriptions = begin_full(out, "stsd", 0);
    put(out, 1, 4);
    size_t entry = begin(out, "avc1");
    put(out, 1, 8); /* the data reference */
    put_zeros(out, 16);
    put(out, (uint64_t)mp4->width, 2);
    put(out, (uint64_t)mp4->height, 2);
    put(out, 72 * FIXED_ONE, 4); /* dots an inch, each way */
    put(out, 72 * FIXED_ONE, 4);
    put(out, 1, 6); /* frames a sample */
    put_zeros(out, 32);
    put(out, 24, 2); /* depth */
    put(out, 0xffff, 2);

    size_t box = begin(out, "avcC");
    put(out, 1, 1);
    buffer_append(out, mp4->sequence_set.data + 1, 3); /* profile, constraints and level */
    put(out, 0xffe1, 2);                               /* four-byte lengths, and one SPS */
    put_parameter_set(out, &mp4->sequence_set);
    put(out, 1, 1);
    put_parameter_set(out, &mp4->picture_set);
    end(out, box);

    box = begin(out, "colr");
    buffer_add(out, "nclx");
    for (int i = 0; i < 3; i++)
        put(out, COLOUR_BT709, 2); /* primaries, transfer and matrix */
    put(out, 0, 1);                /* limited range */
    end(out, box);
    end(out, entry);
    end(out, descriptions);
}

static void put_media(struct buffer *out, const struct mp4 *mp4)
{
    size_t media = begin(out, "mdia"), box = begin_full(out, "mdhd", 0);
    put_times(out, mp4);
    put(out, LANGUAGE_UNDETERMINED, 2);
    put_zeros(out, 2);
    end(out, box);
    box = begin_full(out, "hdlr", 0);
    put_zeros(out, 4);
    buffer_add(out, "vide");
    put_zeros(out, 13);
    end(out, box);

    size_t information = begin(out, "minf");
    put_empty_box(out, "vmhd", 1, 8);
    size_t data = begin(out, "dinf");
    box = begin_full(out, "dref", 0);
    put(out, 1, 4);
    put_empty_box(out, "url ", DATA_IN_THIS_FILE, 0);
    end(out, box);
    end(out, data);
    box = begin(out, "stbl");
    put_sample_description(out, mp4);
    put_empty_box(out, "stts", 0, 4);
    put_empty_box(out, "stsc", 0, 4);
    put_empty_box(out, "stsz", 0, 8);
    put_empty_box(out, "stco", 0, 4);
    end(out, box);
    end(out, information);
    end(out, media);
}

static void put_header(struct buffer *out, const struct mp4 *mp4, int64_t duration)
{
    size_t box = begin(out, "ftyp");
    buffer_add(out, "mp42");
    put_zeros(out, 4);
    buffer_add(out, "mp42iso6");
    end(out, box);

    size_t movie = begin(out, "moov");
    box = begin_full(out, "mvhd", 0);
    put_times(out, mp4);
    put(out, FIXED_ONE, 4); /* rate */
    put(out, 0x100, 2);     /* volume */
    put_zeros(out, 10);
    put_identity_matrix(out);
    put_zeros(out, 24);
    put(out, TRACK + 1, 4);
    end(out, box);

    size_t track = begin(out, "trak");
    box = begin_full(out, "tkhd", TRACK_ENABLED_IN_MOVIE);
    put_zeros(out, 8);
    put(out, TRACK, 4);
    put_zeros(out, 24);
    put_identity_matrix(out);
    put(out, (uint64_t)mp4->width * FIXED_ONE, 4);
    put(out, (uint64_t)mp4->height * FIXED_ONE, 4);
    end(out, box);
    put_media(out, mp4);
    end(out, track);

    size_t extends = begin(out, "mvex");
    /* Padding keeps the place of the duration until that is known. */
    box = begin_full(out, duration ? "mehd" : "free", VERSION_64_BIT);
    put(out, (uint64_t)duration * UNITS_PER_FRAME, 8);
    end(out, box);
    box = begin_full(out, "trex", 0);
    put(out, TRACK, 4);
    put(out, 1, 4); /* the sample description */
    put_zeros(out, 12);
    end(out, box);
    end(out, extends);
    end(out, movie);
}

static void put_fragment(struct buffer *out, struct mp4 *mp4)
{
    size_t start = out->size;
    uint64_t time = (uint64_t)mp4->fragment_time * UNITS_PER_FRAME;
    if (!mp4->fragments)
        put_header(out, mp4, 0);
    if (mp4->starts_with_key) {
        put(&mp4->seek_points, time, 8);
        put(&mp4->seek_points, mp4->file_size + out->size - start, 8);
        put(&mp4->seek_points, 0x010101, 3); /* the first sample of its first run */
    }

    size_t fragment = begin(out, "moof"), box = begin_full(out, "mfhd", 0);
    put(out, ++mp4->fragments, 4);
    end(out, box);
    size_t track = begin(out, "traf");
    box = begin_full(out, "tfhd", OFFSETS_FROM_FRAGMENT);
    put(out, TRACK, 4);
    end(out, box);
    box = begin_full(out, "tfdt", VERSION_64_BIT);
    put(out, time, 8);
    end(out, box);
    box = begin_full(out, "trun", VERSION_SIGNED_DELAYS | RUN_HAS_OFFSET_DURATIONS_SIZES_FLAGS_DELAYS);
    put(out, mp4->pending, 4);
    put(out, out->size + 4 + mp4->entries.size + 8 - fragment, 4); /* past this field, the entries and mdat's head */
    buffer_append(out, mp4->entries.data, mp4->entries.size);
    end(out, box);
    end(out, track);
    end(out, fragment);
    box = begin(out, "mdat");
    buffer_append(out, mp4->data.data, mp4->data.size);
    end(out, box);

    mp4->file_size += out->size - start;
    mp4->frames += mp4->pending;
    mp4->pending = 0;
    buffer_clear(&mp4->entries);
    buffer_clear(&mp4->data);
}

/* A frame's duration is known only when its successor comes. */
static void close_last_frame(struct mp4 *mp4, int64_t time)
{
    put(&mp4->entries, (uint64_t)(time - mp4->last_time) * UNITS_PER_FRAME, 4);
    put(&mp4->entries, mp4->last_size, 4);
    put(&mp4->entries, mp4->last_is_key ? SAMPLE_IS_KEY : SAMPLE_DEPENDS, 4);
    put(&mp4->entries, (uint64_t)(mp4->last_delay * UNITS_PER_FRAME), 4);
}

static const uint8_t *find_start_code(const uint8_t *at, const uint8_t *stop)
{
    for (; stop - at >= 3; at++)
        if (at[0] == 0 && at[1] == 0 && at[2] == 1)
            return at;
    return stop;
}

/* Parameter sets go to the header, and every other unit into `sample` behind its length. Returns the types seen. */
static uint32_t split_units(struct mp4 *mp4, const uint8_t *coded, const uint8_t *stop, struct buffer *sample)
{
    uint32_t types = 0;
    for (const uint8_t *code = find_start_code(coded, stop); code < stop;) {
        const uint8_t *unit = code + 3;
        code = find_start_code(unit, stop);
        size_t size = (size_t)(code - unit);
        while (size && !unit[size - 1])
            size--;
        int type = size ? unit[0] & 31 : NAL_DELIMITER;
        struct buffer *set = type == NAL_SEQUENCE_SET  ? &mp4->sequence_set
                             : type == NAL_PICTURE_SET ? &mp4->picture_set
                                                       : NULL;
        types |= 1u << type;
        if (set && !set->size)
            buffer_append(set, unit, size);
        /* A set that differs from the header's has to travel with its frame. */
        if (type == NAL_DELIMITER || (set && set->size == size && memcmp(set->data, unit, size) == 0))
            continue;
        put(sample, size, 4);
        buffer_append(sample, unit, size);
    }
    return types;
}

bool mp4_add(struct mp4 *mp4, const uint8_t *coded, size_t size, struct mp4_time times, struct buffer *out,
             struct error *error)
{
    int64_t time = times.decoded;
    struct buffer sample = {0};
    uint32_t types = split_units(mp4, coded, coded + size, &sample);
    bool is_key = types & 1u << NAL_KEY_SLICE, is_frame = is_key || (types & 1u << NAL_SLICE), valid = true;
    if (is_frame && !mp4->pending && (!is_key || mp4->sequence_set.size < 4 || !mp4->picture_set.size))
        valid = error_set(error, ERR_ENCODER_UNAVAILABLE, "The H.264 encoder did not begin with a complete key frame.");
    if (is_frame && mp4->pending && time <= mp4->last_time)
        valid = error_set(error, ERR_ENCODER_UNAVAILABLE, "The H.264 encoder gave frames out of order.");
    if (is_frame && valid) {
        if (mp4->pending) {
            close_last_frame(mp4, time);
            /* The first goes out at once, so that even the shortest interrupted recording shows something. */
            if (is_key || !mp4->fragments || (time - mp4->fragment_time) * FRAGMENTS_PER_SECOND >= mp4->fps)
                put_fragment(out, mp4);
        }
        if (!mp4->pending++) {
            mp4->fragment_time = time;
            mp4->starts_with_key = is_key;
        }
        buffer_append(&mp4->data, sample.data, sample.size);
        mp4->last_time = time;
        mp4->last_delay = times.shown - time;
        mp4->last_size = (uint32_t)sample.size;
        mp4->last_is_key = is_key;
    }
    buffer_free(&sample);
    return valid;
}

void mp4_finish(struct mp4 *mp4, int64_t end_time, struct buffer *out, struct buffer *header)
{
    if (!mp4->pending)
        return;
    if (end_time <= mp4->last_time)
        end_time = mp4->last_time + 1;
    close_last_frame(mp4, end_time);
    put_fragment(out, mp4);

    size_t index = begin(out, "mfra"), box = begin_full(out, "tfra", VERSION_64_BIT);
    put(out, TRACK, 4);
    put_zeros(out, 4);
    put(out, mp4->seek_points.size / SEEK_POINT_SIZE, 4);
    buffer_append(out, mp4->seek_points.data, mp4->seek_points.size);
    end(out, box);
    box = begin_full(out, "mfro", 0);
    put(out, out->size + 4 - index, 4);
    end(out, box);
    end(out, index);
    put_header(header, mp4, end_time);
}

void mp4_free(struct mp4 *mp4)
{
    buffer_free(&mp4->sequence_set);
    buffer_free(&mp4->picture_set);
    buffer_free(&mp4->entries);
    buffer_free(&mp4->data);
    buffer_free(&mp4->seek_points);
}
