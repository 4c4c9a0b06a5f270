#include "service/desktop/top_level.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/digest.h"

#include <dwmapi.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    CLASS_NAME_SIZE = 257
};

static const wchar_t content_class[] = L"Windows.UI.Core.CoreWindow";

void window_list_add(struct window_list *list, HWND window)
{
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof(HWND));
    list->items[list->count++] = window;
}

bool window_list_has(const struct window_list *list, HWND window)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == window)
            return true;
    return false;
}

void window_list_keep(struct window_list *list, bool (*is_kept)(HWND window, const void *context), const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (is_kept(list->items[i], context))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

void window_list_free(struct window_list *list)
{
    free(list->items);
    *list = (struct window_list){0};
}

static DWORD cloak_of(HWND window)
{
    DWORD cloak = 0;
    return SUCCEEDED(DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloak, sizeof cloak)) ? cloak : 0;
}

bool window_cloaked(HWND window)
{
    return cloak_of(window) != 0;
}

bool window_shown(HWND window)
{
    /* A ghost is the system's picture of a hung window, under the same title. */
    if (!IsWindowVisible(window) || window_has_class(window, L"Ghost"))
        return false;
    DWORD cloak = cloak_of(window);
    /* The shell cloaks the windows of other virtual desktops, and also those of suspended packaged apps. */
    if (cloak == DWM_CLOAKED_SHELL)
        return !window_has_class(window, content_class) &&
               (!window_is_frame(window) || window_app_pid(window) != window_pid(window));
    return cloak == 0;
}

static BOOL CALLBACK collect_shown(HWND window, LPARAM list)
{
    if (window_shown(window))
        window_list_add((struct window_list *)list, window);
    return TRUE;
}

struct window_list windows_shown(void)
{
    struct window_list list = {0};
    EnumWindows(collect_shown, (LPARAM)&list);
    return list;
}

struct gathering {
    struct window_list list;
    const struct window_list *known;
    DWORD pid;
};

static bool serves_the_system(HWND window)
{
    wchar_t name[CLASS_NAME_SIZE] = L"";
    GetClassNameW(window, name, CLASS_NAME_SIZE);
    return !_wcsicmp(name, L"PseudoConsoleWindow") || !_wcsicmp(name, L"IME") || !_wcsicmp(name, L"MSCTFIME UI");
}

static BOOL CALLBACK collect_related(HWND window, LPARAM context)
{
    struct gathering *gathering = (struct gathering *)context;
    if (window_list_has(gathering->known, window) || !IsWindowVisible(window))
        return TRUE;
    HWND owner = GetWindow(window, GW_OWNER);
    bool related = window_app_pid(window) == gathering->pid || (owner && window_app_pid(owner) == gathering->pid);
    if (related && window_shown(window) && !serves_the_system(window))
        window_list_add(&gathering->list, window);
    return TRUE;
}

struct window_list windows_beyond(const struct window_list *known, DWORD pid)
{
    struct gathering gathering = {.known = known, .pid = pid};
    EnumWindows(collect_related, (LPARAM)&gathering);
    return gathering.list;
}

struct window_list windows_beside(HWND main, DWORD pid)
{
    return windows_beyond(&(struct window_list){.items = &main, .count = 1}, pid);
}

bool window_is_transient(HWND window)
{
    LONG style = GetWindowLongW(window, GWL_STYLE);
    if ((style & WS_CAPTION) == WS_CAPTION && !(style & WS_CHILD))
        return GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_NOACTIVATE;
    LONG extended = GetWindowLongW(window, GWL_EXSTYLE);
    if (window_has_class(window, L"#32768") || (style & WS_CHILD) || (extended & WS_EX_NOACTIVATE))
        return true;
    /* A Windows Forms drop-down is a topmost popup, which need not be a tool window (ToolStripDropDown.cs). */
    bool is_owned_topmost = (extended & WS_EX_TOPMOST) && GetWindow(window, GW_OWNER) && !(extended & WS_EX_APPWINDOW);
    return (style & WS_POPUP) && ((extended & WS_EX_TOOLWINDOW) || is_owned_topmost);
}

bool window_is_decoration(HWND window)
{
    return window_has_class(window, L"tooltips_class32") || window_has_class(window, L"SysShadow") ||
           (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT) || window_area(window) == 0;
}

static bool is_open_popup(HWND window, const void *unused)
{
    (void)unused;
    return window_is_transient(window) && !window_is_decoration(window);
}

struct window_list windows_popped_up(DWORD pid)
{
    struct window_list popups = windows_beside(NULL, pid);
    window_list_keep(&popups, is_open_popup, NULL);
    return popups;
}

HWND window_family(HWND window)
{
    HWND top = window;
    for (HWND owner = GetWindow(window, GW_OWNER); owner; owner = GetWindow(owner, GW_OWNER))
        if (IsWindowVisible(owner) && window_area(owner) > 1)
            top = owner;
    return top;
}

bool window_is_main(HWND window)
{
    return window_family(window) == window && !window_is_transient(window) && window_area(window) > 1 &&
           !(GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TOOLWINDOW);
}

