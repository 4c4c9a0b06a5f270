#include "service/worker/person.h"

#include "service/desktop/foreground.h"
#include "service/desktop/session.h"
#include "service/worker/aim.h"
#include "service/worker/dialogs.h"
#include "service/worker/focus.h"

struct person person_for(struct call *call)
{
    struct error locked;
    struct person person = {.call = call, .in_background = json_flag(call->args, "background")};
    if (!person.in_background && GetForegroundWindow() != call->target.window)
        person.in_background = !desktop_check_interactive(&locked);
    return person;
}

bool person_turn_to(struct person *person, struct element *element)
{
    struct call *call = person->call;
    if (!aim_commit(call))
        return false;
    if (person->in_background || (foreground_holds(element->window) && !element->minimized))
        return true;
    if (!aim_take_foreground(call, element->window))
        return false;
    /* An activated window gives the focus to the control that last had it. */
    return element_refresh(element, &call->error);
}

/* A Windows Forms field that fails validation keeps the focus, and a click elsewhere then does nothing. */
static bool depends_on_focus(const struct element *element, enum action action, enum way way)
{
    bool is_text = action == ACTION_SET_VALUE && element->toolkit == TOOLKIT_WPF;
    return way == WAY_SPACE_KEY || is_text ||
           (element->toolkit == TOOLKIT_FORMS && element->handle);
}

static bool takes_focus_itself(enum way way)
{
    return way == WAY_MOUSE || way == WAY_INVOKE_THEN_ENTER;
}

bool person_approach(struct person *person, struct element *element, enum action action, enum way way)
{
    struct call *call = person->call;
    if (!person_turn_to(person, element))
        return false;
    if (person->in_background || element->focused || takes_focus_itself(way))
        return true;
    if (!way_takes_focus(element) || (way == WAY_CELL_EDITOR && element->toolkit == TOOLKIT_FORMS))
        return true;
    bool moved = focus_request(call, element);
    /* The field that lost the focus may have complained in a message box. */
    if (!dialogs_check_clear(call, element->window))
        return false;
    if (call->retire)
        return error_set(&call->error, ERR_FOCUS_NOT_ACQUIRED, "A window opened as the focus moved.");
    if (!moved && call->error.code == ERR_TARGET_NOT_RESPONDING)
        return false;
    if (depends_on_focus(element, action, way) && !focus_confirm(call, element))
        return false;
    return element_refresh(element, &call->error);
}

bool person_conclude(struct person *person, enum outcome outcome)
{
    struct call *call = person->call;
    bool in_doubt = person->in_background && call_committed(call);
    if (!action_settle(call, in_doubt && outcome == OUTCOME_VERIFIED ? OUTCOME_DELIVERED : outcome))
        return error_selector(&call->error, json_text(call->args, "selector"));
    if (in_doubt)
        aim_warn(call, "This was done in the background, without the focus, so the application may not have taken "
                       "the change.");
    return true;
}
