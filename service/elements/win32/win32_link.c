#include "service/elements/win32/win32_link.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/trace.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"
#include "service/elements/describe.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    PAGE_BYTES = 4096,
    SHORT_TEXT_LENGTH = 1024,
    /* Some messages take no buffer size, and copy as much as a 16-bit length allows. */
    REMOTE_SIZE = LINK_RECORD_SIZE + 0x10000 * sizeof(wchar_t)
};

struct link link_open(const struct element *element, HWND window, struct error *error)
{
    provider_pace(element->provider);
    return (struct link){.window = window, .deadline = element->provider->deadline, .error = error};
}

bool link_close(struct link *link)
{
    if (link->remote && !link->abandoned)
        VirtualFreeEx(link->process, link->remote, 0, MEM_RELEASE);
    if (link->process)
        CloseHandle(link->process);
    return !link->failed;
}

void link_fail_stale(struct link *link)
{
    if (!link->failed)
        element_fail_stale(link->error);
    link->failed = true;
}

void link_refuse(struct link *link, const char *why)
{
    if (link->failed)
        return;
    error_set(link->error, ERR_ACTION_REFUSED, "%s", why);
    link->failed = true;
    link->changed = false;
}

static void fail_call(struct link *link, HWND window, DWORD native)
{
    if (native == ERROR_ACCESS_DENIED)
        wide_fail(link->error, ERR_TARGET_ELEVATED, native, "The application runs with more rights than the broker");
    else if (!IsWindow(window))
        element_fail_stale(link->error);
    else if (native == ERROR_TIMEOUT || native == ERROR_SUCCESS)
        element_fail_not_responding(link->error);
    else
        wide_fail(link->error, ERR_INTERNAL, native, "The control could not be reached");
    link->failed = true;
}

static void fail_message(struct link *link, HWND window, UINT message, DWORD native)
{
    trace("failed: SendMessageTimeoutW of 0x%04X to window %lu: %lu", message, HandleToULong(window), native);
    fail_call(link, window, native);
}

/* For a call on the control's process, which has just set the last error. */
static void fail_process_call(struct link *link, const char *name)
{
    DWORD native = GetLastError();
    trace("failed: %s for window %lu: %lu", name, HandleToULong(link->window), native);
    fail_call(link, link->window, native);
}

static LRESULT send_bounded(struct link *link, HWND window, const MSG *message, bool changes)
{
    DWORD_PTR result = 0;
    DWORD patience = clock_until(link->deadline);
    if (!link->failed && !patience)
        fail_message(link, window, message->message, ERROR_TIMEOUT);
    if (link->failed)
        return 0;

    /* A window that dies under a question has not answered it; one that dies under a click was closed by it. */
    UINT flags = SMTO_BLOCK | (changes ? 0 : SMTO_ERRORONEXIT);
    SetLastError(ERROR_SUCCESS);
    if (SendMessageTimeoutW(window, message->message, message->wParam, message->lParam, flags, patience, &result)) {
        link->changed |= changes;
        return (LRESULT)result;
    }
    DWORD native = GetLastError();
    bool undelivered = native == ERROR_ACCESS_DENIED || native == ERROR_INVALID_WINDOW_HANDLE;
    link->changed |= changes && !undelivered;
    link->abandoned |= !undelivered;
    fail_message(link, window, message->message, native);
    return 0;
}

LRESULT link_ask_window(struct link *link, HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    return send_bounded(link, window, &(MSG){.hwnd = window, .message = message, .wParam = wparam, .lParam = lparam},
                        false);
}

LRESULT link_tell_window(struct link *link, HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    return send_bounded(link, window, &(MSG){.hwnd = window, .message = message, .wParam = wparam, .lParam = lparam},
                        true);
}

LRESULT link_ask(struct link *link, UINT message, WPARAM wparam, LPARAM lparam)
{
    return link_ask_window(link, link->window, message, wparam, lparam);
}

LRESULT link_tell(struct link *link, UINT message, WPARAM wparam, LPARAM lparam)
{
    return link_tell_window(link, link->window, message, wparam, lparam);
}

void link_notify(struct link *link, WORD code)
{
    HWND parent = GetParent(link->window);
    /* An earlier notification may have closed the window, and then the action is complete. */
    if (parent || !link->changed)
        link_tell_window(link, parent, WM_COMMAND, MAKEWPARAM(GetDlgCtrlID(link->window), code), (LPARAM)link->window);
}

char *link_window_text(struct link *link)
{
    /* Most texts are short, which saves asking for the length. */
    for (size_t room = SHORT_TEXT_LENGTH;;) {
        wchar_t *wide = memory_new(room + 1, sizeof *wide);
        size_t length = (size_t)link_ask(link, WM_GETTEXT, room + 1, (LPARAM)wide);
        bool whole = length < room || room == VALUE_MAX_CHARACTERS;
        char *text = whole ? wide_to_text_counted(wide, wcsnlen(wide, min(length, room))) : NULL;
        free(wide);
        if (whole)
            return text;
        size_t needed = (size_t)link_ask(link, WM_GETTEXTLENGTH, 0, 0) + 1;
        room = min(max(needed, room * 2), (size_t)VALUE_MAX_CHARACTERS);
    }
}

