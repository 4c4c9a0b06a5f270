/* touch and pen. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/injector.h"
#include "service/desktop/input.h"
#include "service/desktop/session.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    LONG_PRESS_MS = 500
};

static bool check_contacts(struct call *call, const struct aim *aim, const struct gesture *gesture)
{
    for (int contact = 0; contact < gesture->contacts; contact++) {
        struct point landing = gesture->frames[0].at[contact];
        if (!foreground_check_point(aim->window, (POINT){landing.x, landing.y}, &call->error))
            return false;
        if (!aim_check_fence(call, gesture->frames[gesture->count - 1].at[contact]))
            return false;
        for (size_t i = 0; i < gesture->count; i++)
            if (!input_check_reachable(gesture->frames[i].at[contact], &call->error))
                return false;
    }
    return true;
}

/* Takes the gesture. */
static bool play(struct call *call, const struct injector *injector, const struct aim *aim, struct gesture gesture)
{
    bool playing = check_contacts(call, aim, &gesture);
    if (playing)
        playing = aim_commit(call);
    int64_t began = clock_now();
    for (size_t i = 0; playing && i < gesture.count; i++) {
        const struct gesture_frame *frame = &gesture.frames[i];
        playing = call_rest(call, clock_until(began + frame->time));
        if (playing && frame->phase == GESTURE_DOWN)
            playing = foreground_check(aim->window, &call->error);
        if (playing)
            playing = aim_sent(call, injector_send(injector, frame, &call->error));
        if (!playing && i > 0 && frame[-1].phase != GESTURE_UP)
            injector_cancel(injector, frame - 1);
        if (!playing && i > 0)
            call_fail_midway(call, i, gesture.count, "frames");
    }
    gesture_free(&gesture);
    if (playing)
        aim_settle(aim->window);
    return playing;
}

static void warn_of_doubts(struct call *call, HWND window, struct shown_point_list points)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    for (size_t i = 0; i < points.count; i++)
        if (!PtInRect(&bounds, (POINT){points.items[i].x, points.items[i].y}))
            call_warn(call, "Part of the gesture went outside the target window.");
    if (desktop_is_remote())
        call_warn(call, "This is a remote session, where injected touch and pen input may not be delivered.");
}

static struct touch_plan plan_touch(const struct touch_args *args, struct point at)
{
    const char *gesture = args->gesture, *direction = args->direction;
    struct touch_plan plan = {
        GESTURE_TAP,      at, at, args->distance, args->angle, args->given.fingers ? args->fingers : 1, args->hold_ms,
        args->duration_ms};
    if (text_equal(gesture, "long-press") && !plan.hold) {
        plan.hold = LONG_PRESS_MS;
    } else if (text_equal(gesture, "double-tap")) {
        plan.kind = GESTURE_DOUBLE_TAP;
    } else if (text_equal(gesture, "pinch") || text_equal(gesture, "stretch")) {
        plan.kind = text_equal(gesture, "pinch") ? GESTURE_PINCH : GESTURE_STRETCH;
        plan.fingers = 2;
    } else if (text_equal(gesture, "swipe")) {
        plan.kind = GESTURE_SWIPE;
        plan.to.x += plan.distance * (text_equal(direction, "right") - text_equal(direction, "left"));
        plan.to.y += plan.distance * (text_equal(direction, "down") - text_equal(direction, "up"));
        if (args->to_point)
            points_parse(args->to_point, &plan.to);
    }
    return plan;
}

static bool take_aim(struct call *call, struct injector *injector, const char *point, struct aim *aim)
{
    if (!aim_begin(call, call->element, point, aim) || !injector_open(injector, &call->error))
        return false;
    return aim_confirm(call, aim, false);
}

static struct shown_point_list list_fingers(struct call *call, const struct touch_plan *plan)
{
    struct shown_point_list points = {arena_new(&call->arena, 2 * (size_t)plan->fingers, sizeof *points.items)};
    for (int finger = 0; finger < plan->fingers; finger++) {
        struct point start, end;
        gesture_finger(plan, finger, &start, &end);
        points.items[points.count++] = (struct shown_point){start.x, start.y};
        if (plan->kind >= GESTURE_SWIPE)
            points.items[points.count++] = (struct shown_point){end.x, end.y};
    }
    return points;
}

bool handle_touch(struct call *call, const struct touch_args *args, struct touch_result *result)
{
    struct injector injector = {.contacts = plan_touch(args, (struct point){0}).fingers};
    struct aim aim = {0};
    bool played = take_aim(call, &injector, args->common.at, &aim);
    struct touch_plan plan = plan_touch(args, aim.at);
    if (played && args->to_point)
        played = aim_place_points(call, &plan.to, 1);
    if (played)
        played = play(call, &injector, &aim, gesture_touch(&plan));
    injector_close(&injector);
    if (!played)
        return false;

    *result = (struct touch_result){.gesture = args->gesture,
                                    .target = args->common.at ? args->common.at : args->common.selector,
                                    .points = list_fingers(call, &plan),
                                    .fingers = plan.fingers,
                                    .duration_ms = plan.duration,
                                    .hold_ms = plan.hold,
                                    .hwnd = aim.window,
                                    .x = aim.at.x,
                                    .y = aim.at.y};
    warn_of_doubts(call, aim.window, result->points);
    return true;
}

void show_touch(const struct touch_args *args, const struct touch_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ %s at (%d, %d) with %d finger(s)", result->gesture, result->x, result->y, result->fingers);
}

static struct pen_result describe_stroke(struct call *call, const struct pen_args *args, const struct point *path,
                                         size_t count)
{
    const char *stroke = count > 1 ? "draw" : "tap", *place = args->common.path ? args->common.path : args->common.at;
    struct shown_point *points = arena_new(&call->arena, count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (struct shown_point){path[i].x, path[i].y};
    return (struct pen_result){.action = args->eraser ? "erase" : stroke,
                               .target = place ? place : args->common.selector,
                               .points = {points, count},
                               .pressure = args->pressure,
                               .tilt_x = args->tilt_x,
                               .tilt_y = args->tilt_y,
                               .eraser = args->eraser,
                               .duration_ms = args->duration_ms};
}

bool handle_pen(struct call *call, const struct pen_args *args, struct pen_result *result)
{
    struct pen_state pen = {args->pressure, args->tilt_x, args->tilt_y, args->eraser};
    struct injector injector = {&pen, 1};
    struct aim aim;
    size_t count = 1;
    struct point *given = args->common.path ? points_parse_path(args->common.path, &count) : NULL;
    const struct point *path = given ? given : &aim.at;
    const char *start = given ? arena_format(&call->arena, "%d,%d", given->x, given->y) : args->common.at;
    bool played = take_aim(call, &injector, start, &aim);
    if (played && given)
        played = aim_place_points(call, given, count);
    if (played)
        played = play(call, &injector, &aim, gesture_stroke(path, count, args->duration_ms));
    injector_close(&injector);
    if (played) {
        *result = describe_stroke(call, args, path, count);
        result->hwnd = aim.window;
        warn_of_doubts(call, aim.window, result->points);
    }
    free(given);
    return played;
}

void show_pen(const struct pen_args *args, const struct pen_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ pen %s with %zu point(s), pressure %.2f", result->action, result->points.count,
               result->pressure);
}
