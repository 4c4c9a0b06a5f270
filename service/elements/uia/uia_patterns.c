/* Control patterns: the actions, and the reads that a cache cannot serve. */
#include "service/elements/uia/uia_private.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"

#include <stdlib.h>

/* NULL, with the error set, unless the element has the pattern now. */
static void *get_pattern(struct element *element, PATTERNID id, REFIID interface_id, struct error *error)
{
    void *pattern = NULL;
    IUIAutomationElement *native = element->native;
    uia_begin(element->provider, 0);
    /* Only an element that was read alone has any in its cache. */
    if (SUCCEEDED(IUIAutomationElement_GetCachedPatternAs(native, id, interface_id, &pattern)) && pattern)
        return pattern;
    HRESULT result = IUIAutomationElement_GetCurrentPatternAs(native, id, interface_id, &pattern);
    if (FAILED(result) && result != E_NOINTERFACE)
        uia_fail(result, error);
    else if (!pattern)
        error_set(error, ERR_PATTERN_UNSUPPORTED, "%s no longer supports that pattern.", element_slug(element));
    return pattern;
}

#define GET_PATTERN(element, Name, error)                                                                              \
    get_pattern(element, UIA_##Name##PatternId, &IID_IUIAutomation##Name##Pattern, error)

static void *pattern_for(struct element *element, enum action action, struct error *error)
{
    switch (action) {
    case ACTION_INVOKE:
        return GET_PATTERN(element, Invoke, error);
    case ACTION_TOGGLE:
        return GET_PATTERN(element, Toggle, error);
    case ACTION_SELECT:
        return GET_PATTERN(element, SelectionItem, error);
    case ACTION_EXPAND:
    case ACTION_COLLAPSE:
        return GET_PATTERN(element, ExpandCollapse, error);
    case ACTION_SET_VALUE:
        return GET_PATTERN(element, Value, error);
    case ACTION_SET_RANGE:
        return GET_PATTERN(element, RangeValue, error);
    case ACTION_SET_LEGACY:
        return GET_PATTERN(element, LegacyIAccessible, error);
    case ACTION_SCROLL_TO:
        return GET_PATTERN(element, Scroll, error);
    case ACTION_SCROLL_INTO_VIEW:
        return GET_PATTERN(element, ScrollItem, error);
    case ACTION_REALIZE:
        return GET_PATTERN(element, VirtualizedItem, error);
    default:
        uia_begin(element->provider, 0);
        return element->provider->ops->copy_native(element->native);
    }
}

static HRESULT call_pattern(void *pattern, const struct action_request *request, BSTR text)
{
    switch (request->action) {
    case ACTION_INVOKE:
        return IUIAutomationInvokePattern_Invoke((IUIAutomationInvokePattern *)pattern);
    case ACTION_TOGGLE:
        return IUIAutomationTogglePattern_Toggle((IUIAutomationTogglePattern *)pattern);
    case ACTION_SELECT:
        return IUIAutomationSelectionItemPattern_Select((IUIAutomationSelectionItemPattern *)pattern);
    case ACTION_EXPAND:
        return IUIAutomationExpandCollapsePattern_Expand((IUIAutomationExpandCollapsePattern *)pattern);
    case ACTION_COLLAPSE:
        return IUIAutomationExpandCollapsePattern_Collapse((IUIAutomationExpandCollapsePattern *)pattern);
    case ACTION_SET_VALUE:
        return IUIAutomationValuePattern_SetValue((IUIAutomationValuePattern *)pattern, text);
    case ACTION_SET_RANGE:
        return IUIAutomationRangeValuePattern_SetValue((IUIAutomationRangeValuePattern *)pattern, request->number);
    case ACTION_SET_LEGACY:
        return IUIAutomationLegacyIAccessiblePattern_SetValue((IUIAutomationLegacyIAccessiblePattern *)pattern, text);
    case ACTION_SCROLL_TO: /* -1 is UIA_ScrollPatternNoScroll */
        return IUIAutomationScrollPattern_SetScrollPercent((IUIAutomationScrollPattern *)pattern, request->horizontal,
                                                           request->vertical);
    case ACTION_SCROLL_INTO_VIEW:
        return IUIAutomationScrollItemPattern_ScrollIntoView((IUIAutomationScrollItemPattern *)pattern);
    case ACTION_REALIZE:
        return IUIAutomationVirtualizedItemPattern_Realize((IUIAutomationVirtualizedItemPattern *)pattern);
    default:
        return IUIAutomationElement_SetFocus((IUIAutomationElement *)pattern);
    }
}

static bool is_refusal(HRESULT result, enum action action)
{
    if (result == UIA_NOT_ENABLED || result == UIA_NOT_SUPPORTED || result == E_NOTIMPL ||
        result == DISP_E_MEMBERNOTFOUND)
        return true;
    /* Invoke and Toggle run the application's own handler, which may throw these after it has done its work. */
    bool runs_handler = action == ACTION_INVOKE || action == ACTION_TOGGLE;
    const HRESULT out_of_range = (HRESULT)0x80131502;
    return !runs_handler && (result == UIA_INVALID_OPERATION || result == E_INVALIDARG || result == out_of_range);
}

/* NULL if it cannot be read. */
static char *read_legacy_value(const struct element *element, IUIAutomationLegacyIAccessiblePattern *pattern)
{
    BSTR value = NULL;
    if (element->password || FAILED(IUIAutomationLegacyIAccessiblePattern_get_CurrentValue(pattern, &value)))
        return NULL;
    return value ? uia_take_text(value) : text_copy("");
}

enum delivery uia_act(struct element *element, const struct action_request *request, struct error *error)
{
    void *pattern = pattern_for(element, request->action, error);
    if (!pattern)
        return DELIVERY_REFUSED;
    BSTR text = request->text ? uia_make_text(request->text) : NULL;

    /* Every element has the legacy pattern, and one that holds no text may accept a value and drop it. */
    char *before = request->action == ACTION_SET_LEGACY ? read_legacy_value(element, pattern) : NULL;
    HRESULT result = call_pattern(pattern, request, text);
    char *after = before && SUCCEEDED(result) ? read_legacy_value(element, pattern) : NULL;
    bool dropped = after && text_equal(after, before) && !text_equal(after, request->text);
    free(before);
    free(after);
    SysFreeString(text);
    UIA_RELEASE(pattern);
    if (dropped) {
        error_set(error, ERR_OUTCOME_UNKNOWN, "%s reads as it did before.", element_slug(element));
        return DELIVERY_UNKNOWN;
    }
    if (SUCCEEDED(result))
        return DELIVERY_DONE;
    bool refused = is_refusal(result, request->action);
    if (refused && result != UIA_NOT_ENABLED)
        wide_fail(error, ERR_ACTION_REFUSED, (DWORD)result, "The application refused");
    else
        uia_fail(result, error);
    return refused ? DELIVERY_REFUSED : DELIVERY_UNKNOWN;
}

/* Until it is realized, a placeholder need answer nothing, so it is described by what found it. */
static struct element *wrap_placeholder(const struct element *container, IUIAutomationElement *found, const char *text)
{
    struct error unanswered;
    struct element *item = element_new(container->provider, container->provider->ops->copy_native(found));
    item->window = container->window;
    item->toolkit = container->toolkit;
    item->in_rows = true;
    if (!element_refresh(item, &unanswered) || !*item->name) {
        item->type = CONTROL_LIST_ITEM;
        item->patterns |= PATTERN_VIRTUALIZED;
        item->enabled = item->has_state = true;
        item->name_failed = false;
        element_set_text(&item->name, text_copy(text));
    }
    item->offscreen |= (item->patterns & PATTERN_VIRTUALIZED) && IsRectEmpty(&item->bounds);
    return item;
}

static HRESULT find_items(const struct element *container, IUIAutomationItemContainerPattern *pattern,
                          PROPERTYID property, const char *text, struct element_list *items)
{
    IUIAutomationElement *first = NULL, *second = NULL;
    VARIANT wanted;
    V_VT(&wanted) = VT_BSTR;
    V_BSTR(&wanted) = uia_make_text(text);
    HRESULT result = IUIAutomationItemContainerPattern_FindItemByProperty(pattern, NULL, property, wanted, &first);
    if (first)
        result = IUIAutomationItemContainerPattern_FindItemByProperty(pattern, first, property, wanted, &second);

    /* A search may void the placeholder that the last one gave, so the item to be acted on is fetched last. */
    if (first && !second && result != UIA_TIMED_OUT) {
        UIA_RELEASE(first);
        first = NULL;
        result = IUIAutomationItemContainerPattern_FindItemByProperty(pattern, NULL, property, wanted, &first);
    }
    if (first)
        element_list_add(items, wrap_placeholder(container, first, text));
    if (second)
        element_list_add(items, wrap_placeholder(container, second, text));
    UIA_RELEASE(first);
    UIA_RELEASE(second);
    VariantClear(&wanted);
    return result;
}

static bool rows_have_ids(const struct element *container)
{
    for (size_t i = 0; i < container->children.count; i++)
        if (element_is_row(container->children.items[i]) && *container->children.items[i]->automation_id)
            return true;
    return false;
}

bool uia_find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error)
{
    IUIAutomationItemContainerPattern *pattern = GET_PATTERN(container, ItemContainer, error);
    if (!pattern)
        return error->code != ERR_TARGET_NOT_RESPONDING;
    /* A container answers E_INVALIDARG for a property that it cannot search by. */
    HRESULT result = find_items(container, pattern, UIA_NamePropertyId, text, items);
    if (!items->count && result != UIA_TIMED_OUT && rows_have_ids(container))
        result = find_items(container, pattern, UIA_AutomationIdPropertyId, text, items);
    UIA_RELEASE(pattern);
    return result != UIA_TIMED_OUT || uia_fail(result, error);
}

