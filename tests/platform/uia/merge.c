/*
 * One element has several providers: the application's, the proxy of a standard control, the window's frame and the
 * window itself. The first that answers wins. LegacyIAccessible is made from the rest where none has it.
 */
#include "tests/platform/uia/core.h"

#include <oleacc.h>

static HRESULT ask_providers(struct node node, PROPERTYID id, const struct request *request, struct buffer *out)
{
    size_t before = out->size;
    HRESULT result = S_OK;
    if (node.part && id == UIA_RuntimeIdPropertyId) {
        value_put(out, VALUE_INTS, (int[]){42, (int)(INT_PTR)node.window, 2, node.part}, 4 * sizeof(int));
        return S_OK;
    }
    if (node.server && !node.part) {
        IRawElementProviderSimple *provider = server_provider(node);
        result = provider ? provider_property(provider, node, id, out) : E_GONE;
    }
    if (FAILED(result) || out->size != before || node.object)
        return result;
    if (node_is_menu(node))
        result = menu_property(node, id, request, out);
    else if (node.part >= 0)
        result = proxy_property(node, id, request, out);
    if (SUCCEEDED(result) && out->size == before && node.part <= 0 && !node_is_menu(node))
        frame_property(node, id, out);
    bool from_window = !node.part || id == UIA_ProcessIdPropertyId || id == UIA_FrameworkIdPropertyId;
    if (SUCCEEDED(result) && out->size == before && from_window)
        result = window_property(node.window, id, request, out);
    return result;
}

static int number_of(struct node node, PROPERTYID id, const struct request *request)
{
    struct buffer answer = {0};
    ask_providers(node, id, request, &answer);
    int number = answer.size ? value_int(value_first(&answer)) : 0;
    buffer_free(&answer);
    return number;
}

/* The pattern that stands for an element's default action, or 0. */
static PATTERNID default_pattern(struct node node, const struct request *request)
{
    const PATTERNID patterns[] = {UIA_InvokePatternId, UIA_ExpandCollapsePatternId, UIA_TogglePatternId,
                                  UIA_SelectionItemPatternId};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (number_of(node, pattern_facts(patterns[i], 0)->available, request))
            return patterns[i];
    return 0;
}

static int legacy_state(struct node node, const struct request *request)
{
    const int states[][2] = {{UIA_HasKeyboardFocusPropertyId, STATE_SYSTEM_FOCUSED},
                             {UIA_IsKeyboardFocusablePropertyId, STATE_SYSTEM_FOCUSABLE},
                             {UIA_IsOffscreenPropertyId, STATE_SYSTEM_OFFSCREEN},
                             {UIA_IsPasswordPropertyId, STATE_SYSTEM_PROTECTED},
                             {UIA_SelectionItemIsSelectedPropertyId, STATE_SYSTEM_SELECTED},
                             {UIA_ToggleToggleStatePropertyId, STATE_SYSTEM_CHECKED},
                             {UIA_ValueIsReadOnlyPropertyId, STATE_SYSTEM_READONLY}};
    int state = number_of(node, UIA_IsEnabledPropertyId, request) ? 0 : STATE_SYSTEM_UNAVAILABLE;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (number_of(node, states[i][0], request))
            state |= states[i][1];
    return state;
}

static HRESULT bridge_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out)
{
    if (id == UIA_LegacyIAccessibleNamePropertyId)
        return ask_providers(node, UIA_NamePropertyId, request, out);
    if (id == UIA_LegacyIAccessibleValuePropertyId)
        return ask_providers(node, UIA_ValueValuePropertyId, request, out);
    if (id == UIA_IsLegacyIAccessiblePatternAvailablePropertyId)
        value_put_bool(out, true);
    else if (id == UIA_LegacyIAccessibleStatePropertyId)
        value_put_int(out, legacy_state(node, request));
    else if (id == UIA_LegacyIAccessibleDefaultActionPropertyId && default_pattern(node, request))
        value_put_text(out, L"Press");
    return S_OK;
}

HRESULT merged_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out)
{
    if (node_is_remote(node)) {
        struct request forwarded = *request;
        forwarded.operation = OP_PROPERTY;
        forwarded.node = node;
        forwarded.id = id;
        return transport_ask(&forwarded, NULL, 0, out);
    }
    size_t before = out->size;
    HRESULT result = ask_providers(node, id, request, out);
    if (SUCCEEDED(result) && out->size == before)
        result = bridge_property(node, id, request, out);
    if (FAILED(result) || out->size != before)
        return result;
    if (id == UIA_ProcessIdPropertyId)
        value_put_int(out, (int)GetCurrentProcessId());
    else if (pattern_facts(0, id))
        value_put_bool(out, false);
    else
        value_put(out, VALUE_NONE, NULL, 0);
    return S_OK;
}

static HRESULT set_focus(struct node node)
{
    if (node.server && !node.part)
        return provider_set_focus(server_provider(node), node.window);
    if (!IsWindowEnabled(node.window))
        return (HRESULT)UIA_E_ELEMENTNOTENABLED;
    window_focus(node.window);
    return S_OK;
}

static HRESULT call_providers(const struct request *request, const struct value *argument, struct buffer *out)
{
    struct node node = request->node;
    HRESULT result = E_NOINTERFACE;
    if (node.server && !node.part)
        result = provider_call(server_provider(node), request, argument, out);
    if (result != E_NOINTERFACE || node.object || request->id == UIA_LegacyIAccessiblePatternId)
        return result;
    bool for_frame = node.part < 0 || request->id == UIA_ScrollPatternId || request->id == UIA_WindowPatternId ||
                     request->id == UIA_TransformPatternId;
    return for_frame ? frame_call(request) : proxy_call(request, argument);
}

static HRESULT bridge_call(struct request request, const struct value *argument, struct buffer *out)
{
    bool has_value = number_of(request.node, UIA_IsValuePatternAvailablePropertyId, &request);
    if (request.method == METHOD(ILegacyIAccessibleProvider, SetValue))
        request.id = has_value ? UIA_ValuePatternId : 0;
    else
        request.id = default_pattern(request.node, &request);
    /* In each of those patterns it is the first method. */
    request.method = METHOD(IInvokeProvider, Invoke);
    return request.id ? call_providers(&request, argument, out) : E_NOTIMPL;
}

HRESULT merged_call(const struct request *request, const struct value *argument, struct buffer *out)
{
    /* Focusing a menu's window would close the menu. */
    if (node_is_menu(request->node))
        return menu_call(request);
    if (!request->id && !request->range)
        return set_focus(request->node);
    if (request->auto_focus)
        set_focus(request->node);
    HRESULT result = call_providers(request, argument, out);
    if (result != E_NOINTERFACE)
        return result;
    return request->id == UIA_LegacyIAccessiblePatternId ? bridge_call(*request, argument, out) : E_UNSUPPORTED;
}
