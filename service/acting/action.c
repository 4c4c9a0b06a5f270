#include "service/acting/action.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/cells.h"
#include "service/acting/delivery.h"
#include "service/finding/reader.h"

#include <math.h>
#include <ole2.h>
#include <stdlib.h>

enum {
    READBACK_MS = 1000,
    READBACK_POLL_MS = 20
};

static bool read_day(const char *text, double *day)
{
    wchar_t *wide = wide_from_text(text);
    HRESULT result = VarDateFromStr(wide, LOCALE_USER_DEFAULT, VAR_DATEVALUEONLY, day);
    free(wide);
    return SUCCEEDED(result);
}

/* A control may spell the same choice, date or number in its own way. */
static bool shows(const struct element *element, const char *text)
{
    double wanted, actual;
    if (text_same_but_for_line_ends(element->value, text))
        return true;
    if (element->type == CONTROL_COMBO_BOX || text_is_word(text, "true") || text_is_word(text, "false"))
        return element->type != CONTROL_EDIT && wide_texts_match(element->value, text);
    if (text_equal(element->class_name, "DatePicker"))
        return read_day(text, &wanted) && read_day(element->value, &actual) && wanted == actual;
    return element->in_rows && text_to_real(text, &wanted) && text_to_real(element->value, &actual) && wanted == actual;
}

static bool near_percent(double actual, double wanted)
{
    return wanted < 0 || fabs(actual - wanted) < 1;
}

/* OUTCOME_NONE while the element shows no effect. */
static enum outcome judge(const struct element *before, const struct element *now, const struct action_request *request)
{
    bool reached = false, changed = false;
    switch (request->action) {
    case ACTION_TOGGLE:
        reached = now->toggle != before->toggle;
        break;
    case ACTION_SELECT:
    case ACTION_ADD_TO_SELECTION:
        reached = now->selected;
        break;
    case ACTION_REMOVE_FROM_SELECTION:
        reached = !now->selected;
        break;
    case ACTION_EXPAND:
        reached = now->expand != EXPAND_COLLAPSED;
        break;
    case ACTION_COLLAPSE:
        reached = now->expand != EXPAND_EXPANDED;
        break;
    case ACTION_SET_RANGE:
        reached = fabs(now->range - request->number) <= 1e-9 * fabs(request->number);
        changed = now->range != before->range;
        break;
    case ACTION_SCROLL_TO:
        /* Most controls scroll by whole lines, so they may stop short of the percentage. */
        reached = near_percent(now->horizontal_percent, request->horizontal) &&
                  near_percent(now->vertical_percent, request->vertical);
        changed =
            now->horizontal_percent != before->horizontal_percent || now->vertical_percent != before->vertical_percent;
        break;
    case ACTION_SCROLL_INTO_VIEW:
        reached = !now->offscreen;
        break;
    case ACTION_SET_VALUE:
    case ACTION_SET_LEGACY:
    case ACTION_CHOOSE:
        reached = shows(now, request->text);
        changed = !text_equal(now->value, before->value);
        break;
    case ACTION_FOCUS:
        reached = now->focused;
        break;
    case ACTION_INVOKE:
    case ACTION_REALIZE:
    case ACTION_SELECT_TEXT:
        return OUTCOME_DELIVERED;
    }
    if (reached)
        return OUTCOME_VERIFIED;
    return changed ? OUTCOME_DELIVERED : OUTCOME_NONE;
}

static bool can_read_back(const struct element *element, const struct action_request *request)
{
    enum action action = request->action;
    if (action == ACTION_SET_VALUE || action == ACTION_SET_LEGACY || action == ACTION_CHOOSE)
        return !element->password && (element->patterns & PATTERN_VALUE);
    return action != ACTION_INVOKE && !request->pages_across && !request->pages_down;
}

static enum outcome read_back(struct call *call, struct element *element, const struct action_request *request)
{
    struct element *before = element_copy(element, element->provider);
    enum outcome outcome = OUTCOME_NONE;
    /* Not call_sleep(): a cancel that comes after the dispatch still gets the real outcome. */
    for (int64_t until = clock_now() + READBACK_MS;; Sleep(READBACK_POLL_MS)) {
        if (element_refresh(element, &call->error)) {
            cell_read_shown(call, element);
            outcome = judge(before, element, request);
        } else {
            outcome = call->error.code == ERR_STALE_ELEMENT ? OUTCOME_DELIVERED : OUTCOME_UNKNOWN;
        }
        bool is_late = !outcome && clock_now() >= until;
        if (is_late && request->action == ACTION_SCROLL_TO) {
            outcome = OUTCOME_DELIVERED; /* A step of less than a line moves nothing. */
        } else if (is_late) {
            error_set(&call->error, ERR_OUTCOME_UNKNOWN,
                      "The application took the call, but %s reads as it did before.", element_mention(element));
            error_hint(&call->error, "It may have rejected the change, or may still make it. Read the element again.");
            outcome = OUTCOME_UNKNOWN;
        }
        if (outcome)
            break;
    }
    element_free(before);
    return outcome;
}

enum outcome action_perform(struct call *call, struct element *element, const struct action_request *request,
                            enum way way)
{
    if (way == WAY_MESSAGES && element->provider != reader_win32(call))
        element = reader_classic_window(call, element->handle);
    if (!element || !call_commit(call))
        return OUTCOME_REFUSED;
    cell_read_shown(call, element);
    enum delivery delivery = delivery_make(call, element, request, way);
    if (delivery == DELIVERY_REFUSED)
        return OUTCOME_REFUSED;
    if (delivery == DELIVERY_UNKNOWN) {
        if (call->error.code != ERR_TARGET_NOT_RESPONDING) {
            error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The call failed after it may have taken effect. %s",
                      call->error.message);
            error_hint(&call->error, "Look at the application before you try again.");
        }
        return OUTCOME_UNKNOWN;
    }
    if (call->retire)
        return OUTCOME_DELIVERED;
    /* The picker's own action has compared the date, which its text may show only in part. */
    if (way == WAY_MESSAGES && element_is_date_picker(element))
        return OUTCOME_VERIFIED;
    if (can_read_back(element, request))
        return read_back(call, element, request);
    return OUTCOME_DELIVERED;
}

bool action_settle(struct call *call, enum outcome outcome)
{
    call->outcome = outcome;
    return outcome == OUTCOME_VERIFIED || outcome == OUTCOME_DELIVERED;
}

bool action_check_usable(struct call *call, struct element *element)
{
    if (element_hidden(element)) {
        error_set(&call->error, ERR_ELEMENT_HIDDEN, "%s is hidden, so a person could not use it.",
                  element_mention(element));
        return error_hint(&call->error, "Open what shows it, or wait for it with wait-for.");
    }
    if (element->enabled)
        return true;
    error_set(&call->error, ERR_ELEMENT_DISABLED, "%s is disabled.", element_mention(element));
    return error_hint(&call->error, "To wait until it is enabled, use: wait-for -p IsEnabled --value True");
}
