/* What Windows' non-client provider adds to a window. */
#include "tests/platform/uia/core.h"

enum {
    NO_SCROLL = -1 /* UIA_ScrollPatternNoScroll, which mingw-w64 lacks */
};

static LONG style_of(HWND window)
{
    return GetWindowLongW(window, GWL_STYLE);
}

bool frame_has_title_bar(HWND window)
{
    return (style_of(window) & WS_CAPTION) == WS_CAPTION;
}

static bool has_part(HWND window, int part)
{
    LONG style = style_of(window);
    bool sizing_button = part == PART_MINIMIZE || part == PART_MAXIMIZE;
    return (style & WS_SYSMENU) && (!sizing_button || (style & (WS_MINIMIZEBOX | WS_MAXIMIZEBOX)));
}

int frame_step(HWND window, int part, enum NavigateDirection direction)
{
    static const int row[] = {PART_SYSTEM_MENU, PART_MINIMIZE, PART_MAXIMIZE, PART_CLOSE};
    bool down = direction == NavigateDirection_FirstChild || direction == NavigateDirection_LastChild;
    if (direction == NavigateDirection_Parent)
        return part == PART_SYSTEM_ITEM ? PART_SYSTEM_MENU : PART_TITLE_BAR;
    if (down && part != PART_TITLE_BAR)
        return part == PART_SYSTEM_MENU ? PART_SYSTEM_ITEM : 0;
    bool forwards = direction == NavigateDirection_FirstChild || direction == NavigateDirection_NextSibling;
    bool passed = down;
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        int candidate = row[forwards ? i : COUNT_OF(row) - 1 - i];
        if (passed && has_part(window, candidate))
            return candidate;
        passed |= candidate == part;
    }
    return 0;
}

static RECT bounds_of(HWND window, int part)
{
    RECT bar;
    int border = GetSystemMetrics(SM_CXFRAME), width = GetSystemMetrics(SM_CXSIZE);
    GetWindowRect(window, &bar);
    InflateRect(&bar, -border, -border);
    bar.bottom = bar.top + GetSystemMetrics(SM_CYCAPTION);
    if (part == PART_SYSTEM_MENU || part == PART_SYSTEM_ITEM) {
        bar.right = bar.left + width;
    } else if (part != PART_TITLE_BAR) {
        bar.right -= (part - PART_CLOSE) * width;
        bar.left = bar.right - width;
    }
    return IsIconic(window) ? (RECT){0} : bar;
}

static void part_property(HWND window, int part, PROPERTYID id, struct buffer *out)
{
    const struct {
        CONTROLTYPEID type;
        const wchar_t *name, *automation_id;
    } parts[] = {{UIA_ButtonControlTypeId, L"Close", L""},
                 {UIA_ButtonControlTypeId, IsZoomed(window) ? L"Restore" : L"Maximize", L""},
                 {UIA_ButtonControlTypeId, L"Minimize", L""},
                 {UIA_MenuItemControlTypeId, L"System", L""},
                 {UIA_MenuBarControlTypeId, L"System", L"MenuBar"},
                 {UIA_TitleBarControlTypeId, L"", L"TitleBar"}},
      *about = &parts[part - PART_CLOSE];
    wchar_t title[512] = L"";
    if (id == UIA_ControlTypePropertyId) {
        value_put_int(out, about->type);
    } else if (id == UIA_NamePropertyId || id == UIA_AutomationIdPropertyId) {
        value_put_text(out, id == UIA_NamePropertyId ? about->name : about->automation_id);
    } else if (id == UIA_BoundingRectanglePropertyId) {
        value_put_rect(out, bounds_of(window, part));
    } else if (id == UIA_IsEnabledPropertyId || id == UIA_IsOffscreenPropertyId) {
        value_put_bool(out, id == UIA_IsEnabledPropertyId ? IsWindowEnabled(window) : IsIconic(window));
    } else if (id == UIA_IsContentElementPropertyId) {
        value_put_bool(out, false);
    } else if (id == UIA_IsInvokePatternAvailablePropertyId) {
        value_put_bool(out, about->type == UIA_ButtonControlTypeId);
    } else if (id == UIA_IsValuePatternAvailablePropertyId) {
        value_put_bool(out, part == PART_TITLE_BAR);
    } else if (id == UIA_ValueValuePropertyId && part == PART_TITLE_BAR) {
        InternalGetWindowText(window, title, (int)COUNT_OF(title));
        value_put_text(out, title);
    } else if (id == UIA_IsExpandCollapsePatternAvailablePropertyId) {
        value_put_bool(out, part == PART_SYSTEM_ITEM);
    } else if (id == UIA_ExpandCollapseExpandCollapseStatePropertyId && part == PART_SYSTEM_ITEM) {
        value_put_int(out, ExpandCollapseState_Collapsed);
    }
}

