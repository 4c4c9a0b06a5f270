#include "service/elements/uia/uia_patterns.h"

static void *get_pattern(struct element *element, PATTERNID id, REFIID interface_id, struct error *error)
{
    void *pattern = NULL;
    IUIAutomationElement *native = element->native;
    uia_begin(element->provider, 0);
    /* Only an element that was read alone has any in its cache. */
    HRESULT result = TRACED(IUIAutomationElement_GetCachedPatternAs(native, id, interface_id, &pattern));
    if (SUCCEEDED(result) && pattern)
        return pattern;
    result = TRACED(IUIAutomationElement_GetCurrentPatternAs(native, id, interface_id, &pattern));
    if (FAILED(result) && result != E_NOINTERFACE)
        uia_fail(result, error);
    else if (!pattern)
        error_set(error, ERR_PATTERN_UNSUPPORTED, "%s no longer supports that pattern.", element_mention(element));
    return pattern;
}

#define GET_PATTERN(element, Name, error)                                                                              \
    get_pattern(element, UIA_##Name##PatternId, &IID_IUIAutomation##Name##Pattern, error)

void *uia_get_pattern(struct element *element, enum pattern pattern, struct error *error)
{
    switch (pattern) {
    case PATTERN_INVOKE:
        return GET_PATTERN(element, Invoke, error);
    case PATTERN_TOGGLE:
        return GET_PATTERN(element, Toggle, error);
    case PATTERN_SELECTION_ITEM:
        return GET_PATTERN(element, SelectionItem, error);
    case PATTERN_EXPAND:
        return GET_PATTERN(element, ExpandCollapse, error);
    case PATTERN_VALUE:
        return GET_PATTERN(element, Value, error);
    case PATTERN_RANGE:
        return GET_PATTERN(element, RangeValue, error);
    case PATTERN_TEXT:
        return GET_PATTERN(element, Text, error);
    case PATTERN_SELECTION:
        return GET_PATTERN(element, Selection, error);
    case PATTERN_SCROLL:
        return GET_PATTERN(element, Scroll, error);
    case PATTERN_SCROLL_ITEM:
        return GET_PATTERN(element, ScrollItem, error);
    case PATTERN_LEGACY:
        return GET_PATTERN(element, LegacyIAccessible, error);
    case PATTERN_ITEM_CONTAINER:
        return GET_PATTERN(element, ItemContainer, error);
    case PATTERN_VIRTUALIZED:
        return GET_PATTERN(element, VirtualizedItem, error);
    case PATTERN_GRID:
        return GET_PATTERN(element, Grid, error);
    case PATTERN_TABLE:
        return GET_PATTERN(element, Table, error);
    case PATTERNS_INVOKABLE:
        break;
    }
    error_set(error, ERR_INTERNAL, "The uia provider has no interface for that pattern.");
    return NULL;
}
