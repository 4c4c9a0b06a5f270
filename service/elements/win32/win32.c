/* The provider's operations, over windows and their items. What differs between controls is in their kinds. */
#include "service/elements/win32/win32.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"
#include "service/elements/win32/win32_actions.h"
#include "service/elements/win32/win32_items.h"
#include "service/elements/win32/win32_names.h"
#include "service/elements/win32/win32_scroll.h"
#include "service/elements/win32/win32_sheet.h"
#include "service/elements/win32/win32_windows.h"

#include <stdlib.h>

static bool children(struct element *parent, const struct children_request *request, struct error *error)
{
    const struct node *node = node_of(parent);
    if (!(node->style & WS_VISIBLE))
        return true;
    struct element_list all = {0};
    struct brood brood = {.parent = parent, .children = &all, .limit = request->limit, .until = request->until};
    struct link link = link_open(parent, node->window, error);
    if (!node->is_item)
        win32_add_windows(&link, &brood);
    if (node->kind->add_items)
        node->kind->add_items(&link, &brood);
    parent->children_opaque = !node->is_item && !all.count && toolkit_is_windowless(parent->toolkit);
    for (size_t i = 0, known = parent->children.count; i < all.count; i++) {
        if (i < known)
            element_free(all.items[i]);
        else
            element_list_add(&parent->children, all.items[i]);
    }
    free((void *)all.items);
    return link_close(&link);
}

/* Windows says which window is at a point. That an item is there follows from its own bounds. */
static bool at_point(struct element *near_by, POINT point, struct element **hit, struct error *error)
{
    const struct node *node = node_of(near_by);
    HWND window = WindowFromPoint(point);
    bool draws_item = window == node->window || window_has_class(window, L"ComboLBox");
    if (node->is_item && draws_item && PtInRect(&node->view, point))
        *hit = element_copy(near_by, near_by->provider);
    else
        *hit = win32_from_window(near_by->provider, window, error);
    return *hit || error->code == ERR_STALE_ELEMENT;
}

static bool parent_of(struct element *child, struct element **parent, struct error *error)
{
    struct node above = *node_of(child);
    *parent = NULL;
    bool in_item = false;
    if (above.is_item && above.kind->ascend)
        in_item = above.kind->ascend(&above);
    if (in_item) {
        struct link link = link_open(child, above.window, error);
        *parent = win32_read_item(&link, child, &above);
        return link_close(&link);
    }
    if (child->handle == child->window)
        return true;
    *parent =
        win32_from_window(child->provider, above.is_item ? above.window : GetAncestor(above.window, GA_PARENT), error);
    return *parent != NULL;
}

static bool focused(struct provider *provider, struct element **element, struct error *error)
{
    HWND focus = win32_focused_window();
    *element = NULL;
    if (!focus)
        return true;
    *element = win32_from_window(provider, focus, error);
    if (!*element)
        return error->code == ERR_STALE_ELEMENT;

    struct link link = link_open(*element, focus, error);
    struct element *item = win32_read_selected_item(&link, *element);
    bool read = link_close(&link);
    if (read && item)
        read = element_read_state(item, error);
    bool in_item = read && item && item->focused;
    element_free(in_item ? *element : item);
    if (in_item)
        *element = item;
    if (!read) {
        element_free(*element);
        *element = NULL;
    }
    return read;
}

static bool find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error)
{
    const struct node *node = node_of(container);
    struct link link = link_open(container, node->window, error);
    wchar_t *name = wide_from_text(text);
    struct brood brood = {.parent = container, .children = items};
    int64_t index = -1;
    while (container->children_virtual && node->kind->find && items->count < 2) {
        index = node->kind->find(&link, container, name, index);
        if (index < 0)
            break;
        brood_add(&link, &brood, &(struct node){.kind = node->kind->item, .index = index});
    }
    free(name);
    return link_close(&link);
}

static bool refresh(struct element *element, struct error *error)
{
    struct node *node = node_of(element);
    struct surroundings around = {0};
    node->style = GetWindowLongW(node->window, GWL_STYLE);
    bool shown = (node->style & WS_VISIBLE) || node->window == element->window;
    if (shown)
        shown = win32_survey(node->window, &around);
    if (!shown || around.root != element->window)
        return element_fail_stale(error);

    struct link link = link_open(element, node->window, error);
    uint64_t identity = element->identity;
    if (node->is_item) {
        node->view = node->accessible ? around.view : win32_view_inside(node->window, around.view);
        bool exists = win32_describe_item(&link, element, around.enabled && !(node->style & WS_DISABLED));
        if (!exists || element->identity != identity)
            link_fail_stale(&link);
    } else {
        win32_describe_window(&link, element, &around);
    }
    return link_close(&link);
}

static bool read_state(struct element *element, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    if (node->kind->read_state)
        node->kind->read_state(&link, element);
    if (element->patterns & PATTERN_SCROLL)
        win32_read_scroll(element);
    return link_close(&link);
}

static bool read_text(struct element *element, enum element_text which, char **text, struct error *error)
{
    const struct node *node = node_of(element);
    struct link link = link_open(element, node->window, error);
    *text = which == TEXT_ACCESS_KEY ? win32_access_key(node) : NULL;
    if (which == TEXT_SELECTION && node->kind->read_selection)
        *text = node->kind->read_selection(&link, element);
    if (which == TEXT_RANGE_LIMITS && node->kind->read_limits)
        *text = node->kind->read_limits(&link);
    if (which == TEXT_SELECTED_ITEM) {
        struct element *item = win32_read_selected_item(&link, element);
        *text = item ? text_copy(item->name) : NULL;
        element_free(item);
    }
    return link_close(&link);
}

const struct provider_ops win32_ops = {
    .name = "win32",
    .from_window = win32_from_window,
    .children = children,
    .parent = parent_of,
    .focused = focused,
    .at_point = at_point,
    .find_virtual = find_virtual,
    .open_sheet = win32_open_sheet,
    .refresh = refresh,
    .read_state = read_state,
    .read_text = read_text,
    .act = win32_act,
    .copy_native = win32_copy_node,
    .free_native = win32_free_node,
};
