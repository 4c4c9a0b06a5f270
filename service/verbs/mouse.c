/* click, hover, drag and the wheel. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/worker/handlers.h"

#include <stdlib.h>

enum {
    DRAG_STEPS = 20,
    DRAG_STEP_MS = 2,
    STEP_SETTLE_MS = 50
};

static bool pressed(struct call *call, const struct aim *aim, bool sent)
{
    aim_note_press(aim);
    return aim_sent(call, sent);
}

static bool take_aim(struct call *call, struct aim *aim, bool to_press)
{
    if (!call_enter_desktop(call))
        return false;
    if (!aim_resolve(call, json_text(call->args, "selector"), json_text(call->args, "at"), aim))
        return false;
    aim->to_press = to_press;
    return aim_confirm(call, aim, true) && aim_commit(call);
}

static void set_point(cJSON *json, const char *x, const char *y, struct point point)
{
    json_set_integer(json, x, point.x);
    json_set_integer(json, y, point.y);
}

bool handle_click(struct call *call)
{
    bool twice = json_flag(call->args, "double"), right = json_flag(call->args, "right");
    struct aim aim;
    if (!take_aim(call, &aim, true) ||
        !pressed(call, &aim, input_click(aim.at, input_physical_button(right), twice ? 2 : 1, &call->error)))
        return false;
    aim_settle(aim.window);

    const char *single = right ? "right-click" : "click", *type = twice ? "double-click" : single;
    json_set_text(call->result, "elementId", aim_name(call, &aim));
    json_set_text(call->result, "clickType", type);
    set_point(call->result, "x", "y", aim.at);
    json_set_handle(call->result, "hwnd", aim.window);
    call_note(call, "✅ %s on %s at (%d, %d)", type, aim_name(call, &aim), aim.at.x, aim.at.y);
    return true;
}

bool handle_hover(struct call *call)
{
    /* Tooltips wait for movement inside the element, which a cursor that was already there has not made. */
    static const struct point wiggle[] = {{1, 0}, {0, 1}, {0, 0}};
    int dwell = json_int(call->args, "dwellTime");
    struct aim aim;
    if (!take_aim(call, &aim, false))
        return false;
    for (size_t i = 0; i < COUNT_OF(wiggle); i++) {
        if (!aim_sent(call, input_move((struct point){aim.at.x + wiggle[i].x, aim.at.y + wiggle[i].y}, &call->error)))
            return false;
        input_settle(aim.window, STEP_SETTLE_MS);
    }
    if (!call_sleep(call, (unsigned long)dwell))
        return false;
    json_set_text(call->result, "elementId", aim_name(call, &aim));
    set_point(call->result, "x", "y", aim.at);
    json_set_integer(call->result, "dwellTimeMs", dwell);
    json_set_handle(call->result, "hwnd", aim.window);
    call_note(call, "✅ Hovered on %s at (%d, %d) — dwelled %dms", aim_name(call, &aim), aim.at.x, aim.at.y, dwell);
    return true;
}

bool handle_wheel(struct call *call)
{
    const char *axis = json_has(call->args, "wheel") ? "wheel" : "wheelHorizontal";
    int notches = json_int(call->args, axis);
    struct aim aim;
    if (!take_aim(call, &aim, false))
        return false;
    /* WPF scrolls by one step for each message whatever its distance, and Windows merges the messages that wait. */
    for (int sent = 0; sent < abs(notches); sent++) {
        if (sent && (call_cancelled(call) || !foreground_check(aim.window, &call->error)))
            return false;
        if (!aim_sent(call, input_wheel(aim.at, notches > 0, !json_has(call->args, "wheel"), &call->error)))
            return false;
        input_settle(aim.window, STEP_SETTLE_MS);
    }
    aim_settle(aim.window);
    json_set_text(call->result, "elementId", aim_name(call, &aim));
    json_set_integer(call->result, axis, notches);
    json_set_handle(call->result, "hwnd", aim.window);
    call_note(call, "Scrolled %s", call_one_line(call, json_text_or(call->args, "selector", aim_name(call, &aim))));
    return true;
}

static bool resolve_end(struct call *call, const char *name, struct aim *aim)
{
    const char *text = json_text(call->args, name);
    return points_intended(text) ? aim_resolve(call, NULL, text, aim) : aim_resolve(call, text, NULL, aim);
}

static bool carry(struct call *call, const struct aim *from, const struct aim *to)
{
    input_settle(from->window, STEP_SETTLE_MS);
    if (!call_sleep(call, (unsigned long)json_integer(call->args, "holdMs")))
        return false;
    for (int step = 1; step <= DRAG_STEPS; step++)
        if (!foreground_check(from->window, &call->error) ||
            !input_move(points_between(from->at, to->at, step, DRAG_STEPS), &call->error) ||
            !call_sleep(call, DRAG_STEP_MS))
            return false;
    input_settle(from->window, STEP_SETTLE_MS);
    return call_sleep(call, (unsigned long)json_integer(call->args, "dwellMs"));
}

static bool drag(struct call *call, const struct aim *from, const struct aim *to, enum pointer_button button)
{
    struct error release_error;
    if (!pressed(call, from, input_button(from->at, button, true, &call->error))) {
        call_hold_input(call, NULL);
        return false;
    }
    bool carried = carry(call, from, to);
    /* A drag that is cut short lets go where it began, so that nothing is dropped on the way. */
    bool released = input_button(carried ? to->at : from->at, button, false, carried ? &call->error : &release_error);
    if (released)
        call_hold_input(call, NULL);
    return carried && released;
}

bool handle_drag(struct call *call)
{
    bool right = json_flag(call->args, "right");
    enum pointer_button button = input_physical_button(right);
    struct aim from, to;
    if (!call_enter_desktop(call) || !resolve_end(call, "from", &from) || !resolve_end(call, "to", &to))
        return false;
    if (!from.element && to.element)
        from.window = to.window;
    from.to_press = true;
    if (!aim_confirm(call, &from, true) || !aim_confirm_drop(call, &to) || !aim_commit(call))
        return false;
    cJSON *held = cJSON_CreateObject();
    json_set_flag(held, "rightButton", button == POINTER_RIGHT);
    set_point(held, "x", "y", from.at);
    if (!call_hold_input(call, held) || !drag(call, &from, &to, button))
        return false;
    aim_settle(from.window);

    json_set_text(call->result, "from", json_text(call->args, "from"));
    json_set_text(call->result, "to", json_text(call->args, "to"));
    set_point(call->result, "fromX", "fromY", from.at);
    set_point(call->result, "toX", "toY", to.at);
    json_set_text(call->result, "button", right ? "right" : "left");
    json_set_integer(call->result, "holdMs", json_integer(call->args, "holdMs"));
    json_set_integer(call->result, "dwellMs", json_integer(call->args, "dwellMs"));
    json_set_handle(call->result, "hwnd", from.window);
    call_note(call, "✅ %s-dragged from (%d, %d) to (%d, %d)", right ? "right" : "left", from.at.x, from.at.y, to.at.x,
              to.at.y);
    return true;
}

bool handle_release(struct call *call)
{
    struct point start = {json_int(call->args, "x"), json_int(call->args, "y")};
    return call_enter_desktop(call) &&
           input_release(start, json_flag(call->args, "rightButton") ? POINTER_RIGHT : POINTER_LEFT, &call->error);
}
