#include "tests/platform/msaa/controls.h"

#include "common/win/clock.h"

#include <wchar.h>

enum {
    CLASS_LENGTH = 256,
    RECORD_ROOM = 2048
};

static const struct control_class *class_named(const struct control_class *classes, const wchar_t *name)
{
    for (; classes->name; classes++)
        if (_wcsicmp(classes->name, name) == 0)
            return classes;
    return NULL;
}

bool control_open(struct control *control, HWND window, int64_t deadline)
{
    wchar_t whole[CLASS_LENGTH] = L"", *name = whole;
    RealGetWindowClassW(window, whole, CLASS_LENGTH);
    /* Windows knows a superclass by asking it. Wine's controls do not answer, but Windows Forms keeps the name. */
    if (wcsncmp(whole, L"WindowsForms10.", 15) == 0) {
        name += 15;
        name[wcscspn(name, L".")] = L'\0';
    }
    const struct control_class *class = class_named(simple_classes, name);
    *control = (struct control){window, GetWindowLongW(window, GWL_STYLE),
                                class ? class : class_named(item_classes, name), deadline};
    return control->class != NULL;
}

LRESULT control_send(struct control *control, UINT message, WPARAM wparam, LPARAM lparam)
{
    DWORD_PTR answer = 0;
    if (FAILED(control->result))
        return 0;
    if (!SendMessageTimeoutW(control->window, message, wparam, lparam, SMTO_BLOCK, clock_until(control->deadline) + 1,
                             &answer))
        control->result = IsWindow(control->window) ? E_CALL_TIMED_OUT : E_ELEMENT_GONE;
    return (LRESULT)answer;
}

LRESULT control_exchange(struct control *control, UINT message, WPARAM wparam, void *record, size_t size,
                         wchar_t **text, wchar_t name[CONTROL_NAME_LENGTH])
{
    DWORD pid = 0;
    GetWindowThreadProcessId(control->window, &pid);
    HANDLE process = OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE, FALSE, pid);
    char *remote = VirtualAllocEx(process, NULL, RECORD_ROOM + 0x20000, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    LRESULT answer = 0;
    if (remote) {
        if (text)
            *text = (wchar_t *)(remote + RECORD_ROOM);
        WriteProcessMemory(process, remote, record, size, NULL);
        answer = control_send(control, message, wparam, (LPARAM)remote);
        ReadProcessMemory(process, remote, record, size, NULL);
        if (text)
            ReadProcessMemory(process, remote + RECORD_ROOM, name, (CONTROL_NAME_LENGTH - 1) * sizeof *name, NULL);
    }
    if (remote && SUCCEEDED(control->result))
        VirtualFreeEx(process, remote, 0, MEM_RELEASE);
    CloseHandle(process);
    return answer;
}

BSTR control_text(struct control *control)
{
    UINT length = (UINT)control_send(control, WM_GETTEXTLENGTH, 0, 0);
    BSTR room = SysAllocStringLen(NULL, length);
    length = (UINT)control_send(control, WM_GETTEXT, length + 1, (LPARAM)room);
    BSTR text = SysAllocStringLen(room, length);
    SysFreeString(room);
    return text;
}

void control_name_from_caption(HWND window, struct control_facts *facts)
{
    wchar_t *out = facts->name;
    InternalGetWindowText(window, facts->name, CONTROL_NAME_LENGTH);
    for (const wchar_t *in = facts->name; *in; in++) {
        if (*in == L'&' && in[1])
            in++;
        *out++ = *in;
    }
    *out = L'\0';
}

void control_name_from_label(HWND window, struct control_facts *facts)
{
    struct control before;
    HWND previous = GetWindow(window, GW_HWNDPREV);
    if (control_open(&before, previous, 0) && _wcsicmp(before.class->name, L"Static") == 0)
        control_name_from_caption(previous, facts);
}

void control_set_bounds(const struct control *control, RECT client, struct control_facts *facts)
{
    RECT view, seen;
    GetClientRect(control->window, &view);
    if (!IntersectRect(&seen, &view, &client))
        facts->state |= STATE_SYSTEM_INVISIBLE | STATE_SYSTEM_OFFSCREEN;
    MapWindowPoints(control->window, NULL, (POINT *)&client, 2);
    facts->bounds = client;
}

HWND control_focused_window(void)
{
    GUITHREADINFO info = {.cbSize = sizeof info};
    GetGUIThreadInfo(0, &info);
    return info.hwndFocus;
}

struct control_facts control_describe(struct control *control, long child)
{
    struct control_facts facts = {.state = control->style & WS_DISABLED ? STATE_SYSTEM_UNAVAILABLE : 0};
    if (!IsWindowVisible(control->window))
        facts.state |= STATE_SYSTEM_INVISIBLE;
    if (child == CHILDID_SELF) {
        GetWindowRect(control->window, &facts.bounds);
        if (!(control->style & WS_DISABLED))
            facts.state |= STATE_SYSTEM_FOCUSABLE;
        if (control_focused_window() == control->window)
            facts.state |= STATE_SYSTEM_FOCUSED;
    }
    control->class->describe(control, child, &facts);
    if ((facts.state & STATE_SYSTEM_SELECTED) && control_focused_window() == control->window)
        facts.state |= STATE_SYSTEM_FOCUSED;
    return facts;
}

long control_count(struct control *control)
{
    return control->class->count ? control->class->count(control) : 0;
}
