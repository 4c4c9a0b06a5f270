#include "service/elements/uia/uia_actions.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/desktop/presence.h"
#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"
#include "service/elements/uia/uia_row_selection.h"
#include "service/elements/uia/uia_text_selection.h"

#include <stdlib.h>

static bool is_selected_by_legacy(const struct element *element, enum action action)
{
    return uia_is_legacy_row(element) && element_actions[action].pattern == PATTERN_SELECTION_ITEM;
}

/* An action that has no pattern is a call on the element itself. */
static void *pattern_for(struct element *element, enum action action, struct error *error)
{
    if (is_selected_by_legacy(element, action))
        return uia_get_pattern(element, PATTERN_LEGACY, error);
    if (element_actions[action].pattern)
        return uia_get_pattern(element, (enum pattern)element_actions[action].pattern, error);
    uia_begin(element->provider, 0);
    return element->provider->ops->copy_native(element->native);
}

static HRESULT call_pattern(struct element *element, void *pattern, const struct action_request *request, BSTR text)
{
    switch (request->action) {
    case ACTION_INVOKE:
        return TRACED(IUIAutomationInvokePattern_Invoke((IUIAutomationInvokePattern *)pattern));
    case ACTION_TOGGLE:
        return TRACED(IUIAutomationTogglePattern_Toggle((IUIAutomationTogglePattern *)pattern));
    case ACTION_SELECT:
        return uia_select_alone(element, pattern);
    case ACTION_ADD_TO_SELECTION:
        return TRACED(IUIAutomationSelectionItemPattern_AddToSelection((IUIAutomationSelectionItemPattern *)pattern));
    case ACTION_REMOVE_FROM_SELECTION:
        return TRACED(
            IUIAutomationSelectionItemPattern_RemoveFromSelection((IUIAutomationSelectionItemPattern *)pattern));
    case ACTION_SELECT_TEXT:
        return uia_select_text(pattern, request);
    case ACTION_EXPAND:
        return TRACED(IUIAutomationExpandCollapsePattern_Expand((IUIAutomationExpandCollapsePattern *)pattern));
    case ACTION_COLLAPSE:
        return TRACED(IUIAutomationExpandCollapsePattern_Collapse((IUIAutomationExpandCollapsePattern *)pattern));
    case ACTION_SET_VALUE:
        return TRACED(IUIAutomationValuePattern_SetValue((IUIAutomationValuePattern *)pattern, text));
    case ACTION_SET_RANGE:
        return TRACED(
            IUIAutomationRangeValuePattern_SetValue((IUIAutomationRangeValuePattern *)pattern, request->number));
    case ACTION_SET_LEGACY:
        return TRACED(
            IUIAutomationLegacyIAccessiblePattern_SetValue((IUIAutomationLegacyIAccessiblePattern *)pattern, text));
    case ACTION_SCROLL_TO: /* -1 is UIA_ScrollPatternNoScroll */
        return TRACED(IUIAutomationScrollPattern_SetScrollPercent((IUIAutomationScrollPattern *)pattern,
                                                                  request->horizontal, request->vertical));
    case ACTION_SCROLL_INTO_VIEW:
        return TRACED(IUIAutomationScrollItemPattern_ScrollIntoView((IUIAutomationScrollItemPattern *)pattern));
    case ACTION_REALIZE:
        return TRACED(IUIAutomationVirtualizedItemPattern_Realize((IUIAutomationVirtualizedItemPattern *)pattern));
    case ACTION_FOCUS:
        return TRACED(IUIAutomationElement_SetFocus((IUIAutomationElement *)pattern));
    case ACTION_CHOOSE: /* no pattern chooses by index */
        break;
    }
    return UIA_NOT_SUPPORTED;
}

static bool is_refusal(HRESULT result, enum action action)
{
    if (result == UIA_NOT_ENABLED || result == UIA_NOT_SUPPORTED || result == E_NOTIMPL ||
        result == DISP_E_MEMBERNOTFOUND)
        return true;
    /* The application's own handler may throw these after it has done its work. */
    bool runs_handler = element_actions[action].runs_handler;
    const HRESULT out_of_range = (HRESULT)0x80131502;
    return !runs_handler && (result == UIA_INVALID_OPERATION || result == E_INVALIDARG || result == out_of_range);
}

/* NULL if it cannot be read. */
static char *read_legacy_value(const struct element *element, IUIAutomationLegacyIAccessiblePattern *pattern)
{
    BSTR value = NULL;
    if (element->password)
        return NULL;
    if (FAILED(TRACED(IUIAutomationLegacyIAccessiblePattern_get_CurrentValue(pattern, &value))))
        return NULL;
    if (!value)
        return text_copy("");
    return uia_take_text(value);
}

/*
 * To focus any window, WPF's included, a proxy may send itself a hot key, and an edit's proxy focuses it to select text
 * (HwndProxyElementProvider.cs and WindowsEditBoxRange.cs in dotnet/wpf).
 */
static bool may_inject_input(const struct element *element, const struct action_request *request)
{
    if (request->action == ACTION_FOCUS)
        return true;
    return element->toolkit != TOOLKIT_WPF && (!request->text || request->action == ACTION_SELECT_TEXT);
}

enum delivery uia_act(struct element *element, const struct action_request *request, struct error *error)
{
    void *pattern = pattern_for(element, request->action, error);
    if (!pattern)
        return DELIVERY_REFUSED;
    BSTR text = request->text ? uia_make_text(request->text) : NULL;

    /* Every element has the legacy pattern, and one that holds no text may accept a value and drop it. */
    char *before = NULL, *after = NULL;
    if (request->action == ACTION_SET_LEGACY)
        before = read_legacy_value(element, pattern);
    HRESULT result;
    bool may_inject = may_inject_input(element, request);
    if (may_inject)
        presence_begin_own_input(OWN_INPUT_OF_PROVIDER);
    if (is_selected_by_legacy(element, request->action))
        result = uia_select_legacy_row(element, pattern, request->action);
    else
        result = call_pattern(element, pattern, request, text);
    if (may_inject)
        presence_end_own_input(OWN_INPUT_OF_PROVIDER);
    if (before && SUCCEEDED(result))
        after = read_legacy_value(element, pattern);
    bool dropped = after && text_equal(after, before) && !text_equal(after, request->text);
    free(before);
    free(after);
    SysFreeString(text);
    UIA_RELEASE(pattern);
    if (dropped) {
        error_set(error, ERR_OUTCOME_UNKNOWN, "%s reads as it did before.", element_mention(element));
        return DELIVERY_UNKNOWN;
    }
    if (SUCCEEDED(result))
        return DELIVERY_DONE;
    bool refused = is_refusal(result, request->action);
    if (refused && result != UIA_NOT_ENABLED)
        uia_fail_with_cause(error, ERR_ACTION_REFUSED, result, "The application refused");
    else
        uia_fail(result, error);
    return refused ? DELIVERY_REFUSED : DELIVERY_UNKNOWN;
}
