/* scroll and scroll-into-view. */
#include "common/base/text.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/finding/lookup.h"
#include "service/worker/handler.h"

#include <math.h>
#include <stdlib.h>

enum {
    STEP_PERCENT = 20,
    MAX_ANCESTORS = 10,
    NOTCH_SETTLE_MS = 2000,
    RESTLESS_SETTLE_MS = 50,
    LEAVE_ALONE = -1
};

static double clamp_percent(double percent)
{
    return fmin(100, fmax(0, percent));
}

/* The element itself or its nearest ancestor that scrolls; NULL with the error set if there is none. */
static struct element *find_scroller(struct call *call, struct element *element)
{
    for (int level = 0; element && level <= MAX_ANCESTORS; level++) {
        if (element->patterns & PATTERN_SCROLL) {
            if (element_read_state(element, &call->error))
                return element;
            return NULL;
        }
        if (!lookup_parent(call, element, &element))
            return NULL;
    }
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "Neither the element nor its ancestors support ScrollPattern.");
    error_hint(&call->error, "Use 'scroll --wheel' to turn the mouse wheel over it.");
    return NULL;
}

static enum outcome scroll_by_word(struct call *call, struct element *scroller, const struct scroll_args *args)
{
    const char *word = args->to ? args->to : args->direction;
    struct action_request request = {ACTION_SCROLL_TO, .horizontal = LEAVE_ALONE, .vertical = LEAVE_ALONE};
    bool across = text_equal(word, "left") || text_equal(word, "right");
    if (!(across ? scroller->scrolls_across : scroller->scrolls_down)) {
        error_set(&call->error, ERR_ACTION_REFUSED, "%s cannot scroll %s.", element_slug(scroller),
                  across ? "horizontally" : "vertically");
        return OUTCOME_REFUSED;
    }
    double step = text_equal(word, "up") || text_equal(word, "left") ? -STEP_PERCENT : STEP_PERCENT;
    double from = across ? scroller->horizontal_percent : scroller->vertical_percent;
    if (args->to)
        request.vertical = text_equal(word, "top") ? 0 : 100;
    else if (from < 0)
        *(across ? &request.pages_across : &request.pages_down) = step < 0 ? -1 : 1;
    else
        *(across ? &request.horizontal : &request.vertical) = clamp_percent(from + step);
    return action_perform(call, scroller, &request, WAY_PATTERN);
}

static bool turn_wheel(struct call *call, const struct scroll_args *args, struct scroll_result *result)
{
    bool across = args->given.wheel_horizontal;
    int notches = across ? args->wheel_horizontal : args->wheel;
    struct aim aim;
    if (!aim_take(call, &aim, false))
        return false;
    int patience = NOTCH_SETTLE_MS;
    /* WPF scrolls by one step for each message whatever its distance, and Windows merges the messages that wait. */
    for (int sent = 0; sent < abs(notches); sent++) {
        if (sent && (call_cancelled(call) || !foreground_check(aim.window, &call->error)))
            return call_fail_midway(call, (size_t)sent, (size_t)abs(notches), "notches");
        if (!aim_sent(call, input_wheel(aim.at, notches > 0, across, &call->error)))
            return false;
        /* A window that always repaints never settles, so it gets the long wait only once. */
        if (!input_settle(aim.window, patience))
            patience = RESTLESS_SETTLE_MS;
    }
    aim_settle(aim.window);
    result->element_id = aim_name(call, &aim);
    result->wheel = (struct some){!across, notches};
    result->wheel_horizontal = (struct some){across, notches};
    result->hwnd = aim.window;
    return true;
}

bool handle_scroll(struct call *call, const struct scroll_args *args, struct scroll_result *result)
{
    if (!args->direction && !args->to)
        return turn_wheel(call, args, result);
    struct element *scroller = find_scroller(call, call->element);
    if (!scroller || !action_settle(call, scroll_by_word(call, scroller, args)))
        return false;
    result->element_id = arena_text(&call->arena, element_slug(call->element));
    result->direction = args->direction;
    result->to = args->to;
    result->hwnd = call->element->window;
    return true;
}

void show_scroll(const struct scroll_args *args, const struct scroll_result *result, struct lines *out)
{
    lines_note(out, "Scrolled %s", lines_subject(out, &args->common, result->element_id));
}

/* How far the element sticks out of the top (negative) or the bottom of its container, in pixels. */
static long overhang(const struct element *element, const struct element *scroller)
{
    long above = element->bounds.top - scroller->bounds.top, below = element->bounds.bottom - scroller->bounds.bottom;
    if (above < 0)
        return above;
    return below > 0 ? min(above, below) : 0;
}

/* ScrollPattern speaks in percentages of an unknown length, so each step measures what the last one did. */
static enum outcome scroll_container(struct call *call, struct element *element, struct element *scroller)
{
    enum {
        MAX_STEPS = 6,
        PROBE_PERCENT = 10
    };
    double pixels_per_percent = 0;
    for (int step = 0; step < MAX_STEPS && overhang(element, scroller) && scroller->scrolls_down; step++) {
        double from = scroller->vertical_percent, distance = overhang(element, scroller);
        long top = element->bounds.top;
        double move = pixels_per_percent > 0 ? (distance + copysign(2, distance)) / pixels_per_percent
                                             : copysign(PROBE_PERCENT, distance);
        struct action_request request = {ACTION_SCROLL_TO, .horizontal = LEAVE_ALONE,
                                         .vertical = clamp_percent(from + move)};
        enum outcome outcome = action_perform(call, scroller, &request, WAY_PATTERN);
        if (!action_settle(call, outcome) || !element_refresh(element, &call->error))
            return step == 0 && outcome == OUTCOME_REFUSED ? OUTCOME_REFUSED : OUTCOME_UNKNOWN;
        if (scroller->vertical_percent != from)
            pixels_per_percent = (top - element->bounds.top) / (scroller->vertical_percent - from);
    }
    /* WPF does not call an element offscreen for being scrolled away. */
    if (!element->offscreen && element_encloses(scroller, element))
        return OUTCOME_VERIFIED;
    error_set(&call->error, call_committed(call) ? ERR_OUTCOME_UNKNOWN : ERR_ACTION_REFUSED, "%s is still out of view.",
              element_slug(element));
    error_hint(&call->error, "Use 'scroll' on its container.");
    return call_committed(call) ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
}

static enum outcome bring_into_view(struct call *call, struct element *element)
{
    struct element *parent;
    if (element->patterns & PATTERN_SCROLL_ITEM)
        return action_perform(call, element, &(struct action_request){ACTION_SCROLL_INTO_VIEW}, WAY_PATTERN);
    if (!lookup_parent(call, element, &parent))
        return OUTCOME_REFUSED;
    struct element *scroller = find_scroller(call, parent);
    if (!scroller)
        return OUTCOME_REFUSED;
    return scroll_container(call, element, scroller);
}

bool handle_scroll_into_view(struct call *call, const struct scroll_into_view_args *args,
                             struct scroll_into_view_result *result)
{
    (void)args;
    if (!action_settle(call, bring_into_view(call, call->element)))
        return false;
    result->element_id = arena_text(&call->arena, element_slug(call->element));
    result->hwnd = call->target.window;
    return true;
}

void show_scroll_into_view(const struct scroll_into_view_args *args, const struct scroll_into_view_result *result,
                           struct lines *out)
{
    lines_note(out, "Scrolled %s into view", lines_subject(out, &args->common, result->element_id));
}
