/* Views, searches and caching over the raw tree of windows and providers. */
#include "tests/platform/uia/core.h"

enum {
    MAX_DEPTH = 3000 /* Windows would run out of stack or memory somewhere too */
};

struct walk {
    struct route route;
    int scope;
    const struct value *wanted, *filter, *condition;
    struct buffer *out, scratch;
    bool done;
};

/* An element that has gone, or a timeout, fails the whole request. Any other error stays with its property. */
static void put_property(struct walk *walk, struct node node, PROPERTYID id, struct buffer *out)
{
    HRESULT result = walk->route.result;
    if (SUCCEEDED(result))
        result = merged_property(node, id, walk->route.request, out);
    if (FAILED(result))
        value_put(out, VALUE_ERROR, &result, sizeof result);
    if (result == E_GONE || result == E_TIMED_OUT)
        walk->route.result = result;
}

static struct node step(struct walk *walk, struct node node, enum NavigateDirection direction)
{
    if (walk->out->size > CHANNEL_SIZE)
        walk->route.result = E_OUTOFMEMORY;
    return route_step(&walk->route, node, direction);
}

static bool values_match(const struct value *have, const struct value *wanted, int flags)
{
    if (have->type != wanted->type)
        return false;
    if (have->type != VALUE_TEXT || !flags)
        return have->size == wanted->size && !memcmp(value_bytes(have), value_bytes(wanted), have->size);
    BOOL ignore_case = flags & PropertyConditionFlags_IgnoreCase;
    if (flags & 2) /* PropertyConditionFlags_MatchSubstring */
        return FindStringOrdinal(FIND_FROMSTART, value_bytes(have), -1, value_bytes(wanted), -1, ignore_case) >= 0;
    return CompareStringOrdinal(value_bytes(have), -1, value_bytes(wanted), -1, ignore_case) == CSTR_EQUAL;
}

static bool matches(struct walk *walk, struct node node, const struct value *condition)
{
    const struct value *part = value_bytes(condition), *end = value_next(condition);
    int kind = value_int(part);
    part = value_next(part);
    if (kind == ConditionType_Not)
        return !matches(walk, node, part);
    if (kind == ConditionType_Property) {
        const struct value *flags = value_next(part);
        buffer_clear(&walk->scratch);
        put_property(walk, node, value_int(part), &walk->scratch);
        return values_match(value_or_default(value_first(&walk->scratch), value_int(part)), value_next(flags),
                            value_int(flags));
    }
    bool all = kind == ConditionType_And || kind == ConditionType_True;
    for (; part < end; part = value_next(part))
        if (matches(walk, node, part) != all)
            return !all;
    return all;
}

typedef void visitor(struct walk *walk, struct node node, int depth);

/* Visits the node's children in the filtered view: an element outside it gives way to its own children. */
static void each_child(struct walk *walk, struct node parent, int depth, visitor *visit)
{
    if (depth > MAX_DEPTH && SUCCEEDED(walk->route.result))
        walk->route.result = E_OUTOFMEMORY;
    for (struct node child = step(walk, parent, NavigateDirection_FirstChild); child.window;
         child = step(walk, child, NavigateDirection_NextSibling)) {
        if (matches(walk, child, walk->filter))
            visit(walk, child, depth + 1);
        else
            each_child(walk, child, depth + 1, visit);
        if (walk->done)
            break;
    }
}

static void put_element(struct walk *walk, struct node node, int depth)
{
    bool properties = depth || walk->scope & TreeScope_Element;
    bool children = walk->scope & TreeScope_Descendants || (!depth && walk->scope & TreeScope_Children);
    value_put(walk->out, VALUE_NODE, &node, sizeof node);
    value_put_bool(walk->out, properties);
    const int *ids = value_bytes(walk->wanted);
    for (size_t i = 0; properties && i < walk->wanted->size / sizeof *ids; i++) {
        const struct pattern_facts *pattern = pattern_facts(ids[i], 0);
        put_property(walk, node, pattern ? pattern->available : ids[i], walk->out);
    }
    value_put_bool(walk->out, children);
    if (children) {
        each_child(walk, node, depth, put_element);
        value_put(walk->out, VALUE_NONE, NULL, 0);
    }
}

static void find(struct walk *walk, struct node node, int depth)
{
    int scope = walk->route.request->id;
    if ((depth || scope & TreeScope_Element) && matches(walk, node, walk->condition)) {
        put_element(walk, node, 0);
        walk->done = walk->route.request->whole[0];
    }
    if (!walk->done && (scope & TreeScope_Descendants || (!depth && scope & TreeScope_Children)))
        each_child(walk, node, depth, find);
}