static bool reserve(struct link *link)
{
    if (link->failed || link->remote)
        return !link->failed;
    BOOL narrow = FALSE;
    link->process =
        OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE | PROCESS_QUERY_LIMITED_INFORMATION,
                    FALSE, window_pid(link->window));
    if (!link->process) {
        fail_process_call(link, "OpenProcess");
    } else if (!IsWow64Process(link->process, &narrow)) {
        fail_process_call(link, "IsWow64Process");
    } else {
        link->remote = VirtualAllocEx(link->process, NULL, REMOTE_SIZE, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
        if (!link->remote)
            fail_process_call(link, "VirtualAllocEx");
    }
    link->pointer_size = narrow ? 4 : 8;
    return !link->failed;
}

static size_t field_size(char kind, size_t pointer_size)
{
    return kind == 'p' ? pointer_size : 4;
}

size_t link_field_offset(const char *layout, size_t index, size_t pointer_size)
{
    for (size_t i = 0, offset = 0;; i++) {
        size_t size = field_size(layout[i], pointer_size);
        offset = (offset + size - 1) / size * size;
        if (i == index)
            return offset;
        offset += size;
    }
}

static void write_remote(struct link *link, void *address, const void *bytes, size_t size)
{
    if (!WriteProcessMemory(link->process, address, bytes, size, NULL))
        fail_process_call(link, "WriteProcessMemory");
}

static void read_remote(struct link *link, const void *address, void *bytes, size_t size)
{
    if (!reserve(link))
        return;
    if (!ReadProcessMemory(link->process, address, bytes, size, NULL))
        fail_process_call(link, "ReadProcessMemory");
}

LPARAM link_put(struct link *link, const char *layout, const int64_t *fields)
{
    /* The same write empties the text, which a control that has none leaves alone. */
    char record[LINK_RECORD_SIZE + sizeof(wchar_t)] = {0};
    if (!reserve(link))
        return 0;
    for (size_t i = 0; layout[i]; i++)
        memcpy(record + link_field_offset(layout, i, link->pointer_size), &fields[i],
               field_size(layout[i], link->pointer_size));
    write_remote(link, link->remote, record, sizeof record);
    return (LPARAM)link->remote;
}

void link_get(struct link *link, const char *layout, int64_t *fields)
{
    char record[LINK_RECORD_SIZE] = {0};
    if (reserve(link))
        read_remote(link, link->remote, record, sizeof record);
    for (size_t i = 0; layout[i]; i++) {
        fields[i] = 0;
        if (!link->failed)
            memcpy(&fields[i], record + link_field_offset(layout, i, link->pointer_size),
                   field_size(layout[i], link->pointer_size));
        if (layout[i] == 'i')
            fields[i] = (int32_t)fields[i];
    }
}

LPARAM link_text_room(struct link *link)
{
    if (!reserve(link))
        return 0;
    return (LPARAM)(link->remote + LINK_RECORD_SIZE);
}

LPARAM link_put_text(struct link *link, const wchar_t *text)
{
    size_t length = wcslen(text);
    if (length >= LINK_TEXT_LENGTH)
        return 0;
    if (!reserve(link))
        return 0;
    write_remote(link, link->remote + LINK_RECORD_SIZE, text, (length + 1) * sizeof *text);
    return link_text_room(link);
}

char *link_get_text(struct link *link, int64_t address)
{
    wchar_t text[LINK_TEXT_LENGTH];
    size_t length = 0;

    /* A control may answer with a pointer to its own string, and the page after that may not exist. */
    for (bool ended = !address; !ended && length < LINK_TEXT_LENGTH;) {
        size_t at = (size_t)address + length * sizeof *text;
        size_t count = min((PAGE_BYTES - at % PAGE_BYTES + 1) / sizeof *text, LINK_TEXT_LENGTH - length);
        read_remote(link, (const void *)at, text + length, count * sizeof *text);
        size_t found = link->failed ? 0 : wcsnlen(text + length, count);
        ended = found < count;
        length += found;
    }
    return length ? wide_to_text_counted(text, length) : NULL;
}

RECT link_to_screen(const struct link *link, RECT client)
{
    /* A control measures in its own pixels, which Windows stretches if it is not aware of the monitor's DPI. */
    RECT own, real;
    DPI_AWARENESS_CONTEXT ours = SetThreadDpiAwarenessContext(GetWindowDpiAwarenessContext(link->window));
    bool measured = GetClientRect(link->window, &own) && own.right > 0;
    SetThreadDpiAwarenessContext(ours);
    if (measured && GetClientRect(link->window, &real))
        SetRect(&client, MulDiv(client.left, real.right, own.right), MulDiv(client.top, real.right, own.right),
                MulDiv(client.right, real.right, own.right), MulDiv(client.bottom, real.right, own.right));

    /* Two points are taken as a rectangle, which stays well formed in a mirrored window. */
    MapWindowPoints(link->window, NULL, (POINT *)&client, 2);
    return client;
}

RECT link_ask_rect(struct link *link, UINT message, WPARAM wparam, const char *layout, const int64_t *fields)
{
    int64_t edges[4];
    if (!link_ask(link, message, wparam, link_put(link, layout, fields)))
        return (RECT){0};
    link_get(link, "iiii", edges);
    return link_to_screen(link, (RECT){(LONG)edges[0], (LONG)edges[1], (LONG)edges[2], (LONG)edges[3]});
}
