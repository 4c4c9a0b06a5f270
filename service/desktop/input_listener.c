#include "service/desktop/input_listener.h"

#include "common/base/memory.h"
#include "common/win/trace.h"
#include "service/desktop/presence.h"

#include <stdlib.h>
#include <windows.h>

enum {
    USAGE_PAGE_GENERIC = 1,
    USAGE_MOUSE = 2,
    USAGE_KEYBOARD = 6
};

struct input_listener {
    HANDLE thread, wish_changed;
    volatile bool wants_text, wants_to_stop;
};

static enum presence_source source_of(ULONG_PTR extra, bool injected)
{
    if ((DWORD)extra == PRESENCE_OWN_MARK)
        return PRESENCE_NOBODY;
    return injected ? PRESENCE_INJECTED : PRESENCE_FROM_DEVICE;
}

static void hear_mouse(const RAWMOUSE *mouse, bool injected, DWORD stamp)
{
    enum presence_source source = source_of(mouse->ulExtraInformation, injected);
    bool moves = mouse->lLastX || mouse->lLastY || (mouse->usFlags & MOUSE_MOVE_ABSOLUTE);
    if (mouse->usButtonFlags)
        presence_hear(source);
    else
        presence_hear_move(moves ? source : PRESENCE_NOBODY, stamp);
}

/* Neither this nor the hook reads which key it was. */
static void hear_raw(const MSG *message)
{
    RAWINPUT input;
    UINT size = sizeof input;
    if (GetRawInputData((HRAWINPUT)message->lParam, RID_INPUT, &input, &size, sizeof input.header) == (UINT)-1)
        return;
    bool injected = !input.header.hDevice;
    if (input.header.dwType == RIM_TYPEMOUSE)
        hear_mouse(&input.data.mouse, injected, message->time);
    else
        presence_hear(source_of(input.data.keyboard.ExtraInformation, injected));
    SecureZeroMemory(&input, sizeof input);
}

static LRESULT CALLBACK hear_key(int code, WPARAM message, LPARAM details)
{
    const KBDLLHOOKSTRUCT *key = (const KBDLLHOOKSTRUCT *)details;
    if (code == HC_ACTION)
        presence_hear(source_of(key->dwExtraInfo, key->flags & LLKHF_INJECTED));
    return CallNextHookEx(NULL, code, message, details);
}

static void set_hook(HHOOK *hook, bool wanted)
{
    if (wanted && !*hook) {
        *hook = SetWindowsHookExW(WH_KEYBOARD_LL, hear_key, GetModuleHandleW(NULL), 0);
    } else if (!wanted && *hook) {
        UnhookWindowsHookEx(*hook);
        *hook = NULL;
    }
}

/* A NULL window ends it. */
static void send_raw_input_to(HWND window)
{
    DWORD flags = window ? RIDEV_INPUTSINK : RIDEV_REMOVE;
    RAWINPUTDEVICE devices[] = {{USAGE_PAGE_GENERIC, USAGE_MOUSE, flags, window},
                                {USAGE_PAGE_GENERIC, USAGE_KEYBOARD, flags, window}};
    if (!RegisterRawInputDevices(devices, ARRAYSIZE(devices), sizeof *devices))
        trace("failed: RegisterRawInputDevices, error %lu", GetLastError());
}

static DWORD WINAPI listen_to_input(void *context)
{
    struct input_listener *listener = context;
    HWND window = CreateWindowExW(0, L"Message", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    HHOOK hook = NULL;
    MSG message;
    /* The person's own keys wait for a hook's thread. */
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
    send_raw_input_to(window);
    while (!listener->wants_to_stop) {
        set_hook(&hook, listener->wants_text);
        MsgWaitForMultipleObjectsEx(1, &listener->wish_changed, INFINITE, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
        while (!listener->wants_to_stop && PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
            if (message.message == WM_INPUT)
                hear_raw(&message);
            DispatchMessageW(&message);
        }
    }
    set_hook(&hook, false);
    send_raw_input_to(NULL);
    DestroyWindow(window);
    return 0;
}

struct input_listener *input_listener_start(void)
{
    struct input_listener *listener = memory_new(1, sizeof *listener);
    listener->wish_changed = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (listener->wish_changed)
        listener->thread = CreateThread(NULL, 0, listen_to_input, listener, 0, NULL);
    if (listener->thread)
        return listener;
    if (listener->wish_changed)
        CloseHandle(listener->wish_changed);
    free(listener);
    return NULL;
}

void input_listener_hear_text(struct input_listener *listener, bool wanted)
{
    if (listener->wants_text == wanted)
        return;
    listener->wants_text = wanted;
    SetEvent(listener->wish_changed);
}

void input_listener_stop(struct input_listener *listener)
{
    if (!listener)
        return;
    listener->wants_to_stop = true;
    SetEvent(listener->wish_changed);
    WaitForSingleObject(listener->thread, INFINITE);
    CloseHandle(listener->thread);
    CloseHandle(listener->wish_changed);
    free(listener);
}
