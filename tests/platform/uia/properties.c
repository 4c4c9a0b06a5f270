/* Reading a property from a provider, through its patterns where the property belongs to one. */
#include "tests/platform/uia/core.h"

/* clang-format off */
#define PATTERNS(X) \
    X(Invoke) \
    X(Toggle) \
    X(Value) \
    X(RangeValue) \
    X(Scroll) \
    X(ScrollItem) \
    X(Selection) \
    X(SelectionItem) \
    X(ExpandCollapse) \
    X(Text) \
    X(Window) \
    X(LegacyIAccessible) \
    X(ItemContainer) \
    X(VirtualizedItem) \
    X(Grid) \
    X(GridItem) \
    X(Table) \
    X(TableItem) \
    X(Transform) \
    X(Dock) \
    X(MultipleView)
/* clang-format on */

const struct pattern_facts *pattern_facts(PATTERNID pattern, PROPERTYID or_available)
{
#define X(name)                                                                                                        \
    {UIA_##name##PatternId, UIA_Is##name##PatternAvailablePropertyId, &IID_I##name##Provider,                          \
     &IID_IUIAutomation##name##Pattern},
    static const struct pattern_facts all[] = {PATTERNS(X)};
#undef X
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].pattern == pattern || all[i].available == or_available)
            return &all[i];
    return NULL;
}

IUnknown *provider_pattern(IRawElementProviderSimple *provider, PATTERNID pattern)
{
    IUnknown *object = NULL, *typed = NULL;
    const struct pattern_facts *facts = pattern_facts(pattern, 0);
    if (facts && SUCCEEDED(IRawElementProviderSimple_GetPatternProvider(provider, pattern, &object)) && object) {
        IUnknown_QueryInterface(object, facts->provider, (void **)&typed);
        IUnknown_Release(object);
    }
    return typed;
}

