#include "service/elements/uia/uia_properties.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/wide.h"

#include <commctrl.h>
#include <stdlib.h>
#include <string.h>

enum {
    MINIMIZED_EDGE = -10000 /* Windows parks a minimized window at -32000, before scaling */
};

struct availability {
    PROPERTYID property;
    enum pattern pattern;
};

/* Not static tables: to MSVC's C compiler the SDK's ids are variables. */
#define AVAILABILITIES                                                                                                 \
    {                                                                                                                  \
        {.property = UIA_IsInvokePatternAvailablePropertyId, .pattern = PATTERN_INVOKE},                               \
        {.property = UIA_IsTogglePatternAvailablePropertyId, .pattern = PATTERN_TOGGLE},                               \
        {.property = UIA_IsSelectionItemPatternAvailablePropertyId, .pattern = PATTERN_SELECTION_ITEM},                \
        {.property = UIA_IsExpandCollapsePatternAvailablePropertyId, .pattern = PATTERN_EXPAND},                       \
        {.property = UIA_IsValuePatternAvailablePropertyId, .pattern = PATTERN_VALUE},                                 \
        {.property = UIA_IsRangeValuePatternAvailablePropertyId, .pattern = PATTERN_RANGE},                            \
        {.property = UIA_IsTextPatternAvailablePropertyId, .pattern = PATTERN_TEXT},                                   \
        {.property = UIA_IsSelectionPatternAvailablePropertyId, .pattern = PATTERN_SELECTION},                         \
        {.property = UIA_IsScrollPatternAvailablePropertyId, .pattern = PATTERN_SCROLL},                               \
        {.property = UIA_IsScrollItemPatternAvailablePropertyId, .pattern = PATTERN_SCROLL_ITEM},                      \
        {.property = UIA_IsLegacyIAccessiblePatternAvailablePropertyId, .pattern = PATTERN_LEGACY},                    \
        {.property = UIA_IsItemContainerPatternAvailablePropertyId, .pattern = PATTERN_ITEM_CONTAINER},                \
        {.property = UIA_IsVirtualizedItemPatternAvailablePropertyId, .pattern = PATTERN_VIRTUALIZED},                 \
    }

bool uia_add_properties(IUIAutomationCacheRequest *request, const PROPERTYID *properties, size_t count)
{
    bool added = true;
    for (size_t i = 0; i < count; i++)
        added &= SUCCEEDED(TRACED(IUIAutomationCacheRequest_AddProperty(request, properties[i])));
    return added;
}

bool uia_cache_properties(IUIAutomationCacheRequest *request, enum uia_detail detail)
{
    const struct availability patterns[] = AVAILABILITIES;
    const PROPERTYID to_match[] = {
        UIA_RuntimeIdPropertyId,          UIA_ControlTypePropertyId, UIA_NamePropertyId,
        UIA_AutomationIdPropertyId,       UIA_ClassNamePropertyId,   UIA_BoundingRectanglePropertyId,
        UIA_NativeWindowHandlePropertyId, UIA_IsOffscreenPropertyId, UIA_IsGridPatternAvailablePropertyId,
    };
    const PROPERTYID state[] = {
        UIA_IsEnabledPropertyId,
        UIA_IsPasswordPropertyId,
        UIA_HasKeyboardFocusPropertyId,
        UIA_IsKeyboardFocusablePropertyId,
        UIA_ValueValuePropertyId,
        UIA_ValueIsReadOnlyPropertyId,
        UIA_RangeValueValuePropertyId,
        UIA_RangeValueIsReadOnlyPropertyId,
        UIA_ToggleToggleStatePropertyId,
        UIA_ExpandCollapseExpandCollapseStatePropertyId,
        UIA_SelectionItemIsSelectedPropertyId,
        UIA_SelectionCanSelectMultiplePropertyId,
        UIA_ScrollHorizontallyScrollablePropertyId,
        UIA_ScrollVerticallyScrollablePropertyId,
        UIA_ScrollHorizontalScrollPercentPropertyId,
        UIA_ScrollVerticalScrollPercentPropertyId,
    };
    bool added = uia_add_properties(request, to_match, COUNT_OF(to_match));
    if (detail == UIA_TO_MATCH)
        return added;
    added &= uia_add_properties(request, state, COUNT_OF(state));
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        added &= SUCCEEDED(TRACED(IUIAutomationCacheRequest_AddProperty(request, patterns[i].property)));
    return added;
}

