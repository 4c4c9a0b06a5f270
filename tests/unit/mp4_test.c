/* The writer's own rules. tests/video/ has ffprobe judge whole files. */
#include "service/capture/mp4.h"
#include "tests/unit/testing.h"

#include <string.h>

static const uint8_t key[] = {0, 0, 0, 1, 0x09, 0x10, 0, 0, 0, 1, 0x67, 66, 0, 30,
                              7, 0, 0, 1, 0x68, 8,    0, 0, 0, 1, 0x65, 1,  2};
static const uint8_t delta[] = {0, 0, 1, 0x41, 3, 0};

static uint32_t number_at(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* The content of the next box of this type, at any depth. */
static const char *find(const struct buffer *file, const char *from, const char *type)
{
    for (const char *at = from ? from : file->data; at + 4 <= file->data + file->size; at++)
        if (memcmp(at, type, 4) == 0)
            return at + 4;
    return NULL;
}

static void assert_whole_boxes(const struct buffer *file)
{
    size_t at = 0;
    while (at < file->size)
        at += number_at(file->data + at);
    assert_int_equal(at, file->size);
}

static struct mp4_time in_order(int64_t time)
{
    return (struct mp4_time){time, time};
}

TEST(skipped_ticks_lengthen_a_frame_and_every_piece_is_whole)
{
    struct mp4 mp4 = {64, 64, 10};
    struct buffer file = {0}, header = {0};
    struct error error;
    static const int times[] = {0, 1, 2, 5, 6, 7, 20, 21};
    for (size_t i = 0; i < 8; i++) {
        bool is_key = i % 5 == 0;
        assert_true(
            mp4_add(&mp4, is_key ? key : delta, is_key ? sizeof key : sizeof delta, in_order(times[i]), &file, &error));
        assert_whole_boxes(&file);
        assert_int_equal(file.size > 0, i > 0);
    }
    mp4_finish(&mp4, 30, &file, &header);
    assert_whole_boxes(&file);
    assert_int_equal(mp4.frames, 8);

    size_t frame = 0;
    uint32_t time = 0;
    for (const char *run = NULL; (run = find(&file, run, "trun")) != NULL;) {
        assert_int_equal(number_at(run - 12), time); /* the end of tfdt */
        for (size_t i = 0; i < number_at(run + 4); i++, frame++) {
            assert_int_equal(time, times[frame] * 100);
            time += number_at(run + 12 + 16 * i);
        }
    }
    assert_int_equal(frame, 8);
    assert_int_equal(time, 3000);

    assert_int_equal(header.size, find(&file, NULL, "moof") - 8 - file.data);
    assert_int_equal(number_at(find(&header, NULL, "mehd") + 8), 3000);
    assert_memory_equal(find(&file, NULL, "mdat") - 8, "\0\0\0\x0fmdat\0\0\0\3\x65\1\2", 15);
    const char *index = find(&file, NULL, "tfra");
    assert_int_equal(number_at(index + 12), 2);
    assert_memory_equal(file.data + number_at(index + 16 + 19 + 12) + 4, "moof", 4);
    buffer_free(&file);
    buffer_free(&header);
    mp4_free(&mp4);
}

TEST(a_stream_that_would_not_play_is_refused)
{
    struct mp4 mp4 = {64, 64, 10};
    struct buffer file = {0};
    struct error error;
    assert_false(mp4_add(&mp4, delta, sizeof delta, in_order(0), &file, &error));
    assert_false(mp4_add(&mp4, key + 20, sizeof key - 20, in_order(0), &file, &error));
    assert_true(mp4_add(&mp4, key, sizeof key, in_order(3), &file, &error));
    assert_false(mp4_add(&mp4, delta, sizeof delta, in_order(2), &file, &error));
    assert_int_equal(error.code, ERR_ENCODER_UNAVAILABLE);
    assert_int_equal(file.size, 0);
    mp4_free(&mp4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipped_ticks_lengthen_a_frame_and_every_piece_is_whole),
        cmocka_unit_test(a_stream_that_would_not_play_is_refused),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
