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
    HANDLE thread, stop;
    bool with_hook;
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
    const struct input_listener *listener = context;
    HWND window = CreateWindowExW(0, L"Message", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    MSG message;
    /* The person's own keys wait for a hook's thread. */
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
    send_raw_input_to(window);
    HHOOK hook = listener->with_hook ? SetWindowsHookExW(WH_KEYBOARD_LL, hear_key, GetModuleHandleW(NULL), 0) : NULL;
    while (MsgWaitForMultipleObjectsEx(1, &listener->stop, INFINITE, QS_ALLINPUT, MWMO_INPUTAVAILABLE) ==
           WAIT_OBJECT_0 + 1) {
        if (!PeekMessageW(&message, NULL, 0, 0, PM_REMOVE))
            continue;
        if (message.message == WM_INPUT)
            hear_raw(&message);
        DispatchMessageW(&message);
    }
    if (hook)
        UnhookWindowsHookEx(hook);
    send_raw_input_to(NULL);
    DestroyWindow(window);
    return 0;
}

struct input_listener *input_listener_start(bool with_hook)
{
    struct input_listener *listener = memory_new(1, sizeof *listener);
    *listener = (struct input_listener){.stop = CreateEventW(NULL, TRUE, FALSE, NULL), .with_hook = with_hook};
    if (listener->stop)
        listener->thread = CreateThread(NULL, 0, listen_to_input, listener, 0, NULL);
    if (listener->thread) {
        presence_set_listening(true);
        return listener;
    }
    if (listener->stop)
        CloseHandle(listener->stop);
    free(listener);
    return NULL;
}

void input_listener_stop(struct input_listener *listener)
{
    if (!listener)
        return;
    SetEvent(listener->stop);
    WaitForSingleObject(listener->thread, INFINITE);
    presence_set_listening(false);
    CloseHandle(listener->thread);
    CloseHandle(listener->stop);
    free(listener);
}