static VARIANT cached(const struct element *element, PROPERTYID property)
{
    VARIANT value;
    VariantInit(&value);
    TRACED(IUIAutomationElement_GetCachedPropertyValue((IUIAutomationElement *)element->native, property, &value));
    return value;
}

/* Flags and enumerations too. */
static double cached_number(const struct element *element, PROPERTYID property)
{
    VARIANT value = cached(element, property);
    double number = 0;
    if (V_VT(&value) == VT_BOOL)
        number = V_BOOL(&value) != VARIANT_FALSE;
    else if (V_VT(&value) == VT_I4)
        number = V_I4(&value);
    else if (V_VT(&value) == VT_R8)
        number = V_R8(&value);
    VariantClear(&value);
    return number;
}

static bool cached_flag(const struct element *element, PROPERTYID property)
{
    return cached_number(element, property) != 0;
}

/* A provider may send any number at all. */
static int cached_state(const struct element *element, PROPERTYID property, int last)
{
    double state = cached_number(element, property);
    return state >= 0 && state <= last ? (int)state : last;
}

/* False if the provider gave an error, which a cache keeps in place of the property. */
static bool load_text(struct element *element, PROPERTYID property, char **field)
{
    VARIANT value;
    VariantInit(&value);
    HRESULT result =
        TRACED(IUIAutomationElement_GetCachedPropertyValue((IUIAutomationElement *)element->native, property, &value));
    element_set_text(field,
                     V_VT(&value) == VT_BSTR && SysStringLen(V_BSTR(&value)) ? wide_to_text(V_BSTR(&value)) : NULL);
    VariantClear(&value);
    return SUCCEEDED(result);
}

static void load_runtime_id(struct element *element)
{
    VARIANT value = cached(element, UIA_RuntimeIdPropertyId);
    const SAFEARRAY *parts = V_VT(&value) == (VT_ARRAY | VT_I4) ? V_ARRAY(&value) : NULL;
    element_set_runtime_id(element, parts ? parts->pvData : NULL,
                           parts && parts->cDims == 1 ? parts->rgsabound[0].cElements : 0);
    VariantClear(&value);
}

static void load_pattern_state(struct element *element)
{
    unsigned patterns = element->patterns;
    bool scrolls = patterns & PATTERN_SCROLL;
    if (patterns & (PATTERN_VALUE | PATTERN_RANGE))
        element->read_only = cached_flag(element, patterns & PATTERN_VALUE ? UIA_ValueIsReadOnlyPropertyId
                                                                           : UIA_RangeValueIsReadOnlyPropertyId);
    if (patterns & PATTERN_RANGE)
        element->range = cached_number(element, UIA_RangeValueValuePropertyId);
    if (patterns & PATTERN_TOGGLE)
        element->toggle =
            (enum toggle_state)cached_state(element, UIA_ToggleToggleStatePropertyId, TOGGLE_INDETERMINATE);
    if (patterns & PATTERN_EXPAND)
        element->expand =
            (enum expand_state)cached_state(element, UIA_ExpandCollapseExpandCollapseStatePropertyId, EXPAND_LEAF);
    element->selected =
        (patterns & PATTERN_SELECTION_ITEM) && cached_flag(element, UIA_SelectionItemIsSelectedPropertyId);
    element->selects_several =
        (patterns & PATTERN_SELECTION) && cached_flag(element, UIA_SelectionCanSelectMultiplePropertyId);
    element->scrolls_across = scrolls && cached_flag(element, UIA_ScrollHorizontallyScrollablePropertyId);
    element->scrolls_down = scrolls && cached_flag(element, UIA_ScrollVerticallyScrollablePropertyId);
    if (scrolls) {
        element->horizontal_percent = cached_number(element, UIA_ScrollHorizontalScrollPercentPropertyId);
        element->vertical_percent = cached_number(element, UIA_ScrollVerticalScrollPercentPropertyId);
    }
}

/* Windows gives a classic slider's value as a percentage, where its application and its user count positions. */
static void load_trackbar_position(struct element *element)
{
    DWORD_PTR position;
    if (!element->handle || !strstr(element->class_name, "msctls_trackbar32"))
        return;
    DWORD patience = clock_until(element->provider->deadline);
    if (!SendMessageTimeoutW(element->handle, TBM_GETPOS, 0, 0, SMTO_BLOCK, patience, &position)) {
        trace("failed: SendMessageTimeoutW of TBM_GETPOS: %lu", GetLastError());
        return;
    }
    element->patterns = (element->patterns & ~(unsigned)PATTERN_VALUE) | PATTERN_RANGE;
    element->range = (int)position;
    element->read_only = false;
}

