#include "service/acting/focus.h"

#include "common/win/clock.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/acting/side_call.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"

enum {
    FOCUS_CONFIRM_MS = 500,
    FOCUS_POLL_MS = 10
};

/* A composite control, such as an editable combo box, passes the focus on to a part of itself. */
bool focus_is_within(struct call *call, struct element *element)
{
    struct element *focused = NULL;
    if (element_refresh(element, &call->error) && element->focused)
        return true;
    if (!element->provider->ops->focused(element->provider, &focused, &call->error))
        return false;
    for (reader_keep(call, focused); focused && focused->identity != element->identity;)
        if (!lookup_parent(call, focused, &focused))
            return false;
    return focused != NULL;
}

bool focus_confirm(struct call *call, struct element *element)
{
    for (int64_t until = clock_now() + FOCUS_CONFIRM_MS; !focus_is_within(call, element); Sleep(FOCUS_POLL_MS)) {
        if (call->error.code == ERR_TARGET_NOT_RESPONDING)
            return false;
        if (clock_now() >= until) {
            error_set(&call->error, ERR_FOCUS_NOT_ACQUIRED, "%s did not take the keyboard focus.",
                      element_mention(element));
            return error_hint(&call->error, "The field that has it may hold a value that the application rejects: see "
                                            "get-focused. Otherwise use 'click'.");
        }
    }
    return true;
}

bool focus_request(struct call *call, struct element *element)
{
    return side_call_act(call, element, &(struct action_request){.action = ACTION_FOCUS}) == DELIVERY_DONE;
}

bool focus_element(struct call *call, struct element *element)
{
    if (!aim_take_mdi_child(call, element))
        return false;
    /* Taking the focus again would select an edit box's text, and the next key would replace it. */
    if (element_refresh(element, &call->error) && element->focused)
        return true;
    if (!action_check_usable(call, element) || !focus_request(call, element))
        return false;
    if (call->retire) {
        if (!dialogs_check_clear(call, element->window))
            return false;
        return error_set(&call->error, ERR_FOCUS_NOT_ACQUIRED, "A window opened as the focus moved.");
    }
    return focus_confirm(call, element);
}
