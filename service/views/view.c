#include "service/views/view.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/finding/promotion.h"
#include "service/finding/reader.h"
#include "service/views/shown_element.h"

#include <stdlib.h>

enum {
    DEFAULT_DEPTH = 4,
    INTERACTIVE_DEPTH = 8,
    DEFAULT_MAX_ELEMENTS = 20000
};

struct view_options view_usual_options(bool interactive)
{
    return (struct view_options){.depth = interactive ? INTERACTIVE_DEPTH : DEFAULT_DEPTH,
                                 .max_elements = DEFAULT_MAX_ELEMENTS,
                                 .interactive = interactive};
}

bool view_options_equal(const struct view_options *a, const struct view_options *b)
{
    return text_equal(a->selector, b->selector) && text_equal(a->filters.provider, b->filters.provider) &&
           text_equal(a->filters.root, b->filters.root) && text_equal(a->filters.type, b->filters.type) &&
           text_equal(a->filters.class_name, b->filters.class_name) && text_equal(a->filters.row, b->filters.row) &&
           text_equal(a->filters.column, b->filters.column) && a->filters.raw == b->filters.raw &&
           a->depth == b->depth && a->max_elements == b->max_elements && a->interactive == b->interactive &&
           a->hide_disabled == b->hide_disabled && a->hide_offscreen == b->hide_offscreen && a->brief == b->brief;
}

bool view_names_element(const struct view_options *options)
{
    return !text_blank(options->selector) || options->filters.type || options->filters.class_name ||
           options->filters.root || options->filters.row;
}

static void free_view(void *object)
{
    struct view *view = object;
    free(view->windows.items);
    free(view->elements.items);
    free(view->lines.items);
    arena_free(&view->arena);
    free(view);
}

struct view *view_begin(struct call *call, const struct view_options *options)
{
    struct view *view = memory_new(1, sizeof *view);
    view->options = *options;
    arena_hold(&call->arena, view, free_view);
    call->filters = options->filters;
    return view;
}

static bool is_shown(const struct view_options *options, const struct element *element)
{
    if ((options->hide_disabled && !element->enabled) || (options->hide_offscreen && element->offscreen))
        return false;
    return !options->interactive || element_interactive(element) || element->has_more;
}

/* The types of the ancestors that were dropped since the last one that is shown. */
static struct texts dropped_path(struct view *view, const struct element *element)
{
    struct texts path = {0};
    for (const struct element *child = element; child->depth > 0 && !is_shown(&view->options, child->parent);
         child = child->parent)
        path.count++;
    if (path.count)
        path.items = (const char **)arena_new(&view->arena, path.count, sizeof *path.items);
    for (size_t i = path.count; i > 0; i--) {
        element = element->parent;
        path.items[i - 1] = control_type(element->type)->name;
    }
    return path;
}

static int shown_depth(const struct view_options *options, const struct element *element)
{
    if (!options->interactive && !options->hide_disabled && !options->hide_offscreen)
        return element->depth;
    int depth = 0;
    for (; element->depth > 0; element = element->parent)
        depth += is_shown(options, element->parent);
    return depth;
}

static struct inspected_window describe_window(struct call *call, struct view *view, HWND window)
{
    struct inspected_window described = {.hwnd = window,
                                         .is_minimized = IsIconic(window),
                                         .label = window_label(window),
                                         .owner = GetWindow(window, GW_OWNER)};
    described.title = arena_adopt(&view->arena, window_title(window));
    described.class_name = arena_adopt(&view->arena, window_class(window));
    described.dpi = window_read_dpi(window, &view->arena, &described.dpi_error);
    if (described.is_minimized)
        call_warn(call, "HWND %lu is minimized, so its elements have no place on screen. 'focus' restores it.",
                  HandleToULong(window));
    return described;
}

static bool add_window(struct call *call, struct view *view, HWND window, const struct element_list *elements)
{
    struct shown_element_list *shown = &view->elements;
    size_t before = shown->count;
    shown->items = memory_resize(shown->items, before + elements->count + 1, sizeof *shown->items);
    for (size_t i = 0; i < elements->count; i++) {
        struct element *element = elements->items[i];
        if (!element_read_state(element, &call->error) && call->error.code != ERR_STALE_ELEMENT)
            return false;
        if (!is_shown(&view->options, element))
            continue;
        struct shown_element *item = &shown->items[shown->count++];
        *item = shown_element_of(&view->arena, element);
        if (view->options.interactive)
            item->ancestor_path = dropped_path(view, element);
        item->has_more_children = element->has_more;
        item->window = some((long long)view->windows.count);
        item->depth = some(shown_depth(&view->options, element));
        item->indent = element->depth;
    }
    view->windows.items = memory_resize(view->windows.items, view->windows.count + 1, sizeof *view->windows.items);
    view->windows.items[view->windows.count] = describe_window(call, view, window);
    view->windows.items[view->windows.count++].element_count = (int)(shown->count - before);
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
    const struct view_options *options = &view->options;
    struct walk walk = search_walk(call);
    walk.max_depth = min(options->depth, WALK_MAX_DEPTH);
    walk.max_elements = (size_t)options->max_elements;
    walk.with_state = true;
    walk.depth_was_chosen = options->depth <= WALK_MAX_DEPTH;
    if (start->raw != options->filters.raw || start->children_read) {
        struct element *parent = start->parent;
        start = reader_keep(call, element_copy(start, start->provider));
        start->parent = parent;
        start->raw = options->filters.raw;
    }
    walk.whole = selected ? start : NULL;
    bool ancestors = selected && options->ancestors;
    bool read;
    if (ancestors)
        read = read_ancestors(call, start, &elements);
    else
        read = walk_run(&walk, start, walk_collect, &elements, &call->error);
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
    if (read)
        read = add_window(call, view, start->window, &elements);
    free(places);
    free((void *)elements.items);
    return read;
}

static bool read_other_windows(struct call *call, struct view *view, struct window_list *seen)
{
    struct window_list others = windows_beside(call->target.window, call->target.process.pid);
    bool read = true;
    for (size_t i = 0; read && i < others.count; i++) {
        if (window_list_has(seen, others.items[i]))
            continue;
        if (reader_hangs_alone(call, others.items[i])) {
            view->cut = max(view->cut, WALK_CUT_HUNG);
            continue;
        }
        struct element *root = reader_root(call, others.items[i]);
        if (!root || !read_tree(call, view, root, false, seen))
            read = call->error.code == ERR_STALE_ELEMENT;
    }
    window_list_free(&others);
    return read;
}

struct view *view_read(struct call *call, const struct view_options *options)
{
    struct view *view = view_begin(call, options);
    bool selected = view_names_element(options);
    struct element *start = selected ? lookup_first(call, options->selector) : reader_root(call, call->target.window);
    if (!start)
        return NULL;
    struct window_list seen = {0};
    bool read = read_tree(call, view, start, selected, &seen);
    if (read && !selected && !call->target.is_explicit)
        read = read_other_windows(call, view, &seen);
    window_list_free(&seen);
    if (view->windows.count == 1)
        view->windows.items->class_name = NULL;
    return read ? view : NULL;
}
