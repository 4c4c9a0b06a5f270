#include "service/views/view.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/finding/promotion.h"
#include "service/finding/reader.h"

#include <stdlib.h>

enum {
    DEFAULT_DEPTH = 4,
    INTERACTIVE_DEPTH = 8,
    DEFAULT_MAX_ELEMENTS = 20000
};

void view_free(struct view *view)
{
    cJSON_Delete(view->windows);
    cJSON_Delete(view->elements);
    *view = (struct view){0};
}

static bool is_shown(const cJSON *args, const struct element *element)
{
    if ((json_flag(args, "hideDisabled") && !element->enabled) ||
        (json_flag(args, "hideOffscreen") && element->offscreen))
        return false;
    return !json_flag(args, "interactive") || element_interactive(element) || element->has_more;
}

/* The types of the ancestors that were dropped since the last one that is shown. */
static cJSON *dropped_path(const cJSON *args, const struct element *element)
{
    cJSON *path = NULL;
    for (const struct element *child = element; child->depth > 0 && !is_shown(args, child->parent);
         child = child->parent) {
        if (!path)
            path = cJSON_CreateArray();
        cJSON_InsertItemInArray(path, 0, cJSON_CreateString(control_type(child->parent->type)->name));
    }
    return path;
}

static int shown_depth(const cJSON *args, const struct element *element)
{
    int depth = 0;
    for (; element->depth > 0; element = element->parent)
        depth += is_shown(args, element->parent);
    return depth;
}

static cJSON *describe_window(struct call *call, HWND window, int count)
{
    cJSON *json = cJSON_CreateObject();
    json_set_handle(json, "hwnd", window);
    json_set_filled(json, "title", call_own(call, window_title(window)));
    json_set_text(json, "className", call_own(call, window_class(window)));
    window_describe_dpi(window, json);
    if (IsIconic(window)) {
        json_set_flag(json, "isMinimized", true);
        call_warn(call, "HWND %lu is minimized, so its elements have no place on screen. 'focus' restores it.",
                  HandleToULong(window));
    }
    json_set_integer(json, "elementCount", count);
    json_set(json, "elements", cJSON_CreateArray());
    return json;
}

static bool add_window(struct call *call, struct view *view, HWND window, const struct element_list *elements)
{
    const cJSON *args = call->args;
    bool filtered =
        json_flag(args, "interactive") || json_flag(args, "hideDisabled") || json_flag(args, "hideOffscreen");
    int index = cJSON_GetArraySize(view->windows), count = 0;
    for (size_t i = 0; i < elements->count; i++) {
        struct element *element = elements->items[i];
        if (!element_read_state(element, &call->error) && call->error.code != ERR_STALE_ELEMENT)
            return false;
        if (!is_shown(args, element))
            continue;
        cJSON *item = describe_element(element);
        if (json_flag(args, "interactive")) {
            json_set(item, "ancestorPath", dropped_path(args, element));
            json_set(item, "isInvokable", json_take(item, "isInvokable")); /* it follows the path */
        }
        if (element->has_more)
            json_set_flag(item, "hasMoreChildren", true);
        json_set_integer(item, "window", index);
        json_set_integer(item, "depth", filtered ? shown_depth(args, element) : element->depth);
        if (filtered)
            json_set_integer(item, "indent", element->depth);
        cJSON_AddItemToArray(view->elements, item);
        count++;
    }
    cJSON_AddItemToArray(view->windows, describe_window(call, window, count));
    return true;
}

static bool read_ancestors(struct call *call, struct element *element, struct element_list *chain)
{
    while (element && chain->count < WALK_MAX_DEPTH) {
        element_list_add(chain, element);
        if (!lookup_parent(call, element, &element))
            return false;
    }
    for (size_t i = 0, j = chain->count - 1; i < j; i++, j--) {
        struct element *swapped = chain->items[i];
        chain->items[i] = chain->items[j];
        chain->items[j] = swapped;
    }
    return true;
}

/* `seen` collects the window handles in the tree, since an owned dialog may be inside it already. */
static bool read_tree(struct call *call, struct view *view, struct element *start, bool selected,
                      struct window_list *seen)
{
    struct element_list elements = {0};
    int64_t limit =
        json_has(call->args, "maxElements") ? json_integer(call->args, "maxElements") : DEFAULT_MAX_ELEMENTS;
    struct walk walk = search_walk(call);
    walk.max_depth = min(view->depth, WALK_MAX_DEPTH);
    walk.max_elements = (size_t)limit;
    walk.with_state = true;
    walk.depth_was_chosen = view->depth <= WALK_MAX_DEPTH;
    if (start->raw != json_flag(call->args, "raw") || start->children_read) {
        struct element *parent = start->parent;
        start = reader_keep(call, element_copy(start, start->provider));
        start->parent = parent;
        start->raw = json_flag(call->args, "raw");
    }
    bool ancestors = selected && json_flag(call->args, "ancestors");
    bool read = ancestors ? read_ancestors(call, start, &elements)
                          : walk_run(&walk, start, walk_collect, &elements, &call->error);
    view->cut = max(view->cut, walk.cut);
    walk_end(&walk);

