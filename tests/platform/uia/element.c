/* Elements, their caches and arrays of them. */
#include "tests/platform/uia/client.h"

#define SELF ((struct element *)self)

struct element_array {
    struct object object;
    struct element **items;
    size_t count, capacity;
};

static HRESULT WINAPI array_length(IUIAutomationElementArray *self, int *out)
{
    *out = (int)((struct element_array *)self)->count;
    return S_OK;
}

static HRESULT WINAPI array_item(IUIAutomationElementArray *self, int index, IUIAutomationElement **out)
{
    struct element_array *array = (struct element_array *)self;
    *out = (size_t)index < array->count ? object_hold(array->items[index]) : NULL;
    return *out ? S_OK : E_INVALIDARG;
}

static void destroy_array(void *object)
{
    struct element_array *array = object;
    while (array->count)
        object_drop(array->items[--array->count]);
    free(array->items);
}

static struct element_array *array_new(void)
{
    static IUIAutomationElementArrayVtbl methods = {.get_Length = array_length, .GetElement = array_item};
    static struct class class = CLASS(methods, &IID_IUIAutomationElementArray, destroy_array);
    return object_new(&class, sizeof(struct element_array));
}

static void array_add(struct element_array *array, struct element *element)
{
    array->items = memory_grow(array->items, array->count, &array->capacity, sizeof(void *));
    array->items[array->count++] = element;
}

HRESULT element_ask(struct element *element, struct request request, const struct buffer *arguments, struct buffer *out)
{
    if (!element->live)
        return E_FAIL;
    request.node = element->node;
    request.connection_timeout = element->automation->connection_timeout;
    request.deadline = clock_now() + element->automation->transaction_timeout;
    return transport_ask(&request, arguments ? value_first(arguments) : NULL, arguments ? arguments->size : 0, out);
}

/* NULL for an empty list. */
static struct element_array *parse_list(const struct value **cursor, struct automation *automation,
                                        struct cache_request *cache, struct element *parent)
{
    struct element_array *array = NULL;
    const struct value *at = *cursor;
    while (at->type == VALUE_NODE) {
        struct element *element = element_from_answer(automation, *(const struct node *)value_bytes(at));
        element->live = cache->mode == AutomationElementMode_Full;
        element->parent = parent;
        at = value_next(at);
        element->cache = value_int(at) ? object_hold(cache) : NULL;
        const struct value *first = at = value_next(at);
        for (size_t i = 0; element->cache && i < cache->wanted.size / sizeof(int); i++)
            at = value_next(at);
        buffer_append(&element->values, first, (size_t)((const char *)at - (const char *)first));
        element->has_children = value_int(at);
        at = value_next(at);
        if (element->has_children)
            element->children = parse_list(&at, automation, cache, element);
        array = array ? array : array_new();
        array_add(array, element);
    }
    *cursor = value_next(at);
    return array;
}

HRESULT element_query(struct element *element, struct request request, const void *cache, const void *condition,
                      IUIAutomationElement **one, IUIAutomationElementArray **all)
{
    if (!one && !all)
        return E_POINTER;
    struct cache_request *copy = cache_request_new(cache);
    struct buffer arguments = {0}, answer = {0};
    value_put(&arguments, VALUE_INTS, (int[]){copy->scope, copy->mode}, 2 * sizeof(int));
    value_put(&arguments, VALUE_INTS, copy->wanted.data, copy->wanted.size);
    buffer_append(&arguments, copy->filter->bytes.data, copy->filter->bytes.size);
    const struct condition *test = condition;
    if (test)
        buffer_append(&arguments, test->bytes.data, test->bytes.size);
    HRESULT result = element_ask(element, request, &arguments, &answer);
    const struct value *cursor = value_first(&answer);
    struct element_array *found = SUCCEEDED(result) ? parse_list(&cursor, element->automation, copy, NULL) : NULL;
    if (one)
        *one = found ? object_hold(found->items[0]) : NULL;
    else
        *all = found ? object_hold(found) : SUCCEEDED(result) ? array_new() : NULL;
    object_drop(found);
    object_drop(copy);
    buffer_free(&arguments);
    buffer_free(&answer);
    return result;
}

