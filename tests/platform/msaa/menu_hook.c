/* Wine keeps a menu inside its process. A hook brings this DLL there, and the answer returns in shared memory. */
#include "tests/platform/msaa/menus.h"

#include "common/base/memory.h"
#include "common/win/clock.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_LENGTH = 80
};

/* The menu follows it. */
struct question {
    HMENU handle;
    bool taken, answered;
};

static size_t size_of_menu(long count)
{
    return sizeof(struct menu) + (size_t)(count + 1) * sizeof(struct menu_entry);
}

static UINT question_message(void)
{
    static UINT message;
    if (!message)
        message = RegisterWindowMessageW(L"StandInReadMenu");
    return message;
}

static void name_memory(wchar_t name[NAME_LENGTH], WPARAM thread, LPARAM serial)
{
    swprintf(name, NAME_LENGTH, L"Local\\menu-stand-in-%llu-%lld", thread, serial);
}

/* Pinned, or Wine would load the DLL anew for each call of the hook. */
static HMODULE pinned_module(void)
{
    static const char inside;
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&inside,
                       &module);
    return module;
}

static void answer(const CWPSTRUCT *sent)
{
    wchar_t name[NAME_LENGTH];
    name_memory(name, sent->wParam, sent->lParam);
    HANDLE mapping = OpenFileMappingW(FILE_MAP_WRITE, FALSE, name);
    if (!mapping)
        return;
    struct question *question = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
    /* The hooks of other clients see this question too. */
    if (question && !question->taken) {
        question->taken = true;
        question->answered = menu_describe(sent->hwnd, question->handle, (struct menu *)(question + 1));
    }
    UnmapViewOfFile(question);
    CloseHandle(mapping);
}

static LRESULT CALLBACK watch_messages(int code, WPARAM wparam, LPARAM lparam)
{
    const CWPSTRUCT *sent = (const CWPSTRUCT *)lparam;
    pinned_module();
    if (code == HC_ACTION && sent->message == question_message())
        answer(sent);
    return CallNextHookEx(NULL, code, wparam, lparam);
}

static HRESULT ask(HWND window, LPARAM serial, int64_t deadline)
{
    struct control control = {.window = window, .deadline = deadline};
    DWORD thread = GetWindowThreadProcessId(window, NULL);
    HHOOK hook = thread ? SetWindowsHookExW(WH_CALLWNDPROC, watch_messages, pinned_module(), thread) : NULL;
    if (!hook)
        return IsWindow(window) ? E_ACCESSDENIED : E_ELEMENT_GONE;
    control_send(&control, question_message(), GetCurrentThreadId(), serial);
    UnhookWindowsHookEx(hook);
    return control.result;
}

HRESULT menu_read(HWND window, HMENU handle, int64_t deadline, struct menu **menu)
{
    static LONG64 asked;
    wchar_t name[NAME_LENGTH];
    LPARAM serial = clock_now() * 4096 + InterlockedIncrement64(&asked);
    name_memory(name, GetCurrentThreadId(), serial);
    DWORD size = (DWORD)(sizeof(struct question) + size_of_menu(MENU_MAX_ITEMS));
    HANDLE mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, size, name);
    struct question *question = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
    HRESULT result = E_OUTOFMEMORY;
    *menu = NULL;
    if (question) {
        question->handle = handle;
        result = ask(window, serial, deadline);
    }
    if (result == S_OK && question->answered) {
        const struct menu *shared = (const struct menu *)(question + 1);
        *menu = memcpy(memory_new(1, size_of_menu(shared->count)), shared, size_of_menu(shared->count));
    } else if (result == S_OK) {
        result = E_ELEMENT_GONE;
    }
    UnmapViewOfFile(question);
    CloseHandle(mapping);
    return result;
}