/* Leaves *range NULL if the element has no text after all. */
static bool get_document(struct element *element, IUIAutomationTextRange **range, struct error *error)
{
    IUIAutomationTextPattern *pattern = GET_PATTERN(element, Text, error);
    if (!pattern)
        return error->code == ERR_PATTERN_UNSUPPORTED;
    HRESULT result = IUIAutomationTextPattern_get_DocumentRange(pattern, range);
    UIA_RELEASE(pattern);
    return SUCCEEDED(result) || uia_fail(result, error);
}

static bool read_document(struct element *element, BSTR *text, struct error *error)
{
    IUIAutomationTextRange *range = NULL;
    if (!get_document(element, &range, error))
        return false;
    HRESULT result = range ? IUIAutomationTextRange_GetText(range, VALUE_MAX_CHARACTERS, text) : S_OK;
    UIA_RELEASE(range);
    return SUCCEEDED(result) || uia_fail(result, error);
}

static bool read_selected_name(struct element *element, BSTR *text, struct error *error)
{
    IUIAutomationElementArray *selection = NULL;
    IUIAutomationElement *first = NULL;
    int count = 0;
    IUIAutomationSelectionPattern *pattern = GET_PATTERN(element, Selection, error);
    if (!pattern)
        return error->code == ERR_PATTERN_UNSUPPORTED;
    HRESULT result = IUIAutomationSelectionPattern_GetCurrentSelection(pattern, &selection);
    if (SUCCEEDED(result) && selection && SUCCEEDED(IUIAutomationElementArray_get_Length(selection, &count)) && count &&
        SUCCEEDED(IUIAutomationElementArray_GetElement(selection, 0, &first)) && first)
        result = IUIAutomationElement_get_CurrentName(first, text);
    UIA_RELEASE(first);
    UIA_RELEASE(selection);
    UIA_RELEASE(pattern);
    return SUCCEEDED(result) || uia_fail(result, error);
}

