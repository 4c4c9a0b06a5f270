/* click, hover and drag. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/desktop/keyboard.h"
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

/* The arguments of the release that the broker sends if this command is lost. */
static cJSON *describe_held(enum pointer_button physical, struct point at, const char *modifiers)
{
    cJSON *held = cJSON_CreateObject();
    json_set_flag(held, "rightButton", physical == POINTER_RIGHT);
    json_set_flag(held, "middleButton", physical == POINTER_MIDDLE);
    json_set_text(held, "modifiers", modifiers);
    json_set_integer(held, "x", at.x);
    json_set_integer(held, "y", at.y);
    return held;
}

static bool send_modifiers(HWND window, const char *modifiers, bool down, struct error *error)
{
    struct key_action chord;
    INPUT events[KEYS_MAX_HELD];
    if (!keys_parse_modifiers(modifiers, &chord, error))
        return false;
    struct keyboard keyboard = keyboard_of(window);
    return input_send(events, keyboard_held_events(&keyboard, &chord, down, events), error);
}

static bool click(struct call *call, const struct aim *aim, enum pointer_button physical, int count)
{
    if (!pressed(call, aim, input_click(aim->at, physical, count, &call->error)))
        return false;
    aim_settle(aim->window);
    return true;
}

/* The keys stay down until the click has been handled, since some applications ask for their state at that time. */
static bool click_holding(struct call *call, const struct aim *aim, enum pointer_button physical, int count,
                          const char *modifiers)
{
    struct error release_error;
    if (!call_hold_input(call, describe_held(physical, aim->at, modifiers)))
        return false;
    bool clicked = send_modifiers(aim->window, modifiers, true, &call->error);
    if (clicked)
        clicked = click(call, aim, physical, count);
    /* If this fails they stay on record, and the broker goes on trying. */
    bool released = send_modifiers(aim->window, modifiers, false, clicked ? &call->error : &release_error);
    if (released)
        call_hold_input(call, NULL);
    return clicked && released;
}

static enum pointer_button button_of(bool right, bool middle)
{
    if (middle)
        return POINTER_MIDDLE;
    return right ? POINTER_RIGHT : POINTER_LEFT;
}

bool handle_click(struct call *call, const struct click_args *args, struct click_result *result)
{
    static const struct {
        const char *button, *click;
    } names[] = {[POINTER_LEFT] = {"left", "click"},
                 [POINTER_RIGHT] = {"right", "right-click"},
                 [POINTER_MIDDLE] = {"middle", "middle-click"}};
    enum pointer_button button = button_of(args->right, args->middle);
    int count = args->given.count ? args->count : 1 + args->twice;
    struct aim aim;
    if (!aim_take(call, &aim, true))
        return false;
    bool clicked;
    if (args->modifiers)
        clicked = click_holding(call, &aim, input_physical_button(button), count, args->modifiers);
    else
        clicked = click(call, &aim, input_physical_button(button), count);
    *result = (struct click_result){.element_id = aim_name(call, &aim),
                                    .click_type = count == 2 ? "double-click" : names[button].click,
                                    .x = aim.at.x,
                                    .y = aim.at.y,
                                    .hwnd = aim.window,
                                    .button = names[button].button,
                                    .count = count,
                                    .modifiers = args->modifiers};
    return clicked;
}

void show_click(const struct click_args *args, const struct click_result *result, struct lines *out)
{
    const char *times = result->count > 2 ? arena_format(out->arena, " %d times", result->count) : "";
    const char *held = result->modifiers ? arena_format(out->arena, " with %s", result->modifiers) : "";
    lines_note(out, "✅ %s on %s at (%d, %d)%s%s", result->click_type,
               lines_subject(out, &args->common, result->element_id), result->x, result->y, times, held);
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
    if (!call_rest(call, (unsigned long)args->dwell_time))
        return false;
    *result = (struct hover_result){aim_name(call, &aim), aim.at.x, aim.at.y, args->dwell_time, aim.window};
    return true;
}

void show_hover(const struct hover_args *args, const struct hover_result *result, struct lines *out)
{
    lines_note(out, "✅ Hovered on %s at (%d, %d) — dwelled %dms",
               lines_subject(out, &args->common, result->element_id), result->x, result->y, result->dwell_time_ms);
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

static bool carry_to(struct call *call, HWND window, struct point to)
{
    if (!foreground_check(window, &call->error) || !input_move(to, &call->error))
        return false;
    return call_sleep(call, DRAG_STEP_MS);
}

static bool carry(struct call *call, const struct drag_args *args, const struct aim *from, const struct aim *to)
{
    input_settle(from->window, STEP_SETTLE_MS);
    bool carrying = call_rest(call, (unsigned long)args->hold_ms);
    int moves = 0;
    while (carrying && moves < DRAG_STEPS) {
        carrying = carry_to(call, from->window, points_between(from->at, to->at, moves + 1, DRAG_STEPS));
        moves += carrying;
    }
    if (carrying) {
        input_settle(from->window, STEP_SETTLE_MS);
        carrying = call_rest(call, (unsigned long)args->dwell_ms);
    }
    if (carrying)
        return true;
    return call_fail_midway(call, (size_t)moves, DRAG_STEPS, "moves, and let go where it began");
}

static bool drag(struct call *call, const struct drag_args *args, const struct aim *from, const struct aim *to)
{
    enum pointer_button button = input_physical_button(button_of(args->right, false));
    struct error release_error;
    if (!call_hold_input(call, describe_held(button, from->at, NULL)))
        return false;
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
    if (!drag(call, args, &from, &to))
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
    if (!input_release((struct point){args->x, args->y}, button_of(args->right_button, args->middle_button),
                       &call->error))
        return false;
    if (!args->modifiers)
        return true;
    return send_modifiers(GetForegroundWindow(), args->modifiers, false, &call->error);
}

void show_release(const struct release_args *args, const struct release_result *result, struct lines *out)
{
    (void)args, (void)result, (void)out;
}