static const struct value *look_up(const struct element *element, int id)
{
    const struct value *value = value_first(&element->values);
    for (size_t i = 0; element->cache && i < element->cache->wanted.size / sizeof id; i++, value = value_next(value))
        if (((const int *)element->cache->wanted.data)[i] == id)
            return value;
    return NULL;
}

static void to_variant(struct element *element, const struct value *value, VARIANT *out)
{
    const struct node *nodes = value_bytes(value);
    V_VT(out) = VT_UNKNOWN;
    if (value->type == VALUE_NODE) {
        V_UNKNOWN(out) = value->size && nodes->window ? element_new(element->automation, *nodes) : NULL;
    } else if (value->type == VALUE_NODES) {
        struct element_array *array = array_new();
        for (size_t i = 0; i < value->size / sizeof *nodes; i++)
            array_add(array, element_new(element->automation, nodes[i]));
        V_UNKNOWN(out) = (IUnknown *)array;
    } else {
        value_to_variant(value, out);
    }
}

HRESULT element_read(struct element *element, PROPERTYID id, bool cached, bool no_default, VARIANT *out)
{
    struct buffer answer = {0};
    VariantInit(out);
    if (id < UIA_RuntimeIdPropertyId || id > UIA_IsDialogPropertyId)
        return E_INVALIDARG;
    HRESULT result =
        cached ? S_OK : element_ask(element, (struct request){.operation = OP_PROPERTY, .id = id}, NULL, &answer);
    const struct value *value = cached ? look_up(element, id) : value_first(&answer);
    if (SUCCEEDED(result) && !value)
        result = E_INVALIDARG;
    if (SUCCEEDED(result) && value->type == VALUE_ERROR)
        result = value_int(value);
    if (SUCCEEDED(result))
        to_variant(element, no_default ? value : value_or_default(value, id), out);
    buffer_free(&answer);
    return result;
}

HRESULT element_get(struct element *element, PROPERTYID id, bool cached, void *out)
{
    VARIANT value;
    HRESULT result = out ? element_read(element, id, cached, false, &value) : E_POINTER;
    if (FAILED(result))
        return result;
    if (id == UIA_BoundingRectanglePropertyId) {
        const double *box = V_ARRAY(&value)->pvData;
        *(RECT *)out = (RECT){(LONG)box[0], (LONG)box[1], (LONG)(box[0] + box[2]), (LONG)(box[1] + box[3])};
        VariantClear(&value);
    } else if (id == UIA_NativeWindowHandlePropertyId) {
        *(INT_PTR *)out = V_I4(&value);
    } else if (V_VT(&value) == VT_BOOL || V_VT(&value) == VT_I4) {
        *(int *)out = V_VT(&value) == VT_I4 ? V_I4(&value) : V_BOOL(&value) != 0;
    } else if (V_VT(&value) == VT_R8) {
        *(double *)out = V_R8(&value);
    } else {
        *(void **)out = V_BYREF(&value);
    }
    return S_OK;
}

static HRESULT WINAPI set_focus(IUIAutomationElement *self)
{
    struct buffer answer = {0};
    HRESULT result = element_ask(SELF, (struct request){.operation = OP_CALL}, NULL, &answer);
    buffer_free(&answer);
    return result;
}

static HRESULT WINAPI runtime_id(IUIAutomationElement *self, SAFEARRAY **out)
{
    *out = NULL;
    return element_get(SELF, UIA_RuntimeIdPropertyId, look_up(SELF, UIA_RuntimeIdPropertyId) != NULL, out);
}

static HRESULT find(IUIAutomationElement *self, int scope, void *condition, void *cache, IUIAutomationElement **one,
                    IUIAutomationElementArray **all)
{
    if (!condition)
        return E_POINTER;
    if (!scope || scope & ~TreeScope_Subtree)
        return E_INVALIDARG;
    return element_query(SELF, (struct request){.operation = OP_FIND, .id = scope, .whole = {one != NULL}}, cache,
                         condition, one, all);
}

