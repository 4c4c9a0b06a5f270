/*
 * The raw view. A window's children are its own windows, then its title bar and its menu bar, then what its provider
 * or its proxy has. A window whose provider names a parent is found under that parent only ("Provider Reparenting").
 */
#include "tests/platform/uia/core.h"

#include "tests/platform/msaa/menus.h"

enum section {
    SECTION_WINDOWS,
    SECTION_FRAME,
    SECTION_MENU_BAR,
    SECTION_CONTENT
};

static const struct node nowhere;

static struct node from_window(struct route *route, HWND window)
{
    struct node node = nowhere;
    if (window && SUCCEEDED(route->result))
        route->result = window_node(window, route->request, &node);
    return node;
}

static struct node navigate_remotely(struct route *route, struct node node, enum NavigateDirection direction)
{
    struct request request = *route->request;
    struct buffer answer = {0};
    request.operation = OP_NAVIGATE;
    request.node = node;
    request.id = direction;
    route->result = transport_ask(&request, NULL, 0, &answer);
    struct node next = FAILED(route->result) ? nowhere : *(const struct node *)value_bytes(value_first(&answer));
    buffer_free(&answer);
    return next;
}

struct node route_navigate(struct route *route, struct node node, enum NavigateDirection direction)
{
    if (!node.server || FAILED(route->result))
        return nowhere;
    if (node_is_remote(node))
        return navigate_remotely(route, node, direction);
    IRawElementProviderSimple *provider = server_provider(node);
    IRawElementProviderFragment *fragment, *found = NULL;
    if (!provider) {
        route->result = E_GONE;
    } else if (SUCCEEDED(IUnknown_QueryInterface((IUnknown *)provider, &IID_IRawElementProviderFragment,
                                                 (void **)&fragment))) {
        route->result = IRawElementProviderFragment_Navigate(fragment, direction, &found);
        IRawElementProviderFragment_Release(fragment);
    }
    return server_node(found, node.window);
}

static struct node with_part(struct node node, int part)
{
    node.part = part;
    return part ? node : nowhere;
}

static struct node skip_reparented(struct route *route, HWND window, enum NavigateDirection along)
{
    struct node node = from_window(route, window);
    while (route_navigate(route, node, NavigateDirection_Parent).window)
        node = from_window(route, window_step(node.window, along));
    return node;
}

static struct node end_of_section(struct route *route, struct node parent, enum section section, bool first)
{
    enum NavigateDirection down = first ? NavigateDirection_FirstChild : NavigateDirection_LastChild;
    if (section == SECTION_WINDOWS)
        return skip_reparented(route, window_step(parent.window, down),
                               first ? NavigateDirection_NextSibling : NavigateDirection_PreviousSibling);
    if (section == SECTION_FRAME)
        return with_part(parent, frame_has_title_bar(parent.window) ? PART_TITLE_BAR : 0);
    if (section == SECTION_MENU_BAR)
        return with_part(parent, menu_has_bar(parent.window) ? PART_MENU_BAR : 0);
    if (parent.in_popup_menu)
        return menu_step(route, parent, down);
    if (parent.server)
        return route_navigate(route, parent, down);
    int count = proxy_count(parent.window, route->request, &route->result);
    return with_part(parent, first ? min(count, 1) : count);
}

/* The nearest child of a window's element, from `section` on in either direction. */
static struct node child_from(struct route *route, struct node parent, int section, bool forwards)
{
    struct node child = nowhere;
    for (; parent.window && !child.window && section >= SECTION_WINDOWS && section <= SECTION_CONTENT;
         section += forwards ? 1 : -1)
        child = end_of_section(route, parent, section, forwards);
    return FAILED(route->result) ? nowhere : child;
}

static struct node step_from_part(struct route *route, struct node node, enum NavigateDirection direction)
{
    struct node window = {node.server, node.window};
    bool forwards = direction == NavigateDirection_NextSibling;
    bool sideways = forwards || direction == NavigateDirection_PreviousSibling;
    if (node.part == PART_MENU_BAR && sideways)
        return child_from(route, window, forwards ? SECTION_CONTENT : SECTION_FRAME, forwards);
    if (node.part == PART_MENU_BAR && direction == NavigateDirection_Parent)
        return window;
    if (node_is_menu(node))
        return menu_step(route, node, direction);
    if (direction == NavigateDirection_Parent && node.part >= PART_TITLE_BAR)
        return window;
    if (node.part == PART_TITLE_BAR && sideways)
        return child_from(route, window, forwards ? SECTION_MENU_BAR : SECTION_WINDOWS, forwards);
    if (node.part < 0)
        return with_part(node, frame_step(node.window, node.part, direction));
    if (forwards)
        return with_part(node,
                         node.part < proxy_count(node.window, route->request, &route->result) ? node.part + 1 : 0);
    if (sideways && node.part == 1)
        return child_from(route, window, SECTION_MENU_BAR, false);
    return sideways ? with_part(node, node.part - 1) : nowhere;
}

static struct node step_from_fragment(struct route *route, struct node node, enum NavigateDirection direction)
{
    struct node next = route_navigate(route, node, direction);
    if (next.window || direction != NavigateDirection_PreviousSibling)
        return next;
    struct node parent = route_navigate(route, node, NavigateDirection_Parent);
    return node_is_window(parent) ? child_from(route, parent, SECTION_MENU_BAR, false) : nowhere;
}

struct node route_step(struct route *route, struct node node, enum NavigateDirection direction)
{
    if (FAILED(route->result))
        return nowhere;
    if (node.part)
        return step_from_part(route, node, direction);
    if (node.object)
        return step_from_fragment(route, node, direction);
    if (direction == NavigateDirection_FirstChild)
        return child_from(route, node, SECTION_WINDOWS, true);
    if (direction == NavigateDirection_LastChild)
        return child_from(route, node, SECTION_CONTENT, false);
    if (route_navigate(route, node, NavigateDirection_Parent).window)
        return step_from_fragment(route, node, direction);
    if (direction == NavigateDirection_Parent)
        return from_window(route, window_step(node.window, direction));
    struct node next = skip_reparented(route, window_step(node.window, direction), direction);
    if (next.window || direction == NavigateDirection_PreviousSibling)
        return next;
    return child_from(route, from_window(route, window_step(node.window, NavigateDirection_Parent)), SECTION_FRAME,
                      true);
}
