/* The client's side of control patterns and text ranges. */
#include "tests/platform/uia/client.h"

struct pattern {
    struct object object;
    struct element *element;
    PATTERNID id;
    int range;
};

#define SELF ((struct pattern *)self)

static HRESULT ask(void *self, struct request request, const VARIANT *argument, struct buffer *answer)
{
    struct buffer arguments = {0};
    value_put_variant(&arguments, argument ? argument : &(VARIANT){0});
    request.operation = OP_CALL;
    request.id = SELF->id;
    request.range = SELF->range;
    HRESULT result = element_ask(SELF->element, request, &arguments, answer);
    buffer_free(&arguments);
    return result;
}

/* A method that changes something, which AutoSetFocus precedes with a change of focus. */
static HRESULT act(void *self, struct request request, const wchar_t *text)
{
    struct buffer answer = {0};
    VARIANT argument = {0};
    V_VT(&argument) = VT_BSTR;
    V_BSTR(&argument) = (BSTR)text;
    request.auto_focus = SELF->element->automation->auto_focus && SELF->id != UIA_ScrollPatternId &&
                         SELF->id != UIA_ScrollItemPatternId && SELF->id != UIA_VirtualizedItemPatternId &&
                         SELF->id != UIA_WindowPatternId && SELF->id != UIA_TransformPatternId;
    HRESULT result = ask(self, request, &argument, &answer);
    buffer_free(&answer);
    return result;
}

