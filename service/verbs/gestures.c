/* touch and pen. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/injector.h"
#include "service/desktop/input.h"
#include "service/desktop/session.h"
#include "service/worker/handlers.h"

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
        for (size_t i = 0; i < gesture->count; i++)
            if (!input_check_reachable(gesture->frames[i].at[contact], &call->error))
                return false;
    }
    return true;
}

/* Takes the gesture. */
static bool play(struct call *call, const struct injector *injector, const struct aim *aim, struct gesture gesture)
{
    bool playing = check_contacts(call, aim, &gesture) && aim_commit(call);
    int64_t began = clock_now();
    for (size_t i = 0; playing && i < gesture.count; i++) {
        const struct gesture_frame *frame = &gesture.frames[i];
        playing = call_sleep(call, clock_until(began + frame->time)) &&
                  (frame->phase != GESTURE_DOWN || foreground_check(aim->window, &call->error)) &&
                  aim_sent(call, injector_send(injector, frame, &call->error));
        if (!playing && i > 0 && frame[-1].phase != GESTURE_UP)
            injector_cancel(injector, frame - 1);
    }
    gesture_free(&gesture);
    if (playing)
        aim_settle(aim->window);
    return playing;
}

static void add_point(cJSON *points, struct point point)
{
    cJSON *json = json_add_object(points);
    json_set_integer(json, "x", point.x);
    json_set_integer(json, "y", point.y);
}

static void finish_report(struct call *call, const struct aim *aim)
{
    RECT window = {0};
    const cJSON *point;
    bool outside = false;
    GetWindowRect(aim->window, &window);
    cJSON_ArrayForEach (point, json_get(call->result, "points"))
        outside |= !PtInRect(&window, (POINT){json_int(point, "x"), json_int(point, "y")});
    json_set_handle(call->result, "hwnd", aim->window);
    if (outside)
        aim_warn(call, "Part of the gesture went outside the target window.");
    if (desktop_is_remote())
        aim_warn(call, "This is a remote session, where injected touch and pen input may not be delivered.");
}

static struct touch_plan plan_touch(const cJSON *args, struct point at)
{
    const char *gesture = json_text(args, "gesture"), *direction = json_text(args, "direction");
    struct touch_plan plan = {GESTURE_TAP,
                              at,
                              at,
                              json_int(args, "distance"),
                              json_int(args, "angle"),
                              json_has(args, "fingers") ? json_int(args, "fingers") : 1,
                              json_int(args, "holdMs"),
                              json_int(args, "durationMs")};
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
        if (json_has(args, "toPoint"))
            points_parse(json_text(args, "toPoint"), &plan.to);
    }
    return plan;
}

static bool take_aim(struct call *call, struct injector *injector, const char *point, struct aim *aim)
{
    return call_enter_desktop(call) && aim_resolve(call, json_text(call->args, "selector"), point, aim) &&
           injector_open(injector, &call->error) && aim_confirm(call, aim, false);
}

bool handle_touch(struct call *call)
{
    const char *at = json_text(call->args, "at"), *gesture = json_text(call->args, "gesture");
    struct injector injector = {.contacts = plan_touch(call->args, (struct point){0}).fingers};
    struct aim aim = {0};
    bool played = take_aim(call, &injector, at, &aim);
    struct touch_plan plan = plan_touch(call->args, aim.at);
    played = played && play(call, &injector, &aim, gesture_touch(&plan));
    injector_close(&injector);
    if (!played)
        return false;

    json_set_text(call->result, "gesture", gesture);
    json_set_text(call->result, "target", at ? at : json_text(call->args, "selector"));
    cJSON *points = json_set(call->result, "points", cJSON_CreateArray());
    for (int finger = 0; finger < plan.fingers; finger++) {
        struct point start, end;
        gesture_finger(&plan, finger, &start, &end);
        add_point(points, start);
        if (plan.kind >= GESTURE_SWIPE)
            add_point(points, end);
    }
    json_set_integer(call->result, "fingers", plan.fingers);
    json_set_integer(call->result, "durationMs", plan.duration);
    json_set_integer(call->result, "holdMs", plan.hold);
    call_note(call, "✅ %s at (%d, %d) with %d finger(s)", gesture, aim.at.x, aim.at.y, plan.fingers);
    finish_report(call, &aim);
    return true;
}

static void report_stroke(struct call *call, const struct pen_state *pen, const struct point *path, size_t count)
{
    const cJSON *args = call->args;
    const char *stroke = count > 1 ? "draw" : "tap", *action = pen->eraser ? "erase" : stroke;
    json_set_text(call->result, "action", action);
    json_set_text(call->result, "target",
                  json_text_or(args, "path", json_text_or(args, "at", json_text(args, "selector"))));
    cJSON *points = json_set(call->result, "points", cJSON_CreateArray());
    for (size_t i = 0; i < count; i++)
        add_point(points, path[i]);
    json_set_real(call->result, "pressure", pen->pressure);
    json_set_integer(call->result, "tiltX", pen->tilt_x);
    json_set_integer(call->result, "tiltY", pen->tilt_y);
    json_set_flag(call->result, "eraser", pen->eraser);
    json_set_integer(call->result, "durationMs", json_integer(args, "durationMs"));
    call_note(call, "✅ pen %s with %zu point(s), pressure %.2f", action, count, pen->pressure);
}

bool handle_pen(struct call *call)
{
    const cJSON *args = call->args;
    struct pen_state pen = {json_real(args, "pressure"), json_int(args, "tiltX"), json_int(args, "tiltY"),
                            json_flag(args, "eraser")};
    struct injector injector = {&pen, 1};
    struct aim aim;
    size_t count = 1;
    struct point *given = json_has(args, "path") ? points_parse_path(json_text(args, "path"), &count) : NULL;
    const struct point *path = given ? given : &aim.at;
    const char *start = given ? call_own(call, text_format("%d,%d", given->x, given->y)) : json_text(args, "at");
    bool played = take_aim(call, &injector, start, &aim) &&
                  play(call, &injector, &aim, gesture_stroke(path, count, json_int(args, "durationMs")));
    injector_close(&injector);
    if (played) {
        report_stroke(call, &pen, path, count);
        finish_report(call, &aim);
    }
    free(given);
    return played;
}