static void window_pattern_property(HWND window, PROPERTYID id, struct buffer *out)
{
    LONG style = style_of(window);
    HWND owner = GetWindow(window, GW_OWNER);
    enum WindowVisualState shape = IsZoomed(window) ? WindowVisualState_Maximized : WindowVisualState_Normal;
    if (id == UIA_IsWindowPatternAvailablePropertyId || id == UIA_IsTransformPatternAvailablePropertyId ||
        id == UIA_TransformCanMovePropertyId)
        value_put_bool(out, true);
    else if (id == UIA_TransformCanResizePropertyId)
        value_put_bool(out, style & WS_THICKFRAME);
    else if (id == UIA_WindowCanMaximizePropertyId || id == UIA_WindowCanMinimizePropertyId)
        value_put_bool(out, style & (id == UIA_WindowCanMaximizePropertyId ? WS_MAXIMIZEBOX : WS_MINIMIZEBOX));
    else if (id == UIA_WindowIsModalPropertyId)
        value_put_bool(out, owner && !IsWindowEnabled(owner));
    else if (id == UIA_WindowIsTopmostPropertyId)
        value_put_bool(out, GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TOPMOST);
    else if (id == UIA_WindowWindowVisualStatePropertyId)
        value_put_int(out, IsIconic(window) ? WindowVisualState_Minimized : (int)shape);
    else if (id == UIA_WindowWindowInteractionStatePropertyId)
        value_put_int(out, style & WS_DISABLED ? WindowInteractionState_BlockedByModalWindow
                                               : WindowInteractionState_ReadyForUserInteraction);
}

/* The distance that the bar can travel. Wine tells it only inside the window's own process. */
static int read_bar(HWND window, int bar, SCROLLINFO *info)
{
    *info = (SCROLLINFO){.cbSize = sizeof *info, .fMask = SIF_ALL};
    if (!(style_of(window) & (bar == SB_VERT ? WS_VSCROLL : WS_HSCROLL)) || !GetScrollInfo(window, bar, info))
        return 0;
    return max(0, info->nMax - info->nMin - max((int)info->nPage - 1, 0));
}

static void scroll_property(HWND window, PROPERTYID id, struct buffer *out)
{
    SCROLLINFO across, down;
    int width = read_bar(window, SB_HORZ, &across), height = read_bar(window, SB_VERT, &down);
    if (!width && !height)
        return;
    bool vertical = id == UIA_ScrollVerticallyScrollablePropertyId || id == UIA_ScrollVerticalViewSizePropertyId ||
                    id == UIA_ScrollVerticalScrollPercentPropertyId;
    const SCROLLINFO *info = vertical ? &down : &across;
    int travel = vertical ? height : width;
    if (id == UIA_IsScrollPatternAvailablePropertyId)
        value_put_bool(out, true);
    else if (id == UIA_ScrollVerticallyScrollablePropertyId || id == UIA_ScrollHorizontallyScrollablePropertyId)
        value_put_bool(out, travel > 0);
    else if (id == UIA_ScrollVerticalViewSizePropertyId || id == UIA_ScrollHorizontalViewSizePropertyId)
        value_put_real(out, travel ? 100.0 * info->nPage / (info->nMax - info->nMin + 1) : 100);
    else
        value_put_real(out, travel ? 100.0 * (info->nPos - info->nMin) / travel : NO_SCROLL);
}

