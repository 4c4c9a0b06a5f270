#include "common/win/wide.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/trace.h"

#include <stdlib.h>
#include <string.h>

wchar_t *wide_from_text(const char *text)
{
    size_t size = strlen(text) + 1;
    wchar_t *wide = memory_new(size, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size);
    return wide;
}

static char *convert(const wchar_t *wide, size_t count, DWORD flags)
{
    char *text = memory_resize(NULL, count + 1, 3);
    int size = count ? WideCharToMultiByte(CP_UTF8, flags, wide, (int)count, text, (int)count * 3, NULL, NULL) : 0;
    if (count && !size && flags) {
        free(text);
        return NULL;
    }
    text[size] = '\0';
    return text;
}

char *wide_to_text_counted(const wchar_t *wide, size_t count)
{
    return convert(wide, count, 0);
}

char *wide_to_text(const wchar_t *wide)
{
    return convert(wide, wide ? wcslen(wide) : 0, 0);
}

char *wide_to_text_exact(const wchar_t *wide)
{
    return convert(wide, wcslen(wide), WC_ERR_INVALID_CHARS);
}

wchar_t *wide_in(struct arena *arena, const char *text)
{
    wchar_t *wide = wide_from_text(text);
    arena_hold(arena, wide, free);
    return wide;
}

wchar_t *wide_environment(const wchar_t *name)
{
    DWORD count = GetEnvironmentVariableW(name, NULL, 0);
    if (!count)
        return NULL;
    wchar_t *value = memory_new(count, sizeof *value);
    GetEnvironmentVariableW(name, value, count);
    return value;
}

static bool compare(const char *text, const char *other, bool anywhere)
{
    wchar_t *wide_text = wide_from_text(text ? text : "");
    wchar_t *wide_other = wide_from_text(other ? other : "");
    bool found = anywhere ? FindStringOrdinal(FIND_FROMSTART, wide_text, -1, wide_other, -1, TRUE) >= 0
                          : CompareStringOrdinal(wide_text, -1, wide_other, -1, TRUE) == CSTR_EQUAL;
    free(wide_text);
    free(wide_other);
    return found;
}

bool wide_texts_match(const char *a, const char *b)
{
    return compare(a, b, false);
}

bool wide_text_contains(const char *text, const char *part)
{
    return text_empty(part) || (!text_empty(text) && compare(text, part, true));
}

bool wide_fail(struct error *error, enum error_code code, DWORD native, const char *what)
{
    wchar_t words[256];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    char *text = wide_to_text_counted(words, FormatMessageW(flags, NULL, native, 0, words, COUNT_OF(words), NULL));
    trace("failed: %s: 0x%08lX (%lu)", what, native, native);
    if (native > 0xFFFF)
        error_set(error, code, "%s: %s(0x%08lX)", what, text, native);
    else
        error_set(error, code, "%s: %s(Win32 error %lu)", what, text, native);
    error->native = native;
    free(text);
    return false;
}