static bool read_current_text(struct element *element, enum element_text which, BSTR *text, struct error *error)
{
    IUIAutomationElement *native = element->native;
    HRESULT result;
    uia_begin(element->provider, 0);
    if (which == TEXT_ACCELERATOR)
        result = IUIAutomationElement_get_CurrentAcceleratorKey(native, text);
    else if (which == TEXT_ACCESS_KEY)
        result = IUIAutomationElement_get_CurrentAccessKey(native, text);
    else
        result = IUIAutomationElement_get_CurrentHelpText(native, text);
    return SUCCEEDED(result) || (element->patterns & PATTERN_VIRTUALIZED) || uia_fail(result, error);
}

bool uia_read_text(struct element *element, enum element_text which, char **text, struct error *error)
{
    BSTR wide = NULL;
    bool read;
    if (which == TEXT_DOCUMENT)
        read = read_document(element, &wide, error);
    else if (which == TEXT_SELECTED_ITEM)
        read = read_selected_name(element, &wide, error);
    else
        read = read_current_text(element, which, &wide, error);
    *text = wide ? uia_take_text(wide) : NULL;
    return read;
}

static char *spell_attribute(struct uia *uia, const VARIANT *value)
{
    IUnknown *mixed = NULL;
    switch (V_VT(value)) {
    case VT_BSTR:
        return wide_to_text(V_BSTR(value));
    case VT_BOOL:
        return text_copy(V_BOOL(value) ? "True" : "False");
    case VT_I4:
        return text_format("%ld", V_I4(value));
    case VT_R8:
        return text_format("%.15g", V_R8(value));
    default:
        /* The two reserved values are singletons, told apart by address. */
        IUIAutomation2_get_ReservedMixedAttributeValue(uia->automation, &mixed);
        bool is_mixed = V_VT(value) == VT_UNKNOWN && V_UNKNOWN(value) == mixed;
        UIA_RELEASE(mixed);
        return text_copy(is_mixed ? "Mixed" : "NotSupported");
    }
}

bool uia_read_text_style(struct element *element, cJSON *properties, struct error *error)
{
    /* mingw-w64 has no names for the ids. */
    static const struct {
        const char *name;
        TEXTATTRIBUTEID id;
    } attributes[] = {{"FontWeight", 40007},      {"FontName", 40005}, {"FontSize", 40006},
                      {"ForegroundColor", 40008}, {"IsItalic", 40014}, {"StrikethroughStyle", 40026}};
    IUIAutomationTextRange *range = NULL;
    HRESULT result = S_OK;
    if (!get_document(element, &range, error))
        return false;
    for (size_t i = 0; range && i < COUNT_OF(attributes) && result != UIA_TIMED_OUT; i++) {
        VARIANT value;
        VariantInit(&value);
        struct uia *uia = uia_begin(element->provider, 0);
        result = IUIAutomationTextRange_GetAttributeValue(range, attributes[i].id, &value);
        char *text = SUCCEEDED(result) ? spell_attribute(uia, &value) : text_copy("Unavailable");
        json_set_text(properties, attributes[i].name, text);
        free(text);
        VariantClear(&value);
    }
    UIA_RELEASE(range);
    return result != UIA_TIMED_OUT || uia_fail(result, error);
}