static struct node normalize(struct walk *walk, struct node node, const struct value *view)
{
    while (node.window && node.window != GetDesktopWindow() && !matches(walk, node, view))
        node = step(walk, node, NavigateDirection_Parent);
    return node;
}

static struct node walk_view(struct walk *walk, struct node node, int direction)
{
    const struct value *view = walk->condition;
    if (direction == WALK_NORMALIZE)
        return normalize(walk, node, view);
    if (direction == NavigateDirection_Parent)
        return normalize(walk, step(walk, node, NavigateDirection_Parent), view);
    bool forwards = direction == NavigateDirection_FirstChild || direction == NavigateDirection_NextSibling;
    enum NavigateDirection down = forwards ? NavigateDirection_FirstChild : NavigateDirection_LastChild;
    enum NavigateDirection along = forwards ? NavigateDirection_NextSibling : NavigateDirection_PreviousSibling;
    bool inside = direction == (int)down, descend = inside;
    for (int depth = 0; SUCCEEDED(walk->route.result);) {
        struct node next = descend ? step(walk, node, down) : (struct node){0};
        if (next.window)
            depth++;
        else if (inside && !depth)
            break;
        else
            next = step(walk, node, along);
        descend = next.window != NULL;
        if (descend && matches(walk, next, view))
            return next;
        node = descend ? next : step(walk, node, NavigateDirection_Parent);
        if (!descend && (!node.window || (--depth < 0 && matches(walk, node, view))))
            break;
    }
    return (struct node){0};
}

static struct node ask_root(struct walk *walk, struct node node)
{
    const struct request *request = walk->route.request;
    IRawElementProviderFragmentRoot *root;
    IRawElementProviderFragment *found = NULL;
    struct node in_menu = request->operation == OP_AT_POINT ? menu_node_at(&walk->route, node) : (struct node){0};
    if (in_menu.window)
        return normalize(walk, in_menu, walk->filter);
    if (!node.server)
        node.part = proxy_part_at(node.window, request);
    if (node.server && SUCCEEDED(IUnknown_QueryInterface((IUnknown *)server_provider(node),
                                                         &IID_IRawElementProviderFragmentRoot, (void **)&root))) {
        if (request->operation == OP_FOCUSED)
            IRawElementProviderFragmentRoot_GetFocus(root, &found);
        else
            IRawElementProviderFragmentRoot_ElementProviderFromPoint(root, request->real[0], request->real[1], &found);
        IRawElementProviderFragmentRoot_Release(root);
    }
    return normalize(walk, found ? server_node(found, node.window) : node, walk->filter);
}

static void answer_with_elements(struct walk *walk, struct node node, const struct value *arguments)
{
    enum operation operation = walk->route.request->operation;
    walk->scope = value_int(arguments);
    walk->wanted = value_next(arguments);
    walk->filter = value_next(walk->wanted);
    walk->condition = value_next(walk->filter);
    if (operation == OP_WALK)
        node = walk_view(walk, node, walk->route.request->id);
    else if (operation == OP_AT_POINT || operation == OP_FOCUSED)
        node = ask_root(walk, node);
    if (operation == OP_FIND)
        find(walk, node, 0);
    else if (node.window)
        put_element(walk, node, 0);
    value_put(walk->out, VALUE_NONE, NULL, 0);
}

static HRESULT answer(const struct request *request, const struct value *arguments, struct buffer *out)
{
    struct walk walk = {.route = {request}, .out = out};
    struct node node = request->node;
    if (node.server && !node_is_remote(node) ? !server_provider(node) : !IsWindow(node.window))
        return E_GONE;
    if (node_is_window(node) && !IsWindow(node.window))
        return E_GONE;
    if (request->operation == OP_PROPERTY)
        return merged_property(node, request->id, request, out);
    if (request->operation == OP_ADVISE)
        return server_advise(request, arguments);
    if (request->operation == OP_CALL)
        return merged_call(request, arguments, out);
    if (request->operation == OP_STEP || request->operation == OP_NAVIGATE) {
        node = (request->operation == OP_STEP ? route_step : route_navigate)(&walk.route, node, request->id);
        value_put(out, VALUE_NODE, &node, sizeof node);
    } else {
        answer_with_elements(&walk, node, arguments);
    }
    buffer_free(&walk.scratch);
    return walk.route.result;
}

HRESULT tree_answer(const struct request *request, const struct value *arguments, struct buffer *out)
{
    HRESULT result = answer(request, arguments, out);
    menu_forget();
    return result;
}
