#include "service/acting/person.h"

#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/acting/focus.h"
#include "service/desktop/foreground.h"
#include "service/desktop/keyboard.h"
#include "service/desktop/session.h"

/* The Windows Forms field that was last given a value. Guarded by the desktop lock. */
static HWND last_filled;

struct person person_for(struct call *call)
{
    struct error locked;
    struct person person = {.call = call, .in_background = call->args->background};
    if (!person.in_background && GetForegroundWindow() != call->target.window)
        person.in_background = !desktop_check_interactive(&locked);
    return person;
}

bool person_turn_to(struct person *person, struct element *element)
{
    struct call *call = person->call;
    if (!aim_commit(call))
        return false;
    if (person->in_background)
        return true;
    if (!foreground_holds(element->window) || element->minimized) {
        if (!aim_take_foreground(call, element->window))
            return false;
        /* An activated window gives the focus to the control that last had it. */
        if (!element_refresh(element, &call->error))
            return false;
    }
    return aim_take_mdi_child(call, element);
}

/* A Windows Forms field that fails validation keeps the focus, and a click elsewhere then does nothing. */
static bool depends_on_focus(const struct element *element, enum action action, enum way way)
{
    bool is_text = action == ACTION_SET_VALUE && element->toolkit == TOOLKIT_WPF;
    return way == WAY_SPACE_KEY || is_text || (element->toolkit == TOOLKIT_FORMS && element->handle);
}

static bool takes_focus_itself(enum way way)
{
    return way == WAY_MOUSE || way == WAY_INVOKE_THEN_ENTER;
}

static bool gives_a_value(const struct element *element, enum action action)
{
    /* A radio button would click itself again as the focus came back to it (RadioButton.cs, OnEnter). */
    if (element->type == CONTROL_RADIO_BUTTON)
        return false;
    if (action == ACTION_INVOKE)
        return element->type == CONTROL_CHECK_BOX;
    return action == ACTION_SET_VALUE || action == ACTION_SET_RANGE || action == ACTION_SET_LEGACY ||
           action == ACTION_TOGGLE || action == ACTION_SELECT;
}

/*
 * A Windows Forms field hands its value to its binding when it loses the focus (Binding.cs), which a menu or a tool
 * strip never takes. So the focus visits the strip once, or a Save there would miss the value that was just set.
 */
static void let_last_field_commit(struct call *call, struct element *strip_item)
{
    HWND field = last_filled;
    last_filled = NULL;
    HWND focus = keyboard_focus(strip_item->window);
    if ((focus == field || IsChild(field, focus)) && focus_request(call, strip_item) && !call->retire)
        foreground_focus(focus);
}

bool person_approach(struct person *person, struct element *element, enum action action, enum way way)
{
    struct call *call = person->call;
    if (!person_turn_to(person, element))
        return false;
    if (person->in_background)
        return true;
    bool is_forms = element->toolkit == TOOLKIT_FORMS;
    if (is_forms && (element->handle || element->type == CONTROL_LIST_ITEM)) {
        if (gives_a_value(element, action))
            last_filled = aim_nearest_handle(call, element);
        else
            last_filled = NULL;
    }
    if (element->focused || takes_focus_itself(way) || (way == WAY_CELL_EDITOR && is_forms))
        return true;
    bool moved = true, takes_focus = way_takes_focus(element);
    if (takes_focus)
        moved = focus_request(call, element);
    else if (is_forms && !element->handle && last_filled)
        let_last_field_commit(call, element);
    else
        return true;
    /* The field that lost the focus may have complained in a message box. */
    if (!dialogs_check_clear(call, element->window))
        return false;
    if (call->retire)
        return error_set(&call->error, ERR_FOCUS_NOT_ACQUIRED, "A window opened as the focus moved.");
    if (!moved && call->error.code == ERR_TARGET_NOT_RESPONDING)
        return false;
    if (takes_focus && depends_on_focus(element, action, way) && !focus_confirm(call, element))
        return false;
    return element_refresh(element, &call->error);
}

bool person_conclude(struct person *person, enum outcome outcome)
{
    struct call *call = person->call;
    bool in_doubt = person->in_background && call_committed(call);
    if (!action_settle(call, in_doubt && outcome == OUTCOME_VERIFIED ? OUTCOME_DELIVERED : outcome))
        return error_selector(&call->error, call->args->selector);
    if (in_doubt)
        call_warn(call, "This was done in the background, without the focus, so the application may not have taken "
                        "the change.");
    return true;
}
