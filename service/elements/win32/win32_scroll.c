#include "service/elements/win32/win32_scroll.h"

#include <stdlib.h>

enum {
    UNKNOWN_PERCENT = -1,
    MAX_REVEAL_STEPS = 1000
};

struct extent {
    int first, last, position;
};

/* False on Wine, which keeps a window's scroll bars inside its own process. */
static bool read_extent(HWND window, int bar, struct extent *extent)
{
    SCROLLINFO info = {.cbSize = sizeof info, .fMask = SIF_RANGE | SIF_PAGE | SIF_POS};
    if (!GetScrollInfo(window, bar, &info))
        return false;
    *extent =
        (struct extent){.first = info.nMin, .last = info.nMax - max((int)info.nPage - 1, 0), .position = info.nPos};
    return true;
}

static bool read_axis(const struct node *node, int bar, double *percent)
{
    struct extent extent;
    *percent = UNKNOWN_PERCENT;
    if (!(node->style & (bar == SB_VERT ? WS_VSCROLL : WS_HSCROLL)))
        return false;
    if (!read_extent(node->window, bar, &extent))
        return true;
    if (extent.last > extent.first)
        *percent = 100.0 * ((double)extent.position - extent.first) / ((double)extent.last - extent.first);
    return extent.last > extent.first;
}

void win32_read_scroll(struct element *element)
{
    element->scrolls_across = read_axis(node_of(element), SB_HORZ, &element->horizontal_percent);
    element->scrolls_down = read_axis(node_of(element), SB_VERT, &element->vertical_percent);
}

static void request_scroll(struct link *link, HWND window, int bar, WORD request, int position)
{
    link_tell_window(link, window, bar == SB_VERT ? WM_VSCROLL : WM_HSCROLL, MAKEWPARAM(request, position), 0);
}

/* Steps towards `target` until it is reached or passed, or the window stops moving. */
static void step_to(struct link *link, int bar, int target, WORD back, WORD forward)
{
    struct extent now, before;
    if (!read_extent(link->window, bar, &now))
        return;
    for (bool rising = now.position < target;
         !link->failed && (rising ? now.position < target : now.position > target);) {
        before = now;
        request_scroll(link, link->window, bar, rising ? forward : back, 0);
        if (!read_extent(link->window, bar, &now) || now.position == before.position)
            return;
    }
}

static void scroll_axis(struct link *link, int bar, double percent, int pages)
{
    struct extent extent;
    if (pages) {
        request_scroll(link, link->window, bar, pages < 0 ? SB_PAGEUP : SB_PAGEDOWN, 0);
    } else if (percent < 0) {
        return;
    } else if (!read_extent(link->window, bar, &extent)) {
        request_scroll(link, link->window, bar, percent < 50 ? SB_TOP : SB_BOTTOM, 0);
    } else {
        /* The message carries 16 bits, and many windows ask the bar for a dragged thumb instead: those need steps. */
        int target = extent.first + (int)(((double)extent.last - extent.first) * percent / 100 + 0.5);
        if (target == extent.first || target == extent.last)
            request_scroll(link, link->window, bar, target == extent.first ? SB_TOP : SB_BOTTOM, 0);
        else if (target >= 0 && target <= 0xFFFF)
            request_scroll(link, link->window, bar, SB_THUMBPOSITION, target);
        step_to(link, bar, target, SB_PAGEUP, SB_PAGEDOWN);
        step_to(link, bar, target, SB_LINEUP, SB_LINEDOWN);
    }
    request_scroll(link, link->window, bar, SB_ENDSCROLL, 0);
}

void win32_scroll(struct link *link, const struct action_request *request)
{
    scroll_axis(link, SB_HORZ, request->horizontal, request->pages_across);
    scroll_axis(link, SB_VERT, request->vertical, request->pages_down);
}

/* How far the window sticks out of the pane: negative before it, positive after it. Its start matters most. */
static int overhang(HWND window, HWND pane, int bar)
{
    RECT bounds = {0}, view = {0};
    GetWindowRect(window, &bounds);
    MapWindowPoints(NULL, pane, (POINT *)&bounds, 2);
    GetClientRect(pane, &view);
    int start = bar == SB_VERT ? bounds.top : bounds.left;
    int excess = bar == SB_VERT ? bounds.bottom - view.bottom : bounds.right - view.right;
    return start < 0 ? start : max(0, min(start, excess));
}

static void reveal_on_axis(struct link *link, HWND pane, int bar)
{
    int distance = overhang(link->window, pane, bar);
    for (int step = 0; distance && step < MAX_REVEAL_STEPS && !link->failed; step++) {
        request_scroll(link, pane, bar, distance < 0 ? SB_LINEUP : SB_LINEDOWN, 0);
        int left = overhang(link->window, pane, bar);
        distance = left == distance || (left < 0) != (distance < 0) ? 0 : left;
    }
}

void win32_reveal(struct link *link, struct element *element)
{
    for (HWND pane = link->window; pane && pane != element->window;) {
        pane = GetAncestor(pane, GA_PARENT);
        LONG style = GetWindowLongW(pane, GWL_STYLE);
        if (style & WS_VSCROLL)
            reveal_on_axis(link, pane, SB_VERT);
        if (style & WS_HSCROLL)
            reveal_on_axis(link, pane, SB_HORZ);
    }
    if (element->offscreen && !link->changed)
        link_refuse(link, "Nothing around the control can scroll.");
}
