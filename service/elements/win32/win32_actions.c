#include "service/elements/win32/win32_actions.h"

#include "service/desktop/foreground.h"
#include "service/elements/win32/win32_node.h"
#include "service/elements/win32/win32_scroll.h"

static void act_by_kind(struct link *link, struct element *element, const struct action_request *request)
{
    kind_action *act = node_of(element)->kind->act[request->action];
    if (act)
        act(link, element, request);
    else
        link_refuse(link, "The control does not support that action.");
}

/* An item whose control keeps no focus among its items has done all that it can once the control is focused. */
static void focus(struct link *link, struct element *element, const struct action_request *request)
{
    if (!foreground_focus(link->window)) {
        error_set(link->error, ERR_FOCUS_NOT_ACQUIRED, "The control did not take the keyboard focus.");
        link->failed = true;
    } else if (node_of(element)->kind->act[ACTION_FOCUS]) {
        act_by_kind(link, element, request);
    }
}

enum delivery win32_act(struct element *element, const struct action_request *request, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    switch (request->action) {
    case ACTION_FOCUS:
        focus(&link, element, request);
        break;
    case ACTION_SCROLL_TO:
        if (node->is_item)
            act_by_kind(&link, element, request);
        else
            win32_scroll(&link, request);
        break;
    case ACTION_SCROLL_INTO_VIEW:
        if (node->is_item)
            act_by_kind(&link, element, request);
        else
            win32_reveal(&link, element);
        break;
    case ACTION_INVOKE:
    case ACTION_TOGGLE:
    case ACTION_SELECT:
    case ACTION_ADD_TO_SELECTION:
    case ACTION_REMOVE_FROM_SELECTION:
    case ACTION_SELECT_TEXT:
    case ACTION_EXPAND:
    case ACTION_COLLAPSE:
    case ACTION_SET_VALUE:
    case ACTION_SET_RANGE:
    case ACTION_SET_LEGACY:
    case ACTION_CHOOSE:
    case ACTION_REALIZE:
        act_by_kind(&link, element, request);
        break;
    }
    if (link_close(&link))
        return DELIVERY_DONE;
    return link.changed ? DELIVERY_UNKNOWN : DELIVERY_REFUSED;
}