#define ACTION(pattern, name)                                                                                          \
    static HRESULT WINAPI pattern##_##name(IUIAutomation##pattern##Pattern *self)                                      \
    {                                                                                                                  \
        return act(self, (struct request){.method = METHOD(I##pattern##Provider, name)}, NULL);                        \
    }
ACTION(Invoke, Invoke)
ACTION(Toggle, Toggle)
ACTION(ExpandCollapse, Expand)
ACTION(ExpandCollapse, Collapse)
ACTION(SelectionItem, Select)
ACTION(SelectionItem, AddToSelection)
ACTION(SelectionItem, RemoveFromSelection)
ACTION(ScrollItem, ScrollIntoView)
ACTION(VirtualizedItem, Realize)
ACTION(LegacyIAccessible, DoDefaultAction)
ACTION(Window, Close)

#define TOGGLE(X) X(Toggle, ToggleState, enum ToggleState)
#define EXPAND(X) X(ExpandCollapse, ExpandCollapseState, enum ExpandCollapseState)
#define VALUE(X) X(Value, Value, BSTR) X(Value, IsReadOnly, BOOL)
#define RANGE(X)                                                                                                       \
    X(RangeValue, Value, double)                                                                                       \
    X(RangeValue, IsReadOnly, BOOL)                                                                                    \
    X(RangeValue, Minimum, double)                                                                                     \
    X(RangeValue, Maximum, double) X(RangeValue, LargeChange, double) X(RangeValue, SmallChange, double)
#define SCROLL(X)                                                                                                      \
    X(Scroll, HorizontalScrollPercent, double)                                                                         \
    X(Scroll, VerticalScrollPercent, double)                                                                           \
    X(Scroll, HorizontalViewSize, double)                                                                              \
    X(Scroll, VerticalViewSize, double) X(Scroll, HorizontallyScrollable, BOOL) X(Scroll, VerticallyScrollable, BOOL)
#define SELECTION(X) X(Selection, CanSelectMultiple, BOOL) X(Selection, IsSelectionRequired, BOOL)
#define ITEM(X) X(SelectionItem, IsSelected, BOOL) X(SelectionItem, SelectionContainer, IUIAutomationElement *)
#define LEGACY(X)                                                                                                      \
    X(LegacyIAccessible, ChildId, int)                                                                                 \
    X(LegacyIAccessible, Name, BSTR)                                                                                   \
    X(LegacyIAccessible, Value, BSTR)                                                                                  \
    X(LegacyIAccessible, Description, BSTR)                                                                            \
    X(LegacyIAccessible, Role, DWORD)                                                                                  \
    X(LegacyIAccessible, State, DWORD)                                                                                 \
    X(LegacyIAccessible, Help, BSTR)                                                                                   \
    X(LegacyIAccessible, KeyboardShortcut, BSTR) X(LegacyIAccessible, DefaultAction, BSTR)
#define WINDOW(X)                                                                                                      \
    X(Window, CanMaximize, BOOL)                                                                                       \
    X(Window, CanMinimize, BOOL)                                                                                       \
    X(Window, IsModal, BOOL)                                                                                           \
    X(Window, IsTopmost, BOOL)                                                                                         \
    X(Window, WindowVisualState, enum WindowVisualState)                                                               \
    X(Window, WindowInteractionState, enum WindowInteractionState)
#define TRANSFORM(X) X(Transform, CanMove, BOOL) X(Transform, CanResize, BOOL) X(Transform, CanRotate, BOOL)
#define GRID(X) X(Grid, RowCount, int) X(Grid, ColumnCount, int)
#define CELL(X) X(GridItem, Row, int) X(GridItem, Column, int) X(GridItem, ContainingGrid, IUIAutomationElement *)

#define X(pattern, name, type) DEFINE_GETTERS(IUIAutomation##pattern##Pattern, SELF->element, pattern, name, type)
TOGGLE(X)
EXPAND(X)
VALUE(X)
RANGE(X)
SCROLL(X)
SELECTION(X)
ITEM(X)
LEGACY(X)
WINDOW(X)
TRANSFORM(X)
GRID(X)
CELL(X)
X(Selection, Selection, IUIAutomationElementArray *)
X(Table, ColumnHeaders, IUIAutomationElementArray *)
X(Table, RowHeaders, IUIAutomationElementArray *)
X(TableItem, ColumnHeaderItems, IUIAutomationElementArray *)
X(TableItem, RowHeaderItems, IUIAutomationElementArray *)
#undef X

static HRESULT WINAPI set_value(IUIAutomationValuePattern *self, BSTR text)
{
    return act(self, (struct request){0}, text);
}

static HRESULT WINAPI set_legacy(IUIAutomationLegacyIAccessiblePattern *self, const WCHAR *text)
{
    return act(self, (struct request){.method = METHOD(ILegacyIAccessibleProvider, SetValue)}, text);
}

static HRESULT WINAPI select_legacy(IUIAutomationLegacyIAccessiblePattern *self, LONG flags)
{
    return act(self, (struct request){.method = METHOD(ILegacyIAccessibleProvider, Select), .whole = {flags}}, NULL);
}

static HRESULT WINAPI set_range(IUIAutomationRangeValuePattern *self, double number)
{
    return act(self, (struct request){.real = {number}}, NULL);
}

static HRESULT WINAPI scroll(IUIAutomationScrollPattern *self, enum ScrollAmount across, enum ScrollAmount down)
{
    return act(self, (struct request){.method = METHOD(IScrollProvider, Scroll), .whole = {across, down}}, NULL);
}

static HRESULT WINAPI scroll_to(IUIAutomationScrollPattern *self, double across, double down)
{
    return act(self, (struct request){.method = METHOD(IScrollProvider, SetScrollPercent), .real = {across, down}},
               NULL);
}

static HRESULT WINAPI set_window_state(IUIAutomationWindowPattern *self, enum WindowVisualState state)
{
    return act(self, (struct request){.method = METHOD(IWindowProvider, SetVisualState), .whole = {state}}, NULL);
}

static HRESULT WINAPI move(IUIAutomationTransformPattern *self, double x, double y)
{
    return act(self, (struct request){.method = METHOD(ITransformProvider, Move), .real = {x, y}}, NULL);
}

static HRESULT WINAPI resize(IUIAutomationTransformPattern *self, double width, double height)
{
    return act(self, (struct request){.method = METHOD(ITransformProvider, Resize), .real = {width, height}}, NULL);
}

static HRESULT ask_element(void *self, struct request request, const VARIANT *argument, IUIAutomationElement **out)
{
    struct buffer answer = {0};
    HRESULT result = ask(self, request, argument, &answer);
    const struct node *node = SUCCEEDED(result) ? value_bytes(value_first(&answer)) : NULL;
    *out = node && node->window ? element_from_answer(SELF->element->automation, *node) : NULL;
    buffer_free(&answer);
    return result;
}

static HRESULT WINAPI find_item(IUIAutomationItemContainerPattern *self, IUIAutomationElement *after, PROPERTYID id,
                                VARIANT wanted, IUIAutomationElement **out)
{
    int start = after ? (int)((struct element *)after)->node.object : 0;
    return ask_element(self, (struct request){.whole = {id, start}}, &wanted, out);
}

static HRESULT WINAPI grid_item(IUIAutomationGridPattern *self, int row, int column, IUIAutomationElement **out)
{
    return ask_element(self, (struct request){.whole = {row, column}}, NULL, out);
}

static HRESULT ask_value(void *self, struct request request, VARIANT *out)
{
    struct buffer answer = {0};
    HRESULT result = ask(self, request, NULL, &answer);
    *out = (VARIANT){0};
    if (SUCCEEDED(result) && answer.size)
        value_to_variant(value_first(&answer), out);
    buffer_free(&answer);
    return result;
}

static HRESULT ask_range(void *self, struct request request, IUIAutomationTextRange **out);

static HRESULT WINAPI document_range(IUIAutomationTextPattern *self, IUIAutomationTextRange **out)
{
    return ask_range(self, (struct request){0}, out);
}

static HRESULT WINAPI range_clone(IUIAutomationTextRange *self, IUIAutomationTextRange **out)
{
    return ask_range(self, (struct request){.method = METHOD(ITextRangeProvider, Clone)}, out);
}

static HRESULT WINAPI range_text(IUIAutomationTextRange *self, int limit, BSTR *out)
{
    VARIANT text;
    HRESULT result =
        ask_value(self, (struct request){.method = METHOD(ITextRangeProvider, GetText), .whole = {limit}}, &text);
    *out = V_BSTR(&text);
    return result;
}

static HRESULT WINAPI range_attribute(IUIAutomationTextRange *self, TEXTATTRIBUTEID id, VARIANT *out)
{
    return ask_value(self, (struct request){.method = METHOD(ITextRangeProvider, GetAttributeValue), .whole = {id}},
                     out);
}

static HRESULT WINAPI range_move_by_unit(IUIAutomationTextRange *self, enum TextPatternRangeEndpoint end,
                                         enum TextUnit unit, int count, int *moved)
{
    VARIANT answer;
    struct request request = {
        .method = METHOD(ITextRangeProvider, MoveEndpointByUnit), .whole = {end, unit}, .real = {count}};
    HRESULT result = ask_value(self, request, &answer);
    *moved = V_I4(&answer);
    return result;
}

static HRESULT WINAPI range_move_by_range(IUIAutomationTextRange *self, enum TextPatternRangeEndpoint end,
                                          IUIAutomationTextRange *other, enum TextPatternRangeEndpoint other_end)
{
    struct request request = {.method = METHOD(ITextRangeProvider, MoveEndpointByRange),
                              .whole = {end, other_end},
                              .real = {((struct pattern *)other)->range}};
    return ask_value(self, request, &(VARIANT){0});
}

static HRESULT WINAPI range_select(IUIAutomationTextRange *self)
{
    return ask_value(self, (struct request){.method = METHOD(ITextRangeProvider, Select)}, &(VARIANT){0});
}

static HRESULT WINAPI range_reveal(IUIAutomationTextRange *self, BOOL to_top)
{
    return ask_value(self, (struct request){.method = METHOD(ITextRangeProvider, ScrollIntoView), .whole = {to_top}},
                     &(VARIANT){0});
}

/* It holds the first range only. */
struct range_array {
    struct object object;
    IUIAutomationTextRange *range;
};

static HRESULT WINAPI count_ranges(IUIAutomationTextRangeArray *self, int *out)
{
    *out = ((struct range_array *)self)->range != NULL;
    return S_OK;
}

static HRESULT WINAPI range_at(IUIAutomationTextRangeArray *self, int index, IUIAutomationTextRange **out)
{
    *out = index ? NULL : object_hold(((struct range_array *)self)->range);
    return *out ? S_OK : E_INVALIDARG;
}

static void destroy_ranges(void *self)
{
    object_drop(((struct range_array *)self)->range);
}

static HRESULT WINAPI selected_ranges(IUIAutomationTextPattern *self, IUIAutomationTextRangeArray **out)
{
    static IUIAutomationTextRangeArrayVtbl methods = {.get_Length = count_ranges, .GetElement = range_at};
    static struct class class = CLASS(methods, &IID_IUIAutomationTextRangeArray, destroy_ranges);
    struct range_array *array = object_new(&class, sizeof *array);
    *out = (IUIAutomationTextRangeArray *)array;
    return ask_range(self, (struct request){.method = METHOD(ITextProvider, GetSelection)}, &array->range);
}

static void destroy(void *self)
{
    object_drop(SELF->element);
}

static struct pattern *make(struct class *class, struct element *element, PATTERNID id)
{
    struct pattern *pattern = object_new(class, sizeof *pattern);
    pattern->element = object_hold(element);
    pattern->id = id;
    return pattern;
}

static HRESULT ask_range(void *self, struct request request, IUIAutomationTextRange **out)
{
    static IUIAutomationTextRangeVtbl methods = {.Clone = range_clone,
                                                 .GetText = range_text,
                                                 .GetAttributeValue = range_attribute,
                                                 .MoveEndpointByUnit = range_move_by_unit,
                                                 .MoveEndpointByRange = range_move_by_range,
                                                 .Select = range_select,
                                                 .ScrollIntoView = range_reveal};
    static struct class class = CLASS(methods, &IID_IUIAutomationTextRange, destroy);
    VARIANT number;
    HRESULT result = ask_value(self, request, &number);
    struct pattern *range = V_I4(&number) ? make(&class, SELF->element, SELF->id) : NULL;
    if (range)
        range->range = V_I4(&number);
    *out = (IUIAutomationTextRange *)range;
    return result;
}

#define PATTERN(name, ...)                                                                                             \
    if (id == UIA_##name##PatternId) {                                                                                 \
        static IUIAutomation##name##PatternVtbl methods = {__VA_ARGS__};                                               \
        static struct class class = CLASS(methods, &IID_IUIAutomation##name##Pattern, destroy);                        \
        return make(&class, element, id);                                                                              \
    }

void *pattern_new(struct element *element, PATTERNID id)
{
    PATTERN(Invoke, .Invoke = Invoke_Invoke)
    PATTERN(Toggle, .Toggle = Toggle_Toggle, TOGGLE(LIST_GETTERS))
    PATTERN(ExpandCollapse, .Expand = ExpandCollapse_Expand, .Collapse = ExpandCollapse_Collapse, EXPAND(LIST_GETTERS))
    PATTERN(Value, .SetValue = set_value, VALUE(LIST_GETTERS))
    PATTERN(RangeValue, .SetValue = set_range, RANGE(LIST_GETTERS))
    PATTERN(Scroll, .Scroll = scroll, .SetScrollPercent = scroll_to, SCROLL(LIST_GETTERS))
    PATTERN(ScrollItem, .ScrollIntoView = ScrollItem_ScrollIntoView)
    PATTERN(Selection, .GetCurrentSelection = current_SelectionSelection,
            .GetCachedSelection = cached_SelectionSelection, SELECTION(LIST_GETTERS))
    PATTERN(SelectionItem, .Select = SelectionItem_Select, .AddToSelection = SelectionItem_AddToSelection,
            .RemoveFromSelection = SelectionItem_RemoveFromSelection, ITEM(LIST_GETTERS))
    PATTERN(LegacyIAccessible, .DoDefaultAction = LegacyIAccessible_DoDefaultAction, .SetValue = set_legacy,
            .Select = select_legacy, LEGACY(LIST_GETTERS))
    PATTERN(Window, .Close = Window_Close, .SetWindowVisualState = set_window_state, WINDOW(LIST_GETTERS))
    PATTERN(Transform, .Move = move, .Resize = resize, TRANSFORM(LIST_GETTERS))
    PATTERN(Grid, .GetItem = grid_item, GRID(LIST_GETTERS))
    PATTERN(GridItem, CELL(LIST_GETTERS))
    PATTERN(Table, .GetCurrentColumnHeaders = current_TableColumnHeaders,
            .GetCachedColumnHeaders = cached_TableColumnHeaders, .GetCurrentRowHeaders = current_TableRowHeaders,
            .GetCachedRowHeaders = cached_TableRowHeaders)
    PATTERN(TableItem, .GetCurrentColumnHeaderItems = current_TableItemColumnHeaderItems,
            .GetCachedColumnHeaderItems = cached_TableItemColumnHeaderItems,
            .GetCurrentRowHeaderItems = current_TableItemRowHeaderItems,
            .GetCachedRowHeaderItems = cached_TableItemRowHeaderItems)
    PATTERN(ItemContainer, .FindItemByProperty = find_item)
    PATTERN(VirtualizedItem, .Realize = VirtualizedItem_Realize)
    PATTERN(Text, .get_DocumentRange = document_range, .GetSelection = selected_ranges)
    stand_in_lacks("this pattern's client interface");
}
