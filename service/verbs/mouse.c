/* click, hover and drag. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/finding/lookup.h"
#include "service/worker/handler.h"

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

bool handle_click(struct call *call, const struct click_args *args, struct click_result *result)
{
    struct aim aim;
    if (!aim_take(call, &aim, true))
        return false;
    if (!pressed(call, &aim,
                 input_click(aim.at, input_physical_button(args->right), args->twice ? 2 : 1, &call->error)))
        return false;
    aim_settle(aim.window);
    const char *single = args->right ? "right-click" : "click";
    *result = (struct click_result){aim_name(call, &aim), args->twice ? "double-click" : single, aim.at.x, aim.at.y,
                                    aim.window};
    return true;
}

void show_click(const struct click_args *args, const struct click_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ %s on %s at (%d, %d)", result->click_type, result->element_id, result->x, result->y);
}

bool handle_hover(struct call *call, const struct hover_args *args, struct hover_result *result)
{
    /* Tooltips wait for movement inside the element, which a cursor that was already there has not made. */
    static const struct point wiggle[] = {{1, 0}, {0, 1}, {0, 0}};
    struct aim aim;
    if (!aim_take(call, &aim, false))
        return false;
    for (size_t i = 0; i < COUNT_OF(wiggle); i++) {
        if (!aim_sent(call, input_move((struct point){aim.at.x + wiggle[i].x, aim.at.y + wiggle[i].y}, &call->error)))
            return false;
        input_settle(aim.window, STEP_SETTLE_MS);
    }
    if (!call_sleep(call, (unsigned long)args->dwell_time))
        return false;
    *result = (struct hover_result){aim_name(call, &aim), aim.at.x, aim.at.y, args->dwell_time, aim.window};
    return true;
}

void show_hover(const struct hover_args *args, const struct hover_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ Hovered on %s at (%d, %d) — dwelled %dms", result->element_id, result->x, result->y,
               result->dwell_time_ms);
}

static bool resolve_end(struct call *call, const char *text, struct aim *aim)
{
    if (points_intended(text))
        return aim_begin(call, NULL, text, aim);
    struct element *element = lookup_element(call, text, PURPOSE_LOOK);
    if (!element)
        return false;
    return aim_begin(call, element, NULL, aim);
}

static bool carry(struct call *call, const struct drag_args *args, const struct aim *from, const struct aim *to)
{
    input_settle(from->window, STEP_SETTLE_MS);
    if (!call_sleep(call, (unsigned long)args->hold_ms))
        return false;
    for (int step = 1; step <= DRAG_STEPS; step++)
        if (!foreground_check(from->window, &call->error) ||
            !input_move(points_between(from->at, to->at, step, DRAG_STEPS), &call->error) ||
            !call_sleep(call, DRAG_STEP_MS))
            return false;
    input_settle(from->window, STEP_SETTLE_MS);
    return call_sleep(call, (unsigned long)args->dwell_ms);
}

static bool drag(struct call *call, const struct drag_args *args, const struct aim *from, const struct aim *to)
{
    enum pointer_button button = input_physical_button(args->right);
    struct error release_error;
    if (!pressed(call, from, input_button(from->at, button, true, &call->error))) {
        call_hold_input(call, NULL);
        return false;
    }
    bool carried = carry(call, args, from, to);
    /* A drag that is cut short lets go where it began, so that nothing is dropped on the way. */
    bool released = input_button(carried ? to->at : from->at, button, false, carried ? &call->error : &release_error);
    if (released)
        call_hold_input(call, NULL);
    return carried && released;
}

static cJSON *describe_held(const struct drag_args *args, struct point start)
{
    cJSON *held = cJSON_CreateObject();
    json_set_flag(held, "rightButton", input_physical_button(args->right) == POINTER_RIGHT);
    json_set_integer(held, "x", start.x);
    json_set_integer(held, "y", start.y);
    return held;
}

bool handle_drag(struct call *call, const struct drag_args *args, struct drag_result *result)
{
    struct aim from, to;
    if (!resolve_end(call, args->from, &from) || !resolve_end(call, args->to, &to))
        return false;
    if (!from.element && to.element)
        from.window = to.window;
    from.to_press = true;
    if (!aim_confirm(call, &from, true) || !aim_confirm_drop(call, &to) || !aim_commit(call))
        return false;
    if (!call_hold_input(call, describe_held(args, from.at)) || !drag(call, args, &from, &to))
        return false;
    aim_settle(from.window);
    *result = (struct drag_result){.from = args->from,
                                   .to = args->to,
                                   .from_x = from.at.x,
                                   .from_y = from.at.y,
                                   .to_x = to.at.x,
                                   .to_y = to.at.y,
                                   .button = args->right ? "right" : "left",
                                   .hold_ms = args->hold_ms,
                                   .dwell_ms = args->dwell_ms,
                                   .hwnd = from.window};
    return true;
}

void show_drag(const struct drag_args *args, const struct drag_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ %s-dragged from (%d, %d) to (%d, %d)", result->button, result->from_x, result->from_y,
               result->to_x, result->to_y);
}

bool handle_release(struct call *call, const struct release_args *args, struct release_result *result)
{
    (void)result;
    if (!call_enter_desktop(call))
        return false;
    return input_release((struct point){args->x, args->y}, args->right_button ? POINTER_RIGHT : POINTER_LEFT,
                         &call->error);
}

void show_release(const struct release_args *args, const struct release_result *result, struct lines *out)
{
    (void)args, (void)result, (void)out;
}