static HRESULT WINAPI find_first(IUIAutomationElement *self, enum TreeScope scope, IUIAutomationCondition *condition,
                                 IUIAutomationElement **out)
{
    return find(self, scope, condition, NULL, out, NULL);
}

static HRESULT WINAPI find_all(IUIAutomationElement *self, enum TreeScope scope, IUIAutomationCondition *condition,
                               IUIAutomationElementArray **out)
{
    return find(self, scope, condition, NULL, NULL, out);
}

static HRESULT WINAPI find_first_cached(IUIAutomationElement *self, enum TreeScope scope,
                                        IUIAutomationCondition *condition, IUIAutomationCacheRequest *cache,
                                        IUIAutomationElement **out)
{
    return cache ? find(self, scope, condition, cache, out, NULL) : E_POINTER;
}

static HRESULT WINAPI find_all_cached(IUIAutomationElement *self, enum TreeScope scope,
                                      IUIAutomationCondition *condition, IUIAutomationCacheRequest *cache,
                                      IUIAutomationElementArray **out)
{
    return cache ? find(self, scope, condition, cache, NULL, out) : E_POINTER;
}

static HRESULT WINAPI update_cache(IUIAutomationElement *self, IUIAutomationCacheRequest *cache,
                                   IUIAutomationElement **out)
{
    return cache ? element_query(SELF, (struct request){.operation = OP_FETCH}, cache, NULL, out, NULL) : E_POINTER;
}

static HRESULT get_pattern(struct element *element, PATTERNID id, bool cached, REFIID iid, void **out)
{
    const struct pattern_facts *facts = pattern_facts(id, 0);
    const struct value *known = look_up(element, id);
    *out = NULL;
    if (id < UIA_InvokePatternId || id > LAST_PATTERN_ID || (cached && !known))
        return E_INVALIDARG;
    if (!facts)
        stand_in_lacks("this pattern");
    BOOL available = cached && known->type == VALUE_BOOL && value_int(known);
    HRESULT result = cached ? S_OK : element_get(element, facts->available, false, &available);
    if (available) {
        IUnknown *pattern = pattern_new(element, id);
        result = IUnknown_QueryInterface(pattern, iid, out);
        object_drop(pattern);
    }
    return result;
}

#define DEFINE_READERS(when, cached)                                                                                   \
    static HRESULT WINAPI when##_value(IUIAutomationElement *self, PROPERTYID id, VARIANT *out)                        \
    {                                                                                                                  \
        return element_read(SELF, id, cached, false, out);                                                             \
    }                                                                                                                  \
    static HRESULT WINAPI when##_value_ex(IUIAutomationElement *self, PROPERTYID id, BOOL no_default, VARIANT *out)    \
    {                                                                                                                  \
        return element_read(SELF, id, cached, no_default, out);                                                        \
    }                                                                                                                  \
    static HRESULT WINAPI when##_pattern_as(IUIAutomationElement *self, PATTERNID id, REFIID iid, void **out)          \
    {                                                                                                                  \
        return get_pattern(SELF, id, cached, iid, out);                                                                \
    }                                                                                                                  \
    static HRESULT WINAPI when##_pattern(IUIAutomationElement *self, PATTERNID id, IUnknown **out)                     \
    {                                                                                                                  \
        return get_pattern(SELF, id, cached, &IID_IUnknown, (void **)out);                                             \
    }
DEFINE_READERS(current, false)
DEFINE_READERS(cached, true)

static HRESULT WINAPI cached_parent(IUIAutomationElement *self, IUIAutomationElement **out)
{
    *out = SELF->parent && SELF->parent->cache ? object_hold(SELF->parent) : NULL;
    return S_OK;
}

static HRESULT WINAPI cached_children(IUIAutomationElement *self, IUIAutomationElementArray **out)
{
    *out = object_hold(SELF->children);
    return SELF->has_children ? S_OK : E_INVALIDARG;
}

