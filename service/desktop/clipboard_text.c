#include "service/desktop/clipboard_text.h"

#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    OPEN_PATIENCE_MS = 2000,
    OPEN_RETRY_MS = 10
};

static void fail_to_open(DWORD native, struct error *error)
{
    DWORD pid = window_pid(GetOpenClipboardWindow());
    if (pid)
        error_set(error, ERR_CLIPBOARD_UNAVAILABLE, "PID %lu keeps the clipboard open.", pid);
    else
        wide_fail(error, ERR_CLIPBOARD_UNAVAILABLE, native, "Cannot open the clipboard");
    error_hint(error, "Another program is using it, or the session is locked. Try again.");
}

HWND clipboard_open(struct error *error)
{
    /* Without a window of its own, SetClipboardData fails (Microsoft, "OpenClipboard"). */
    HWND holder = CreateWindowExW(0, L"STATIC", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    if (!holder) {
        wide_fail(error, ERR_CLIPBOARD_UNAVAILABLE, GetLastError(), "Cannot make a window to hold the clipboard");
        return NULL;
    }
    for (int64_t until = clock_now() + OPEN_PATIENCE_MS; !OpenClipboard(holder); Sleep(OPEN_RETRY_MS)) {
        DWORD native = GetLastError();
        if (clock_now() >= until) {
            fail_to_open(native, error);
            DestroyWindow(holder);
            return NULL;
        }
    }
    return holder;
}

/* The window goes too: the next program to copy would send it a message, and no loop here would answer. */
void clipboard_close(HWND holder)
{
    CloseClipboard();
    DestroyWindow(holder);
}

/* The names of the registered formats here are from Microsoft, "Clipboard Formats". */
static enum clipboard_content classify(void)
{
    if (IsClipboardFormatAvailable(RegisterClipboardFormatW(L"ExcludeClipboardContentFromMonitorProcessing")))
        return CLIPBOARD_SECRET;
    if (IsClipboardFormatAvailable(CF_UNICODETEXT))
        return CLIPBOARD_TEXT;
    return CountClipboardFormats() ? CLIPBOARD_OTHER : CLIPBOARD_NOTHING;
}

bool clipboard_read(struct clipboard_reading *reading, struct error *error)
{
    *reading = (struct clipboard_reading){.content = classify()};
    if (reading->content != CLIPBOARD_TEXT)
        return true;
    HANDLE block = GetClipboardData(CF_UNICODETEXT);
    const wchar_t *wide = block ? GlobalLock(block) : NULL;
    if (!wide) {
        error_set(error, ERR_CLIPBOARD_UNAVAILABLE, "The application that copied the text did not hand it over.");
        return error_hint(error, "It may be busy or hung. Try again, or copy the text again.");
    }
    /* Another program wrote it, and may have left out the terminator. */
    size_t length = wcsnlen(wide, GlobalSize(block) / sizeof *wide);
    reading->is_cut = length > CLIPBOARD_MAX_LENGTH;
    if (reading->is_cut)
        length = CLIPBOARD_MAX_LENGTH - (IS_HIGH_SURROGATE(wide[CLIPBOARD_MAX_LENGTH - 1]) ? 1 : 0);
    reading->text = wide_to_text_counted(wide, length);
    GlobalUnlock(block);
    return true;
}

static bool put(UINT format, const void *bytes, size_t size, struct error *error)
{
    HGLOBAL block = GlobalAlloc(GMEM_MOVEABLE, size);
    void *room = block ? GlobalLock(block) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        GlobalUnlock(block);
        if (SetClipboardData(format, block))
            return true;
    }
    wide_fail(error, ERR_CLIPBOARD_UNAVAILABLE, GetLastError(), "Cannot write to the clipboard");
    GlobalFree(block);
    return false;
}

bool clipboard_write(const char *text, struct error *error)
{
    static const DWORD no = 0;
    if (!EmptyClipboard())
        return wide_fail(error, ERR_CLIPBOARD_UNAVAILABLE, GetLastError(), "Cannot empty the clipboard");
    if (!put(RegisterClipboardFormatW(L"CanIncludeInClipboardHistory"), &no, sizeof no, error))
        return false;
    if (!put(RegisterClipboardFormatW(L"CanUploadToCloudClipboard"), &no, sizeof no, error))
        return false;
    wchar_t *wide = wide_from_text(text);
    bool written = put(CF_UNICODETEXT, wide, (wcslen(wide) + 1) * sizeof *wide, error);
    free(wide);
    return written;
}