    /* Promotion walks the window again, over the same elements. */
    struct place {
        int depth;
        bool has_more;
    } *places = memory_new(elements.count, sizeof *places);
    for (size_t i = 0; i < elements.count; i++) {
        const struct element *element = elements.items[i];
        places[i] = ancestors ? (struct place){(int)i, false} : (struct place){element->depth, element->has_more};
        if (element->handle && element->handle == element->window)
            window_list_add(seen, element->handle);
    }
    if (read && (selected || start->window == call->target.window))
        promote_selectors(call, &elements);
    for (size_t i = 0; i < elements.count; i++) {
        elements.items[i]->depth = places[i].depth;
        elements.items[i]->has_more = places[i].has_more;
    }
    read = read && add_window(call, view, start->window, &elements);
    free(places);
    free((void *)elements.items);
    return read;
}

bool view_read(struct call *call, struct view *view)
{
    const cJSON *args = call->args;
    int usual_depth = json_flag(args, "interactive") ? INTERACTIVE_DEPTH : DEFAULT_DEPTH;
    *view = (struct view){json_has(args, "depth") ? json_int(args, "depth") : usual_depth, cJSON_CreateArray(),
                          cJSON_CreateArray()};
    bool selected = lookup_wanted(call) || json_has(args, "root");
    struct element *start =
        selected ? lookup_first(call, json_text(args, "selector")) : reader_root(call, call->target.window);
    struct window_list seen = {0}, others = {0};
    bool read = start && read_tree(call, view, start, selected, &seen);
    if (read && !selected && !call->target.is_explicit)
        others = windows_beside(call->target.window, call->target.process.pid);
    for (size_t i = 0; read && i < others.count; i++) {
        if (window_list_has(&seen, others.items[i]))
            continue;
        struct element *root = reader_root(call, others.items[i]);
        read = (root && read_tree(call, view, root, false, &seen)) || call->error.code == ERR_STALE_ELEMENT;
    }
    window_list_free(&seen);
    window_list_free(&others);
    if (read && !view->windows->child->next)
        json_remove(view->windows->child, "className");
    return read;
}

static void print_window_heading(struct call *call, const cJSON *json)
{
    HWND window = json_handle(json, "hwnd"), owner = GetWindow(window, GW_OWNER);
    call_print(call, "%s", "");
    call_print(call, "--- HWND %lu: \"%s\" (%s, %s%s) ---", HandleToULong(window),
               call_one_line(call, json_text_or(json, "title", "")), window_label(window),
               call_one_line(call, json_text(json, "className")),
               owner ? call_own(call, text_format(", owner: HWND %lu", HandleToULong(owner))) : "");
}

static void print_breadcrumb(struct call *call, const cJSON *path, const cJSON *last_path, int indent)
{
    if (!path || cJSON_Compare(path, last_path, true))
        return;
    struct buffer line = {0};
    const cJSON *type;
    cJSON_ArrayForEach (type, path)
        buffer_printf(&line, "%s%s", line.size ? " > " : "", type->valuestring);
    call_print(call, "%*s%s", 2 * (indent - cJSON_GetArraySize(path)), "", line.data);
    buffer_free(&line);
}

static void print_footer(struct call *call, const struct view *view, const char *sample, int cut_count)
{
    call_print(call, "%s", "");
    call_print(call,
               "Found %d elements (--depth %d). Use the first token as selector, e.g.: winapp-ui invoke %s -a <app>",
               cJSON_GetArraySize(view->elements), view->depth, sample ? call_one_line(call, sample) : "<selector>");
    if (cut_count)
        call_print(call, "%d element(s) have hidden children (+more) - re-run with --depth %d to expand.", cut_count,
                   min(view->depth, WALK_MAX_DEPTH) + 4);
    if (view->windows->child->next)
        call_print(call, "Use -w <HWND> to target one window.");
    if (!json_flag(call->args, "interactive"))
        call_print(call, "Use -i to only show interactive elements.");
}

static void print_view(struct call *call, const struct view *view)
{
    struct buffer line = {0};
    const cJSON *element, *last_path = NULL;
    const char *sample = NULL;
    int window = -1;
    int cut_count = 0;
    cJSON_ArrayForEach (element, view->elements) {
        int indent = json_int(element, json_has(element, "indent") ? "indent" : "depth");
        if (view->windows->child->next && json_int(element, "window") != window) {
            window = json_int(element, "window");
            print_window_heading(call, cJSON_GetArrayItem(view->windows, window));
        }
        print_breadcrumb(call, json_get(element, "ancestorPath"), last_path, indent);
        last_path = json_get(element, "ancestorPath");
        buffer_clear(&line);
        describe_line(&line, element, false);
        call_print(call, "%*s%s%s%s", 2 * indent, "", line.data, json_flag(element, "isEnabled") ? "" : " [disabled]",
                   json_flag(element, "isOffscreen") ? " [offscreen]" : "");
        if (json_flag(element, "hasMoreChildren")) {
            call_print(call, "%*s+more", 2 * (indent + 1), "");
            cut_count += indent >= view->depth;
        }
        if (!sample && (json_flag(element, "isInvokable") ||
                        control_type(control_type_from_name(json_text(element, "type")))->interactive))
            sample = json_text(element, "selector");
    }
    print_footer(call, view, sample ? sample : json_text(view->elements->child, "selector"), cut_count);
    buffer_free(&line);
}

void view_report(struct call *call, struct view *view)
{
    if (call->wants_text)
        print_view(call, view);
    json_set(call->result, "windows", view->windows);
    view->windows = NULL;
    while (call->wants_json && view->elements->child) {
        cJSON *element = cJSON_DetachItemViaPointer(view->elements, view->elements->child);
        json_remove(element, "indent");
        call_add_item(call, "elements", element);
    }
}