static HRESULT WINAPI clickable_point(IUIAutomationElement *self, POINT *point, BOOL *found)
{
    RECT box = {0};
    BOOL offscreen = TRUE;
    HRESULT result = element_get(SELF, UIA_BoundingRectanglePropertyId, false, &box);
    if (SUCCEEDED(result))
        result = element_get(SELF, UIA_IsOffscreenPropertyId, false, &offscreen);
    *point = (POINT){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    *found = !offscreen && !IsRectEmpty(&box);
    return result;
}

/* clang-format off */
#define PROPERTIES(X) \
    X(, ProcessId, int) \
    X(, ControlType, CONTROLTYPEID) \
    X(, LocalizedControlType, BSTR) \
    X(, Name, BSTR) \
    X(, AcceleratorKey, BSTR) \
    X(, AccessKey, BSTR) \
    X(, HasKeyboardFocus, BOOL) \
    X(, IsKeyboardFocusable, BOOL) \
    X(, IsEnabled, BOOL) \
    X(, AutomationId, BSTR) \
    X(, ClassName, BSTR) \
    X(, HelpText, BSTR) \
    X(, Culture, int) \
    X(, IsControlElement, BOOL) \
    X(, IsContentElement, BOOL) \
    X(, IsPassword, BOOL) \
    X(, NativeWindowHandle, UIA_HWND) \
    X(, ItemType, BSTR) \
    X(, IsOffscreen, BOOL) \
    X(, Orientation, enum OrientationType) \
    X(, FrameworkId, BSTR) \
    X(, IsRequiredForForm, BOOL) \
    X(, ItemStatus, BSTR) \
    X(, BoundingRectangle, RECT) \
    X(, LabeledBy, IUIAutomationElement *) \
    X(, AriaRole, BSTR) \
    X(, AriaProperties, BSTR) \
    X(, IsDataValidForForm, BOOL) \
    X(, ProviderDescription, BSTR)
/* clang-format on */
#define X(prefix, name, type) DEFINE_GETTERS(IUIAutomationElement, SELF, prefix, name, type)
PROPERTIES(X)

static void destroy(void *self)
{
    for (size_t i = 0; SELF->children && i < SELF->children->count; i++)
        SELF->children->items[i]->parent = NULL;
    object_drop(SELF->children);
    object_drop(SELF->cache);
    object_drop(SELF->automation);
    object_drop(SELF->hold);
    buffer_free(&SELF->values);
}

void *element_new(struct automation *automation, struct node node)
{
    static IUIAutomationElementVtbl methods = {.SetFocus = set_focus,
                                               .GetRuntimeId = runtime_id,
                                               .FindFirst = find_first,
                                               .FindAll = find_all,
                                               .FindFirstBuildCache = find_first_cached,
                                               .FindAllBuildCache = find_all_cached,
                                               .BuildUpdatedCache = update_cache,
                                               .GetCurrentPropertyValue = current_value,
                                               .GetCurrentPropertyValueEx = current_value_ex,
                                               .GetCachedPropertyValue = cached_value,
                                               .GetCachedPropertyValueEx = cached_value_ex,
                                               .GetCurrentPatternAs = current_pattern_as,
                                               .GetCachedPatternAs = cached_pattern_as,
                                               .GetCurrentPattern = current_pattern,
                                               .GetCachedPattern = cached_pattern,
                                               .GetCachedParent = cached_parent,
                                               .GetCachedChildren = cached_children,
                                               .GetClickablePoint = clickable_point,
                                               PROPERTIES(LIST_GETTERS)};
    static struct class class = CLASS(methods, &IID_IUIAutomationElement, destroy);
    struct element *element = object_new(&class, sizeof *element);
    element->automation = object_hold(automation);
    element->node = node;
    element->live = true;
    return element;
}

struct hold {
    struct object object;
    struct node node;
};

static void destroy_hold(void *hold)
{
    transport_release(((struct hold *)hold)->node);
}

void *hold_new(struct node node)
{
    static IUnknownVtbl methods;
    static struct class class = CLASS(methods, &IID_IUnknown, destroy_hold);
    struct hold *hold = object_new(&class, sizeof *hold);
    hold->node = node;
    return hold;
}

void *element_from_answer(struct automation *automation, struct node node)
{
    struct element *element = element_new(automation, node);
    element->hold = hold_new(node);
    return element;
}