void frame_property(struct node node, PROPERTYID id, struct buffer *out)
{
    bool about_scrolling =
        id == UIA_IsScrollPatternAvailablePropertyId ||
        (id >= UIA_ScrollHorizontalScrollPercentPropertyId && id <= UIA_ScrollVerticallyScrollablePropertyId);
    if (node.part)
        part_property(node.window, node.part, id, out);
    else if (about_scrolling)
        scroll_property(node.window, id, out);
    else if (frame_has_title_bar(node.window))
        window_pattern_property(node.window, id, out);
}

static HRESULT scroll_bar(const struct request *request, int bar)
{
    static const WORD commands[] = {SB_PAGEUP, SB_LINEUP, 0, SB_PAGEDOWN, SB_LINEDOWN};
    HWND window = request->node.window;
    UINT message = bar == SB_VERT ? WM_VSCROLL : WM_HSCROLL;
    bool by_amount = request->method == METHOD(IScrollProvider, Scroll);
    if (by_amount ? request->whole[bar] == ScrollAmount_NoAmount : request->real[bar] == NO_SCROLL)
        return S_OK;
    SCROLLINFO info;
    int travel = read_bar(window, bar, &info);
    if (!travel)
        return (HRESULT)UIA_E_INVALIDOPERATION;
    if (by_amount) {
        SendMessageW(window, message, commands[request->whole[bar]], 0);
    } else {
        int position = info.nMin + (int)(travel * request->real[bar] / 100 + 0.5);
        SetScrollPos(window, bar, position, TRUE);
        SendMessageW(window, message, MAKEWPARAM(SB_THUMBPOSITION, position), 0);
    }
    SendMessageW(window, message, SB_ENDSCROLL, 0);
    return S_OK;
}

static HRESULT post_command(HWND window, WPARAM command)
{
    PostMessageW(window, WM_SYSCOMMAND, command, 0);
    return S_OK;
}

HRESULT frame_call(const struct request *request)
{
    static const WPARAM to_state[] = {SC_RESTORE, SC_MAXIMIZE, SC_MINIMIZE};
    HWND window = request->node.window;
    const WPARAM of_button[] = {SC_CLOSE, IsZoomed(window) ? SC_RESTORE : SC_MAXIMIZE, SC_MINIMIZE};
    int x = (int)request->real[0], y = (int)request->real[1];
    if (request->node.part == PART_SYSTEM_ITEM && request->id == UIA_ExpandCollapsePatternId) {
        PostMessageW(window, WM_SYSCOMMAND, SC_KEYMENU, ' ');
        return S_OK;
    }
    if (request->node.part)
        return request->id == UIA_InvokePatternId ? post_command(window, of_button[request->node.part - PART_CLOSE])
                                                  : E_UNSUPPORTED;
    if (request->id == UIA_ScrollPatternId) {
        HRESULT result = scroll_bar(request, SB_HORZ);
        return FAILED(result) ? result : scroll_bar(request, SB_VERT);
    }
    if (request->id == UIA_WindowPatternId)
        return post_command(window,
                            request->method == METHOD(IWindowProvider, Close) ? SC_CLOSE : to_state[request->whole[0]]);
    if (request->id != UIA_TransformPatternId)
        return E_UNSUPPORTED;
    UINT kept = request->method == METHOD(ITransformProvider, Move) ? SWP_NOSIZE : SWP_NOMOVE;
    SetWindowPos(window, NULL, x, y, x, y, kept | SWP_NOZORDER | SWP_NOACTIVATE);
    return S_OK;
}
