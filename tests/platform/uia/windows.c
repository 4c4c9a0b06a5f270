/* The element that every window has. */
#include "tests/platform/uia/core.h"

#include "tests/platform/msaa/menus.h"

HRESULT window_node(HWND window, const struct request *request, struct node *node)
{
    LRESULT server = 0;
    HRESULT result = window == GetDesktopWindow() ? S_OK
                                                  : transport_send(window, WM_GETOBJECT, 0, UiaRootObjectId,
                                                                   clock_now() + request->connection_timeout, &server);
    /* A window that does not answer may still have a provider, which another one's fragments lead to. */
    if (!server && SUCCEEDED(result))
        server = (LRESULT)GetPropW(window, SERVER_PROPERTY);
    *node = (struct node){(HWND)server, SUCCEEDED(result) ? window : NULL, .in_popup_menu = menu_is_popup(window)};
    return result;
}

static bool is_child(HWND window)
{
    return GetWindowLongW(window, GWL_STYLE) & WS_CHILD;
}

/* An owned window appears under its owner, but a context menu under the desktop. */
static HWND parent_of(HWND window)
{
    HWND owner = GetWindow(window, GW_OWNER);
    return owner && IsWindowVisible(owner) && !menu_is_context_popup(window) ? owner : GetAncestor(window, GA_PARENT);
}

/* Owned windows come before child windows. */
static HWND next_in_list(HWND parent, HWND after, bool forwards)
{
    HWND desktop = GetDesktopWindow();
    bool among_owned = after ? !is_child(after) : forwards;
    for (int list = 0; list < 2; list++, among_owned = !among_owned, after = NULL) {
        bool exists = among_owned ? !is_child(parent) : parent != desktop;
        HWND at = NULL;
        if (after)
            at = GetWindow(after, forwards ? GW_HWNDNEXT : GW_HWNDPREV);
        else if (exists)
            at = GetWindow(among_owned ? desktop : parent, GW_CHILD);
        if (!after && at && !forwards)
            at = GetWindow(at, GW_HWNDLAST);
        for (; at; at = GetWindow(at, forwards ? GW_HWNDNEXT : GW_HWNDPREV))
            if (IsWindowVisible(at) && (!among_owned || parent_of(at) == parent))
                return at;
        if (among_owned != forwards)
            break;
    }
    return NULL;
}

HWND window_step(HWND window, enum NavigateDirection direction)
{
    if (direction == NavigateDirection_FirstChild || direction == NavigateDirection_LastChild)
        return next_in_list(window, NULL, direction == NavigateDirection_FirstChild);
    HWND parent = parent_of(window);
    if (direction == NavigateDirection_Parent || !parent)
        return parent;
    return next_in_list(parent, window, direction == NavigateDirection_NextSibling);
}

HWND window_focused(void)
{
    GUITHREADINFO info = {.cbSize = sizeof info};
    GetGUIThreadInfo(0, &info);
    return info.hwndFocus ? info.hwndFocus : info.hwndActive ? info.hwndActive : GetDesktopWindow();
}

void window_focus(HWND window)
{
    DWORD own = GetCurrentThreadId(), other = GetWindowThreadProcessId(window, NULL);
    HWND root = GetAncestor(window, GA_ROOT);
    if (GetForegroundWindow() != root)
        SetForegroundWindow(root);
    AttachThreadInput(own, other, TRUE);
    SetFocus(window);
    AttachThreadInput(own, other, FALSE);
}

static bool is_forms_control(HWND window)
{
    wchar_t name[16] = L"";
    GetClassNameW(window, name, (int)COUNT_OF(name));
    return wcsncmp(name, L"WindowsForms", 12) == 0;
}

/* Windows Forms answers WM_GETCONTROLNAME with a control's Name. */
static HRESULT put_automation_id(HWND window, const struct request *request, struct buffer *out)
{
    struct control control = {.window = window, .deadline = request->deadline};
    wchar_t text[CONTROL_NAME_LENGTH] = L"";
    if (is_forms_control(window))
        control_exchange(&control, RegisterWindowMessageW(L"WM_GETCONTROLNAME"), COUNT_OF(text), text, sizeof text,
                         NULL, NULL);
    if (!*text && is_child(window))
        _itow(GetDlgCtrlID(window), text, 10);
    if (SUCCEEDED(control.result))
        value_put_text(out, text);
    return control.result;
}

HRESULT window_property(HWND window, PROPERTYID id, const struct request *request, struct buffer *out)
{
    wchar_t text[512] = L"";
    RECT place;
    DWORD pid;
    if (id == UIA_NamePropertyId) {
        InternalGetWindowText(window, text, (int)COUNT_OF(text));
        value_put_text(out, text);
    } else if (id == UIA_ClassNamePropertyId) {
        GetClassNameW(window, text, (int)COUNT_OF(text));
        value_put_text(out, text);
    } else if (id == UIA_AutomationIdPropertyId) {
        return put_automation_id(window, request, out);
    } else if (id == UIA_FrameworkIdPropertyId) {
        value_put_text(out, is_forms_control(window) ? L"WinForm" : L"Win32");
    } else if (id == UIA_ControlTypePropertyId) {
        value_put_int(out, frame_has_title_bar(window) ? UIA_WindowControlTypeId : UIA_PaneControlTypeId);
    } else if (id == UIA_NativeWindowHandlePropertyId) {
        value_put_int(out, (int)(INT_PTR)window);
    } else if (id == UIA_ProcessIdPropertyId && GetWindowThreadProcessId(window, &pid)) {
        value_put_int(out, (int)pid);
    } else if (id == UIA_RuntimeIdPropertyId) {
        value_put(out, VALUE_INTS, (int[]){42, (int)(INT_PTR)window}, 2 * sizeof(int));
    } else if (id == UIA_BoundingRectanglePropertyId && !IsIconic(window) && GetWindowRect(window, &place)) {
        value_put_rect(out, place);
    } else if (id == UIA_IsEnabledPropertyId || id == UIA_IsKeyboardFocusablePropertyId) {
        value_put_bool(out, IsWindowEnabled(window));
    } else if (id == UIA_IsOffscreenPropertyId) {
        value_put_bool(out, !IsWindowVisible(window) || IsIconic(GetAncestor(window, GA_ROOT)));
    } else if (id == UIA_HasKeyboardFocusPropertyId) {
        value_put_bool(out, window_focused() == window);
    }
    return S_OK;
}