HWND window_blocking_dialog(HWND window)
{
    window = GetAncestor(window, GA_ROOT);
    if (!window || IsWindowEnabled(window))
        return NULL;
    /* Windows Forms and WPF disable every window of the thread, whichever of them owns the dialog. */
    struct window_list others = windows_beside(window, window_app_pid(window));
    DWORD thread = GetWindowThreadProcessId(window, NULL);
    HWND dialog = NULL;
    for (size_t i = others.count; i-- > 0;) {
        HWND other = others.items[i];
        if (!IsWindowEnabled(other) || window_is_transient(other))
            continue;
        bool is_kin = window_family(other) == window_family(window);
        bool has_kin = dialog && window_family(dialog) == window_family(window);
        if (is_kin || (!has_kin && GetWindowThreadProcessId(other, NULL) == thread))
            dialog = other;
    }
    window_list_free(&others);
    return dialog;
}

bool window_owned_by(HWND window, HWND owner)
{
    do
        window = GetWindow(window, GW_OWNER);
    while (window && window != owner);
    return window != NULL;
}

DWORD window_pid(HWND window)
{
    DWORD pid = 0;
    GetWindowThreadProcessId(window, &pid);
    return pid;
}

bool window_is_frame(HWND window)
{
    return window_has_class(window, L"ApplicationFrameWindow");
}

/* A minimized frame gives up its content, which becomes a top-level window under the same title. */
static DWORD detached_content_pid(HWND frame)
{
    char *title = window_title(frame);
    DWORD pid = 0;
    bool is_sure = *title;
    for (HWND at = FindWindowExW(NULL, NULL, content_class, NULL); at;
         at = FindWindowExW(NULL, at, content_class, NULL)) {
        char *other = window_title(at);
        if (text_equal(title, other)) {
            is_sure &= !pid || pid == window_pid(at);
            pid = window_pid(at);
        }
        free(other);
    }
    free(title);
    return is_sure ? pid : 0;
}

DWORD window_app_pid(HWND window)
{
    if (!window_is_frame(window))
        return window_pid(window);
    DWORD pid = window_pid(FindWindowExW(window, NULL, content_class, NULL));
    if (!pid && IsIconic(window))
        pid = detached_content_pid(window);
    return pid ? pid : window_pid(window);
}

bool window_is_terminal(HWND window)
{
    return window_has_class(window, L"CASCADIA_HOSTING_WINDOW_CLASS");
}

bool window_is_console(HWND window)
{
    return window_is_terminal(window) || window_has_class(window, L"ConsoleWindowClass") ||
           window_has_class(window, L"WineConsoleClass");
}

bool window_is_shell(HWND window)
{
    /* Start, Search and the notification centre are the only content that shows outside a frame. */
    static const wchar_t *const classes[] = {L"Progman",
                                             L"WorkerW",
                                             L"Shell_TrayWnd",
                                             L"Shell_SecondaryTrayWnd",
                                             L"NotifyIconOverflowWindow",
                                             L"TopLevelWindowForOverflowXamlIsland",
                                             L"XamlExplorerHostIslandWindow",
                                             content_class};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (window_has_class(window, classes[i]))
            return true;
    return window == GetShellWindow();
}

char *window_title(HWND window)
{
    /* Unlike GetWindowText, this never sends WM_GETTEXT. */
    wchar_t title[2048];
    int length = InternalGetWindowText(window, title, COUNT_OF(title));
    return wide_to_text_counted(title, length > 0 ? (size_t)length : 0);
}

char *window_class(HWND window)
{
    wchar_t name[CLASS_NAME_SIZE];
    return wide_to_text_counted(name, (size_t)GetClassNameW(window, name, CLASS_NAME_SIZE));
}

bool window_has_class(HWND window, const wchar_t *name)
{
    wchar_t actual[CLASS_NAME_SIZE];
    return GetClassNameW(window, actual, CLASS_NAME_SIZE) && _wcsicmp(actual, name) == 0;
}

const char *window_label(HWND window)
{
    char *name = window_class(window);
    const char *label = wide_texts_match(name, "#32770") ? "dialog" : "window";
    if (wide_text_contains(name, "Popup"))
        label = "popup";
    free(name);
    return label;
}

int64_t window_area(HWND window)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    return (int64_t)(bounds.right - bounds.left) * (bounds.bottom - bounds.top);
}

const char *window_state(HWND window)
{
    if (IsIconic(window))
        return "minimized";
    return IsZoomed(window) ? "maximized" : "normal";
}

RECT window_visible_bounds(HWND window)
{
    RECT bounds = {0};
    /* Only a top-level window has such bounds. */
    if (FAILED(DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, &bounds, sizeof bounds)))
        GetWindowRect(window, &bounds);
    return bounds;
}

const struct window_dpi *window_read_dpi(HWND window, struct arena *arena, const char **problem)
{
    static const char *const awareness_names[] = {"unaware", "system-aware", "per-monitor-aware"};
    UINT dpi = GetDpiForWindow(window);
    int awareness = GetAwarenessFromDpiAwarenessContext(GetWindowDpiAwarenessContext(window));
    if (!dpi || awareness < 0 || awareness >= (int)COUNT_OF(awareness_names)) {
        *problem = "The window closed before its DPI could be read.";
        return NULL;
    }
    struct window_dpi read = {(int)dpi, dpi / 96.0, awareness_names[awareness], "physical-screen-pixels"};
    return arena_copy(arena, &read, sizeof read);
}

uint64_t window_generation(HWND window)
{
    static const wchar_t property[] = L"winapp-ui.generation";
    uintptr_t mark = (uintptr_t)GetPropW(window, property);
    if (mark)
        return mark;
    digest_random(&mark, sizeof mark);
    SetPropW(window, property, (HANDLE)(mark | 1));
    return (uintptr_t)GetPropW(window, property);
}
