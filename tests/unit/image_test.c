#include "service/capture/hdr.h"
#include "service/capture/image.h"
#include "tests/unit/testing.h"

#define assert_box(actual, ...)                                                                                        \
    do {                                                                                                               \
        struct box got = actual, wanted = {__VA_ARGS__};                                                               \
        assert_memory_equal(&got, &wanted, sizeof got);                                                                \
    } while (0)

TEST(a_crop_is_the_source_where_they_overlap_and_black_elsewhere)
{
    uint64_t seed = 1;
    struct image image = image_new(7, 5);
    for (uint32_t i = 0; i < 35; i++)
        image.pixels[i] = i + 1;
    for (int round = 0; round < 2000; round++) {
        struct box box = {(int)random_below(&seed, 24) - 12, (int)random_below(&seed, 24) - 12,
                          1 + (int)random_below(&seed, 12), 1 + (int)random_below(&seed, 12)};
        struct image crop = image_crop(&image, box);
        for (int i = 0; i < box.width * box.height; i++) {
            int x = box.x + i % box.width, y = box.y + i / box.width;
            assert_int_equal(crop.pixels[i], x >= 0 && x < 7 && y >= 0 && y < 5 ? y * 7 + x + 1 : 0);
        }
        image_free(&crop);
    }
    image_free(&image);
}

TEST(absurd_bounds_do_not_overflow)
{
    assert_box(box_intersect((struct box){5, 5, INT32_MAX, INT32_MAX}, (struct box){0, 0, 10, 10}), 5, 5, 5, 5);
    assert_box(box_intersect((struct box){INT32_MIN, 0, -4, 5}, (struct box){0, 0, 10, 10}), 0);
}

TEST(opaque_black_is_black_but_not_clear)
{
    struct image image = image_new(3, 3);
    assert_true(image_is_clear(&image));
    image.pixels[8] = 0xff000000;
    assert_true(image_is_black(&image) && !image_is_clear(&image));
    image.pixels[8] = 1;
    assert_false(image_is_black(&image));
    image_free(&image);
}

TEST(blending_lets_through_what_alpha_leaves)
{
    uint32_t below[] = {0xffffff, 0xffffff, 0xffffff}, above[] = {0xff112233, 0, 0x80800000, 0xff010203};
    image_blend(&(struct image){3, 1, below}, -1, 0, &(struct image){4, 1, above});
    assert_int_equal(below[0], 0xffffff);
    assert_int_equal(below[1], 0xff7f7f);
    assert_int_equal(below[2], 0xff010203);
}

TEST(colours_convert_as_bt709_tabulates_them)
{
    static const uint32_t cases[][4] = {{0x000000, 16, 128, 128},
                                        {0xffffff, 235, 128, 128},
                                        {0xff0000, 63, 102, 240},
                                        {0x00ff00, 173, 42, 26},
                                        {0x0000ff, 32, 240, 118}};
    for (size_t i = 0; i < 5; i++) {
        uint32_t pixels[] = {cases[i][0], cases[i][0] | 0xff000000};
        uint8_t yuy2[4],
            wanted[] = {(uint8_t)cases[i][1], (uint8_t)cases[i][2], (uint8_t)cases[i][1], (uint8_t)cases[i][3]};
        image_to_yuy2(&(struct image){2, 1, pixels}, yuy2);
        assert_memory_equal(yuy2, wanted, 4);
    }
}

TEST(shrinking_keeps_flat_colour_exact_and_loses_no_stroke)
{
    uint64_t seed = 2;
    for (int round = 0; round < 500; round++) {
        struct image image = image_new(1 + (int)random_below(&seed, 40), 1 + (int)random_below(&seed, 40));
        struct image shrunk = image_new(1 + (int)random_below(&seed, (uint32_t)image.width),
                                        1 + (int)random_below(&seed, (uint32_t)image.height));
        image_fill(&image, image_box(&image), 0xffff0181);
        image_shrink(&image, &shrunk);
        for (int i = 0; i < shrunk.width * shrunk.height; i++)
            assert_int_equal(shrunk.pixels[i], 0xff0181);
        image_free(&image);
        image_free(&shrunk);
    }
    uint32_t stroke[] = {0, 0xf0, 0}, result[2];
    image_shrink(&(struct image){3, 1, stroke}, &(struct image){2, 1, result});
    assert_true(result[0] == 0x50 && result[1] == 0x50);
    image_shrink(&(struct image){1, 3, stroke}, &(struct image){1, 2, result});
    assert_true(result[0] == 0x50 && result[1] == 0x50);
}

TEST(fitting_keeps_the_shape_and_never_enlarges)
{
    assert_box(box_fit(40, 20, 100, 100), 30, 40, 40, 20);
    assert_box(box_fit(400, 200, 100, 100), 0, 25, 100, 50);
    assert_box(box_fit(200, 400, 300, 100), 125, 0, 50, 100);
    assert_box(box_fit(10000, 1, 64, 64), 0, 31, 64, 1);
}

TEST(a_video_frame_is_even_capped_and_at_least_64)
{
    assert_box(box_for_video(481, 361, 0), 0, 0, 482, 362);
    assert_box(box_for_video(1280, 720, 641), 0, 0, 640, 360);
    assert_box(box_for_video(641, 100, 641), 0, 0, 640, 100);
    assert_box(box_for_video(90, 27, 0), 0, 0, 90, 64);
}

TEST(a_video_is_kept_within_the_highest_level)
{
    assert_int_equal(box_longest_video_edge(3840, 2160, 60), 3840);
    assert_int_equal(box_longest_video_edge(5120, 1440, 15), 4096);
    assert_int_equal(box_longest_video_edge(4000, 4000, 15), 3072);
    assert_in_range(box_longest_video_edge(3840, 2160, 240), 1920, 2000);
}

TEST(hdr_pixels_are_scaled_to_the_white_of_windows_and_clipped_above_it)
{
    static struct hdr_table table;
    /* 2.0, 1.0, 0 and opaque; then 8.0, -1.0, 0.25 and half clear. */
    const uint16_t halves[] = {0x4000, 0x3c00, 0, 0x3c00, 0x4800, 0xbc00, 0x3400, 0x3800};
    uint32_t pixels[2];
    hdr_table_fill(&table, 2);
    hdr_convert(&table, halves, pixels, 2);
    assert_int_equal(pixels[0], 0xffffbc00);
    assert_int_equal(pixels[1], 0x80ff0063);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crop_is_the_source_where_they_overlap_and_black_elsewhere),
        cmocka_unit_test(absurd_bounds_do_not_overflow),
        cmocka_unit_test(opaque_black_is_black_but_not_clear),
        cmocka_unit_test(blending_lets_through_what_alpha_leaves),
        cmocka_unit_test(colours_convert_as_bt709_tabulates_them),
        cmocka_unit_test(shrinking_keeps_flat_colour_exact_and_loses_no_stroke),
        cmocka_unit_test(fitting_keeps_the_shape_and_never_enlarges),
        cmocka_unit_test(a_video_frame_is_even_capped_and_at_least_64),
        cmocka_unit_test(a_video_is_kept_within_the_highest_level),
        cmocka_unit_test(hdr_pixels_are_scaled_to_the_white_of_windows_and_clipped_above_it),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
