#include "common/base/memory.h"
#include "service/desktop/gesture.h"
#include "service/desktop/input_stamp.h"
#include "service/desktop/pointer.h"
#include "service/desktop/pointer_trail.h"
#include "tests/unit/testing.h"

#include <string.h>

TEST(every_pixel_of_a_virtual_desktop_maps_back_to_itself)
{
    /* A monitor to the left, and a 4K one at 150% beside a 1080p one at 100%: physical pixels throughout. */
    static const int axes[][2] = {{0, 1920}, {-1920, 3840}, {-3840, 5760}, {-217, 2377}, {0, 15360}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        int origin = axes[i][0], extent = axes[i][1];
        for (int pixel = origin; pixel < origin + extent; pixel++) {
            int64_t value = pointer_normalize(pixel, origin, extent);
            if (value < 0 || value > 65535 || origin + value * extent / 65536 != pixel)
                fail_msg("pixel %d of %d from %d became %d", pixel, extent, origin, (int)value);
        }
    }
}

TEST(swapped_buttons_are_swapped_back)
{
    assert_int_equal(pointer_physical_button(POINTER_LEFT, false), POINTER_LEFT);
    assert_int_equal(pointer_physical_button(POINTER_LEFT, true), POINTER_RIGHT);
    assert_int_equal(pointer_physical_button(POINTER_RIGHT, true), POINTER_LEFT);
    assert_int_equal(pointer_physical_button(POINTER_MIDDLE, true), POINTER_MIDDLE);
}

/* Windows' rules: down, updates that keep coming, then up where the last frame was. Returns the number of presses. */
static int check_rules(const struct gesture *gesture)
{
    int presses = 0;
    for (const struct gesture_frame *frame = gesture->frames; frame < gesture->frames + gesture->count; frame++) {
        bool lifted = frame == gesture->frames || frame[-1].phase == GESTURE_UP;
        assert_int_equal(frame->phase == GESTURE_DOWN, lifted);
        presses += lifted;
        if (!lifted)
            assert_in_range(frame->time - frame[-1].time, 0, GESTURE_REFRESH_MS);
        if (frame->phase == GESTURE_UP)
            assert_memory_equal(frame->at, frame[-1].at, (size_t)gesture->contacts * sizeof *frame->at);
    }
    assert_int_equal(gesture->frames[gesture->count - 1].phase, GESTURE_UP);
    return presses;
}

TEST(every_touch_gesture_keeps_the_injection_rules_and_its_waypoints)
{
    for (uint64_t seed = 0, round = 0; round < 2000; round++) {
        struct touch_plan plan = {
            (enum gesture_kind)random_below(&seed, 5), {-500, 300}, {(int)random_below(&seed, 900), -40}};
        plan.distance = 1 + (int)random_below(&seed, 600);
        plan.angle = (int)random_below(&seed, 360);
        plan.fingers = plan.kind >= GESTURE_PINCH ? 2 : 1 + (int)random_below(&seed, 10);
        plan.hold = (int)random_below(&seed, 900);
        plan.duration = (int)random_below(&seed, 3000);
        struct gesture gesture = gesture_touch(&plan);
        const struct gesture_frame *last = &gesture.frames[gesture.count - 1];
        assert_int_equal(check_rules(&gesture), plan.kind == GESTURE_DOUBLE_TAP ? 2 : 1);
        assert_true(last->time >= plan.hold + (plan.kind >= GESTURE_SWIPE ? plan.duration : 0));
        for (int finger = 0; finger < plan.fingers; finger++) {
            struct point start, end;
            gesture_finger(&plan, finger, &start, &end);
            assert_memory_equal(&gesture.frames[0].at[finger], &start, sizeof start);
            assert_memory_equal(&last->at[finger], &end, sizeof end);
        }
        gesture_free(&gesture);
    }
}

TEST(a_pinch_closes_on_its_anchor)
{
    struct point start, end;
    gesture_finger(&(struct touch_plan){GESTURE_PINCH, {100, 50}, .distance = 80, .fingers = 2}, 1, &start, &end);
    assert_int_equal(abs(start.x - 100), 40);
    assert_int_equal(abs(end.x - 100), 4);
    assert_int_equal(end.y, 50);
}

TEST(a_stroke_passes_through_every_point_in_order)
{
    const struct point path[] = {{0, 0}, {100, 7}, {-30, 90}, {5, 5}};
    struct gesture gesture = gesture_stroke(path, COUNT_OF(path), 1000);
    size_t reached = 0;
    assert_int_equal(check_rules(&gesture), 1);
    for (size_t i = 0; i < gesture.count && reached < COUNT_OF(path); i++)
        reached += memcmp(&gesture.frames[i].at[0], &path[reached], sizeof *path) == 0;
    assert_int_equal(reached, COUNT_OF(path));
    assert_true(gesture.frames[gesture.count - 1].time >= 1000);
    gesture_free(&gesture);
}

TEST(only_a_move_to_a_place_that_is_not_ours_shows_a_hand)
{
    static const struct {
        uint64_t expected;
        struct trail_point trail[3];
    } cases[] = {
        {9000, {{{11, 10}, 9000}, {{10, 10}, 8000}, {{10, 10}, 7000}}},
        {8000, {{{11, 10}, 9000}, {{11, 10}, 8000}, {{10, 10}, 7000}}},             /* then a window opened there */
        {0, {{{11, 10}, 9000}, {{11, 10}, 8990, true}, {{10, 10}, 7000}}},          /* we moved it */
        {0, {{{10, 10}, 9000}, {{11, 10}, 8990, true}, {{10, 10}, 8980, true}}},    /* a late echo */
        {9000, {{{10, 10}, 9000}, {{11, 10}, 1990, true}, {{10, 10}, 1980, true}}}, /* too late for one */
        {0, {{{960, 540}, 9000}, {{0, 0}, 8000}, {{0, 0}, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(trail_last_outside_move(cases[i].trail, 3), cases[i].expected);

    /* A drag whose echoes come three moves late. The oldest of them echo moves that the trail has lost. */
    struct trail_point drag[64];
    for (int i = 0; i < 64; i++)
        drag[i] = (struct trail_point){{500 - i / 2 - (i % 2 ? 0 : 3), 10}, (uint64_t)(9000 - i), i % 2};
    assert_int_equal(trail_last_outside_move(drag, COUNT_OF(drag)), 0);
}

TEST(a_month_without_input_is_not_taken_for_input_just_now)
{
    const int64_t day = INT64_C(24) * 60 * 60 * 1000, now = 70 * day;
    for (int64_t age = 0; age < 49 * day; age += day)
        assert_int_equal(input_stamp_widen((uint32_t)(now - age), now), now - age);
    assert_int_equal(input_stamp_widen((uint32_t)(now + 20), now), now);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_of_a_virtual_desktop_maps_back_to_itself),
        cmocka_unit_test(swapped_buttons_are_swapped_back),
        cmocka_unit_test(every_touch_gesture_keeps_the_injection_rules_and_its_waypoints),
        cmocka_unit_test(a_pinch_closes_on_its_anchor),
        cmocka_unit_test(a_stroke_passes_through_every_point_in_order),
        cmocka_unit_test(only_a_move_to_a_place_that_is_not_ours_shows_a_hand),
        cmocka_unit_test(a_month_without_input_is_not_taken_for_input_just_now),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