#define GETTER(pattern, name, type)                                                                                    \
    {UIA_##pattern##name##PropertyId, UIA_##pattern##PatternId, METHOD(I##pattern##Provider, get_##name), VALUE_##type}
#define ARRAY_GETTER(pattern, name)                                                                                    \
    {UIA_##pattern##name##PropertyId, UIA_##pattern##PatternId, METHOD(I##pattern##Provider, Get##name), VALUE_NODES}
static const struct getter {
    PROPERTYID id;
    PATTERNID pattern;
    int method;
    enum value_type type;
} getters[] = {
    GETTER(Value, Value, TEXT),
    GETTER(Value, IsReadOnly, BOOL),
    GETTER(Toggle, ToggleState, INT),
    GETTER(RangeValue, Value, REAL),
    GETTER(RangeValue, IsReadOnly, BOOL),
    GETTER(RangeValue, Minimum, REAL),
    GETTER(RangeValue, Maximum, REAL),
    GETTER(RangeValue, LargeChange, REAL),
    GETTER(RangeValue, SmallChange, REAL),
    GETTER(Scroll, HorizontalScrollPercent, REAL),
    GETTER(Scroll, VerticalScrollPercent, REAL),
    GETTER(Scroll, HorizontalViewSize, REAL),
    GETTER(Scroll, VerticalViewSize, REAL),
    GETTER(Scroll, HorizontallyScrollable, BOOL),
    GETTER(Scroll, VerticallyScrollable, BOOL),
    GETTER(Selection, CanSelectMultiple, BOOL),
    GETTER(Selection, IsSelectionRequired, BOOL),
    ARRAY_GETTER(Selection, Selection),
    GETTER(Grid, RowCount, INT),
    GETTER(Grid, ColumnCount, INT),
    GETTER(GridItem, Row, INT),
    GETTER(GridItem, Column, INT),
    GETTER(GridItem, ContainingGrid, NODE),
    ARRAY_GETTER(Table, ColumnHeaders),
    ARRAY_GETTER(Table, RowHeaders),
    ARRAY_GETTER(TableItem, ColumnHeaderItems),
    ARRAY_GETTER(TableItem, RowHeaderItems),
    GETTER(SelectionItem, IsSelected, BOOL),
    GETTER(SelectionItem, SelectionContainer, NODE),
    GETTER(ExpandCollapse, ExpandCollapseState, INT),
    GETTER(LegacyIAccessible, ChildId, INT),
    GETTER(LegacyIAccessible, Name, TEXT),
    GETTER(LegacyIAccessible, Value, TEXT),
    GETTER(LegacyIAccessible, Description, TEXT),
    GETTER(LegacyIAccessible, Role, INT),
    GETTER(LegacyIAccessible, State, INT),
    GETTER(LegacyIAccessible, Help, TEXT),
    GETTER(LegacyIAccessible, KeyboardShortcut, TEXT),
    GETTER(LegacyIAccessible, DefaultAction, TEXT),
};

/* Takes the array. */
static void put_nodes(SAFEARRAY *items, HWND window, struct buffer *out)
{
    struct buffer nodes = {0};
    for (LONG i = 0; items && i < (LONG)items->rgsabound[0].cElements; i++) {
        IUnknown *item = NULL;
        SafeArrayGetElement(items, &i, &item);
        struct node node = server_node(item, window);
        buffer_append(&nodes, &node, sizeof node);
    }
    value_put(out, VALUE_NODES, nodes.data, nodes.size);
    buffer_free(&nodes);
    SafeArrayDestroy(items);
}

static HRESULT read_getter(IUnknown *pattern, const struct getter *getter, HWND window, struct buffer *out)
{
    union {
        double real;
        int whole;
        void *pointer;
    } got = {0};
    HRESULT result = ((HRESULT(WINAPI **)(IUnknown *, void *))pattern->lpVtbl)[getter->method](pattern, &got);
    if (FAILED(result))
        return result;
    if (getter->type == VALUE_TEXT) {
        value_put_text(out, got.pointer);
        SysFreeString(got.pointer);
    } else if (getter->type == VALUE_NODES) {
        put_nodes(got.pointer, window, out);
    } else if (getter->type == VALUE_NODE) {
        struct node node = server_node(got.pointer, window);
        value_put(out, VALUE_NODE, &node, sizeof node);
    } else {
        value_put(out, getter->type, &got, getter->type == VALUE_REAL ? sizeof got.real : sizeof got.whole);
    }
    return S_OK;
}

static HRESULT read_fragment(IRawElementProviderSimple *provider, HWND window, PROPERTYID id, struct buffer *out)
{
    IRawElementProviderFragment *fragment;
    HRESULT result =
        IUnknown_QueryInterface((IUnknown *)provider, &IID_IRawElementProviderFragment, (void **)&fragment);
    if (FAILED(result))
        return result;
    struct UiaRect bounds;
    SAFEARRAY *parts = NULL;
    if (id == UIA_BoundingRectanglePropertyId) {
        if (SUCCEEDED(result = IRawElementProviderFragment_get_BoundingRectangle(fragment, &bounds)))
            value_put(out, VALUE_REALS, &bounds, sizeof bounds);
    } else if (SUCCEEDED(result = IRawElementProviderFragment_GetRuntimeId(fragment, &parts)) && parts) {
        /* UiaAppendRuntimeId stands for the id of the window that hosts the fragment. */
        const int *own = parts->pvData, host[] = {42, (int)(INT_PTR)window, 4};
        size_t appended = own[0] == UiaAppendRuntimeId;
        struct buffer whole = {0};
        buffer_append(&whole, host, appended * sizeof host);
        buffer_append(&whole, own + appended, (parts->rgsabound[0].cElements - appended) * sizeof *own);
        value_put(out, VALUE_INTS, whole.data, whole.size);
        buffer_free(&whole);
        SafeArrayDestroy(parts);
    }
    IRawElementProviderFragment_Release(fragment);
    return result;
}

/* Adds nothing to `out` where the provider has no answer. */
HRESULT provider_property(IRawElementProviderSimple *provider, struct node node, PROPERTYID id, struct buffer *out)
{
    if (id == UIA_BoundingRectanglePropertyId || id == UIA_RuntimeIdPropertyId)
        return node.object ? read_fragment(provider, node.window, id, out) : S_OK;
    const struct pattern_facts *facts = pattern_facts(0, id);
    const struct getter *getter = NULL;
    for (size_t i = 0; i < COUNT_OF(getters); i++)
        if (getters[i].id == id)
            getter = &getters[i];
    HRESULT result = S_OK;
    if (facts || getter) {
        IUnknown *pattern = provider_pattern(provider, facts ? facts->pattern : getter->pattern);
        if (!pattern)
            return S_OK;
        if (facts)
            value_put_bool(out, true);
        else
            result = read_getter(pattern, getter, node.window, out);
        IUnknown_Release(pattern);
        return result;
    }
    VARIANT variant = {0};
    result = IRawElementProviderSimple_GetPropertyValue(provider, id, &variant);
    if (SUCCEEDED(result) && id == UIA_LabeledByPropertyId && V_VT(&variant) == VT_UNKNOWN) {
        struct node label = server_node(V_UNKNOWN(&variant), node.window);
        value_put(out, VALUE_NODE, &label, sizeof label);
        return S_OK;
    }
    if (SUCCEEDED(result) && V_VT(&variant) != VT_EMPTY)
        value_put_variant(out, &variant);
    VariantClear(&variant);
    return result;
}
