/* Calling the methods of a provider's patterns and text ranges. */
#include "tests/platform/uia/core.h"

HRESULT provider_set_focus(IRawElementProviderSimple *provider, HWND window)
{
    IRawElementProviderFragment *fragment;
    enum ProviderOptions options = 0;
    /* The system focuses the hosting window before it asks the fragment, unless the provider owns that. */
    IRawElementProviderSimple_get_ProviderOptions(provider, &options);
    if (!(options & ProviderOptions_ProviderOwnsSetFocus))
        window_focus(window);
    if (FAILED(IUnknown_QueryInterface((IUnknown *)provider, &IID_IRawElementProviderFragment, (void **)&fragment)))
        return S_OK;
    HRESULT result = IRawElementProviderFragment_SetFocus(fragment);
    IRawElementProviderFragment_Release(fragment);
    return result;
}

static void put_range(struct buffer *out, ITextRangeProvider *range)
{
    if (!range)
        return;
    value_put_int(out, (int)objects_keep((IUnknown *)range));
    ITextRangeProvider_Release(range);
}

static HRESULT call_range(const struct request *request, struct buffer *out)
{
    ITextRangeProvider *range = (ITextRangeProvider *)objects_find(request->range), *copy = NULL;
    const int *whole = request->whole;
    VARIANT answer = {0};
    HRESULT result = E_NOTIMPL;
    switch (request->method) {
    case METHOD(ITextRangeProvider, Clone):
        result = ITextRangeProvider_Clone(range, &copy);
        put_range(out, copy);
        return result;
    case METHOD(ITextRangeProvider, GetText):
        V_VT(&answer) = VT_BSTR;
        result = ITextRangeProvider_GetText(range, whole[0], &V_BSTR(&answer));
        break;
    case METHOD(ITextRangeProvider, GetAttributeValue):
        result = ITextRangeProvider_GetAttributeValue(range, whole[0], &answer);
        break;
    case METHOD(ITextRangeProvider, MoveEndpointByUnit):
        V_VT(&answer) = VT_I4;
        result = ITextRangeProvider_MoveEndpointByUnit(range, whole[0], whole[1], (int)request->real[0],
                                                       (int *)&V_I4(&answer));
        break;
    case METHOD(ITextRangeProvider, MoveEndpointByRange):
        return ITextRangeProvider_MoveEndpointByRange(
            range, whole[0], (ITextRangeProvider *)objects_find((int64_t)request->real[0]), whole[1]);
    case METHOD(ITextRangeProvider, Select):
        return ITextRangeProvider_Select(range);
    case METHOD(ITextRangeProvider, ScrollIntoView):
        return ITextRangeProvider_ScrollIntoView(range, whole[0]);
    }
    value_put_variant(out, &answer);
    VariantClear(&answer);
    return result;
}

static HRESULT find_item(IItemContainerProvider *container, const struct request *request, const struct value *argument,
                         struct buffer *out)
{
    VARIANT wanted = {0};
    IRawElementProviderSimple *found = NULL;
    if (argument->type != VALUE_NONE)
        value_to_variant(argument, &wanted);
    HRESULT result = IItemContainerProvider_FindItemByProperty(
        container, (IRawElementProviderSimple *)objects_find(request->whole[1]), request->whole[0], wanted, &found);
    VariantClear(&wanted);
    struct node node = server_node(found, request->node.window);
    value_put(out, VALUE_NODE, &node, sizeof node);
    return result;
}

static HRESULT put_selection(ITextProvider *text, struct buffer *out)
{
    SAFEARRAY *ranges = NULL;
    IUnknown *first = NULL;
    ITextRangeProvider *range = NULL;
    HRESULT result = ITextProvider_GetSelection(text, &ranges);
    if (ranges && ranges->rgsabound[0].cElements)
        SafeArrayGetElement(ranges, &(LONG){0}, &first);
    if (first) {
        IUnknown_QueryInterface(first, &IID_ITextRangeProvider, (void **)&range);
        IUnknown_Release(first);
    }
    put_range(out, range);
    SafeArrayDestroy(ranges);
    return result;
}

static HRESULT call_pattern(void *pattern, const struct request *request, const struct value *argument,
                            struct buffer *out)
{
    PATTERNID id = request->id;
    int method = request->method;
    if (id == UIA_ValuePatternId)
        return IValueProvider_SetValue((IValueProvider *)pattern, value_bytes(argument));
    if (id == UIA_RangeValuePatternId)
        return IRangeValueProvider_SetValue((IRangeValueProvider *)pattern, request->real[0]);
    if (id == UIA_ScrollPatternId && method == METHOD(IScrollProvider, Scroll))
        return IScrollProvider_Scroll((IScrollProvider *)pattern, request->whole[0], request->whole[1]);
    if (id == UIA_ScrollPatternId)
        return IScrollProvider_SetScrollPercent((IScrollProvider *)pattern, request->real[0], request->real[1]);
    if (id == UIA_LegacyIAccessiblePatternId && method == METHOD(ILegacyIAccessibleProvider, SetValue))
        return ILegacyIAccessibleProvider_SetValue((ILegacyIAccessibleProvider *)pattern, value_bytes(argument));
    if (id == UIA_LegacyIAccessiblePatternId && method == METHOD(ILegacyIAccessibleProvider, Select))
        return ILegacyIAccessibleProvider_Select((ILegacyIAccessibleProvider *)pattern, request->whole[0]);
    if (id == UIA_TextPatternId && method == METHOD(ITextProvider, GetSelection))
        return put_selection(pattern, out);
    if (id == UIA_ItemContainerPatternId)
        return find_item(pattern, request, argument, out);
    if (id == UIA_GridPatternId) {
        IRawElementProviderSimple *cell = NULL;
        HRESULT result = IGridProvider_GetItem((IGridProvider *)pattern, request->whole[0], request->whole[1], &cell);
        struct node node = server_node(cell, request->node.window);
        value_put(out, VALUE_NODE, &node, sizeof node);
        return result;
    }
    if (id == UIA_TextPatternId) {
        ITextRangeProvider *range = NULL;
        HRESULT result = ITextProvider_get_DocumentRange((ITextProvider *)pattern, &range);
        put_range(out, range);
        return result;
    }
    /* All the others take no argument. */
    return ((HRESULT(WINAPI **)(void *))((IUnknown *)pattern)->lpVtbl)[method](pattern);
}

/* E_NOINTERFACE if the provider lacks the pattern. */
HRESULT provider_call(IRawElementProviderSimple *provider, const struct request *request, const struct value *argument,
                      struct buffer *out)
{
    if (request->range)
        return call_range(request, out);
    IUnknown *pattern = provider_pattern(provider, request->id);
    if (!pattern)
        return E_NOINTERFACE;
    HRESULT result = call_pattern(pattern, request, argument, out);
    IUnknown_Release(pattern);
    return result;
}