bool uia_is_legacy_row(const struct element *element)
{
    return element->is_grid_row && element->toolkit == TOOLKIT_FORMS && element->type == CONTROL_CUSTOM;
}

bool uia_legacy_is_selected(struct element *element)
{
    return uia_current_number(element->provider, element->native, UIA_LegacyIAccessibleStatePropertyId) &
           STATE_SYSTEM_SELECTED;
}

static void load_state(struct element *element)
{
    const struct availability patterns[] = AVAILABILITIES;
    /* One that fails to say is taken for enabled, and is left to refuse an action itself. */
    VARIANT enabled = cached(element, UIA_IsEnabledPropertyId);
    element->enabled = V_VT(&enabled) != VT_BOOL || V_BOOL(&enabled) != VARIANT_FALSE;
    element->password = cached_flag(element, UIA_IsPasswordPropertyId);
    element->focused = cached_flag(element, UIA_HasKeyboardFocusPropertyId);
    element->focusable = cached_flag(element, UIA_IsKeyboardFocusablePropertyId);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (cached_flag(element, patterns[i].property))
            element->patterns |= patterns[i].pattern;
    load_pattern_state(element);
    load_trackbar_position(element);
    if (uia_is_legacy_row(element)) {
        element->patterns |= PATTERN_SELECTION_ITEM;
        element->selected = uia_legacy_is_selected(element);
    }
    /* A password's value, should a provider hand it over, never leaves the cache. */
    element_set_text(&element->value, NULL);
    element->value_failed = false;
    if ((element->patterns & PATTERN_VALUE) && !element->password)
        element->value_failed = !load_text(element, UIA_ValueValuePropertyId, &element->value);
    element->has_state = true;
}

static void load_properties(struct element *element, enum uia_detail detail)
{
    IUIAutomationElement *native = element->native;
    UIA_HWND handle = NULL;
    load_runtime_id(element);
    element->name_failed = !load_text(element, UIA_NamePropertyId, &element->name);
    element->name_failed |= !load_text(element, UIA_AutomationIdPropertyId, &element->automation_id);
    load_text(element, UIA_ClassNamePropertyId, &element->class_name);
    if (FAILED(TRACED(IUIAutomationElement_get_CachedBoundingRectangle(native, &element->bounds))))
        SetRectEmpty(&element->bounds);
    HRESULT result = TRACED(IUIAutomationElement_get_CachedNativeWindowHandle(native, &handle));
    if (SUCCEEDED(result) && handle)
        element->handle = handle;
    element->type = (int)cached_number(element, UIA_ControlTypePropertyId);
    element->offscreen = cached_flag(element, UIA_IsOffscreenPropertyId);
    element->patterns = cached_flag(element, UIA_IsGridPatternAvailablePropertyId) ? PATTERN_GRID : 0;
    if (detail == UIA_WITH_STATE)
        load_state(element);
}

/* WPF's elements follow a minimized window to its parking place, and do not call themselves offscreen. */
static void note_minimized(struct element *element)
{
    bool in_doubt = element->offscreen || element->bounds.left < MINIMIZED_EDGE || element->handle == element->window;
    element->minimized = in_doubt && IsIconic(element->window);
    element->offscreen |= element->minimized;
}

struct element *uia_wrap(struct provider *provider, IUIAutomationElement *native, enum uia_detail detail,
                         const struct element *near_by)
{
    if (!native)
        return NULL;
    struct element *element = element_new(provider, native);
    load_properties(element, detail);
    /* An owned dialog or a popup hangs in its owner's tree, but is a top-level window of its own. */
    HWND own = element->handle ? GetAncestor(element->handle, GA_ROOT) : NULL;
    element->window = own ? own : near_by->window;
    element->toolkit = own ? toolkit_of(element->handle) : near_by->toolkit;
    note_minimized(element);
    return element;
}

struct element *uia_wrap_unread(IUIAutomationElement *native, const struct element *near_by)
{
    struct element *element = element_new(near_by->provider, native);
    element->window = near_by->window;
    element->toolkit = near_by->toolkit;
    return element;
}

void uia_reload(struct element *element, IUIAutomationElement *native)
{
    UIA_RELEASE(element->native);
    element->native = native;
    load_properties(element, UIA_WITH_STATE);
    note_minimized(element);
}
