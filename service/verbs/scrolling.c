/* scroll by pattern, and scroll-into-view. */
#include "common/base/text.h"
#include "service/acting/action.h"
#include "service/finding/lookup.h"
#include "service/worker/handlers.h"

#include <math.h>

enum {
    STEP_PERCENT = 20,
    MAX_ANCESTORS = 10,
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
        if (element->patterns & PATTERN_SCROLL)
            return element_read_state(element, &call->error) ? element : NULL;
        if (!lookup_parent(call, element, &element))
            return NULL;
    }
    error_set(&call->error, ERR_PATTERN_UNSUPPORTED, "Neither the element nor its ancestors support ScrollPattern.");
    error_hint(&call->error, "Use 'scroll --wheel' to turn the mouse wheel over it.");
    return NULL;
}

static enum outcome scroll_by_word(struct call *call, struct element *scroller, const char *word)
{
    struct action_request request = {ACTION_SCROLL_TO, .horizontal = LEAVE_ALONE, .vertical = LEAVE_ALONE};
    bool across = text_equal(word, "left") || text_equal(word, "right");
    if (!(across ? scroller->scrolls_across : scroller->scrolls_down)) {
        error_set(&call->error, ERR_ACTION_REFUSED, "%s cannot scroll %s.", element_slug(scroller),
                  across ? "horizontally" : "vertically");
        return OUTCOME_REFUSED;
    }
    double step = text_equal(word, "up") || text_equal(word, "left") ? -STEP_PERCENT : STEP_PERCENT;
    double from = across ? scroller->horizontal_percent : scroller->vertical_percent;
    if (json_has(call->args, "to"))
        request.vertical = text_equal(word, "top") ? 0 : 100;
    else if (from < 0)
        *(across ? &request.pages_across : &request.pages_down) = step < 0 ? -1 : 1;
    else
        *(across ? &request.horizontal : &request.vertical) = clamp_percent(from + step);
    return action_perform(call, scroller, &request, WAY_PATTERN);
}

bool handle_scroll(struct call *call)
{
    const char *direction = json_text(call->args, "direction"), *to = json_text(call->args, "to");
    if (!direction && !to)
        return handle_wheel(call);
    struct element *element = lookup_element(call, json_text(call->args, "selector"), PURPOSE_LOOK);
    struct element *scroller = element ? find_scroller(call, element) : NULL;
    if (!scroller || !target_check(&call->target, &call->error) ||
        !action_settle(call, scroll_by_word(call, scroller, to ? to : direction)))
        return false;
    json_set_text(call->result, "elementId", element_slug(element));
    json_set_text(call->result, "direction", direction);
    json_set_text(call->result, "to", to);
    json_set_handle(call->result, "hwnd", element->window);
    call_note(call, "Scrolled %s", call_one_line(call, json_text_or(call->args, "selector", element_slug(element))));
    return true;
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

bool handle_scroll_into_view(struct call *call)
{
    struct element *element = lookup_element(call, json_text(call->args, "selector"), PURPOSE_LOOK), *parent, *scroller;
    if (!element || !target_check(&call->target, &call->error))
        return false;
    enum outcome outcome = OUTCOME_REFUSED;
    if (element->patterns & PATTERN_SCROLL_ITEM)
        outcome = action_perform(call, element, &(struct action_request){ACTION_SCROLL_INTO_VIEW}, WAY_PATTERN);
    else if (lookup_parent(call, element, &parent) && (scroller = find_scroller(call, parent)) != NULL)
        outcome = scroll_container(call, element, scroller);
    if (!action_settle(call, outcome))
        return false;
    json_set_text(call->result, "elementId", element_slug(element));
    json_set_handle(call->result, "hwnd", call->target.window);
    call_note(call, "Scrolled %s into view", element_slug(element));
    return true;
}
