#include "service/elements/win32/win32_windows.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/elements/win32/win32_classes.h"
#include "service/elements/win32/win32_items.h"
#include "service/elements/win32/win32_msaa.h"
#include "service/elements/win32/win32_names.h"

#include <limits.h>

bool win32_survey(HWND window, struct surroundings *around)
{
    *around =
        (struct surroundings){.root = GetAncestor(window, GA_ROOT), .focus = win32_focused_window(), .enabled = true};
    SetRect(&around->view, INT_MIN / 2, INT_MIN / 2, INT_MAX / 2, INT_MAX / 2);
    for (HWND above = window; above != around->root;) {
        above = GetAncestor(above, GA_PARENT);
        LONG style = GetWindowLongW(above, GWL_STYLE);
        if (!(style & WS_VISIBLE))
            return false;
        around->enabled &= !(style & WS_DISABLED);
        around->view = style & WS_MINIMIZE ? (RECT){0} : win32_view_inside(above, around->view);
    }
    return around->root != NULL;
}

void win32_describe_window(struct link *link, struct element *element, const struct surroundings *around)
{
    struct node *node = node_of(element);
    bool is_root = node->window == around->root;
    if (!GetWindowRect(node->window, &element->bounds))
        link_fail_stale(link);
    node->view = node->style & WS_MINIMIZE ? (RECT){0} : around->view;
    element->window = around->root;
    element->handle = node->window;
    element->type = is_root && node->kind == &kind_other ? CONTROL_WINDOW : node->kind->type;
    element->patterns = node->kind->patterns | (is_root ? 0 : PATTERN_SCROLL_ITEM);
    if (node->style & (WS_VSCROLL | WS_HSCROLL))
        element->patterns |= PATTERN_SCROLL;
    element->enabled = around->enabled && !(node->style & WS_DISABLED);
    element->offscreen = win32_out_of_view(element);
    element->minimized = element->offscreen && IsIconic(around->root);
    element->focused = node->window == around->focus;
    element->focusable = element->enabled && (is_root || element_interactive(element) || (node->style & WS_TABSTOP));

    element_set_text(&element->automation_id, win32_automation_id(link, element));
    element_set_text(&element->name, win32_name(node));
    int runtime_id[] = {RUNTIME_ID_WINDOW, HandleToLong(node->window)};
    element_set_runtime_id(element, runtime_id, COUNT_OF(runtime_id));
    if (node->kind->describe)
        node->kind->describe(link, element);
}

static struct element *read_window(struct provider *provider, HWND window, LONG style,
                                   const struct surroundings *around, struct error *error)
{
    wchar_t class_name[WIN32_CLASS_LENGTH] = L"";
    struct node *node = memory_new(1, sizeof *node);
    struct element *element = element_new(provider, node);
    struct link link = link_open(element, window, error);
    GetClassNameW(window, class_name, WIN32_CLASS_LENGTH);
    *node = (struct node){.window = window, .kind = win32_recognize(&link, class_name, style), .style = style};
    element_set_text(&element->class_name, wide_to_text(class_name));
    element->toolkit = toolkit_of_class(element->class_name);
    win32_describe_window(&link, element, around);
    if (link_close(&link))
        return element;
    element_free(element);
    return NULL;
}

struct element *win32_from_window(struct provider *provider, HWND window, struct error *error)
{
    struct surroundings around;
    if (win32_survey(window, &around))
        return read_window(provider, window, GetWindowLongW(window, GWL_STYLE), &around, error);
    element_fail_stale(error);
    return NULL;
}

void win32_add_windows(struct link *link, struct brood *brood)
{
    struct element *parent = brood->parent;
    HWND child = GetWindow(link->window, GW_CHILD);
    struct node *node = node_of(parent);
    if (child || node->kind->item)
        node->inner = win32_view_inside(link->window, node->view);
    struct surroundings around = {.root = parent->window,
                                  .focus = child ? win32_focused_window() : NULL,
                                  .view = node->inner,
                                  .enabled = parent->enabled};
    for (; child; child = GetWindow(child, GW_HWNDNEXT)) {
        LONG style = GetWindowLongW(child, GWL_STYLE);
        if (!(style & WS_VISIBLE))
            continue;
        if (!brood_has_room(link, brood))
            return;
        struct element *element = read_window(parent->provider, child, style, &around, link->error);
        if (element)
            element_list_add(brood->children, element);
        else if (link->error->code != ERR_STALE_ELEMENT)
            link->failed = true;
    }
}
