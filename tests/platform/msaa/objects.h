/* What the files of oleacc.dll share. */
#pragma once

#include "tests/platform/msaa/controls.h"

enum {
    PATIENCE_MS = 10000
};

/* described.c: methods for any object that begins with this. */
struct described {
    IAccessible interface_;
    HRESULT (*describe)(IAccessible *self, VARIANT child, struct control_facts *facts);
};
HRESULT WINAPI described_role(IAccessible *self, VARIANT child, VARIANT *out);
HRESULT WINAPI described_state(IAccessible *self, VARIANT child, VARIANT *out);
HRESULT WINAPI described_name(IAccessible *self, VARIANT child, BSTR *out);
HRESULT WINAPI described_default_action(IAccessible *self, VARIANT child, BSTR *out);
HRESULT WINAPI described_location(IAccessible *self, LONG *x, LONG *y, LONG *width, LONG *height, VARIANT child);

/* accessible.c */
HRESULT WINAPI create_standard_object(HWND window, LONG id, REFIID iid, void **out);

/* menu_object.c: the window's menu bar, or the popup that the window is. */
bool menu_object_exists(HWND window, LONG id);
HRESULT menu_object_new(HWND window, REFIID iid, void **out);

/* A function of Wine's own oleacc.dll. */
#define FROM_WINE(name) ((__typeof__(name) *)(void (*)(void))GetProcAddress(LoadLibraryW(L"wineacc.dll"), #name))

static inline HRESULT give_number(VARIANT *out, HRESULT result, long number)
{
    V_VT(out) = SUCCEEDED(result) ? VT_I4 : VT_EMPTY;
    V_I4(out) = number;
    return result;
}

static inline HRESULT give_text(BSTR *out, HRESULT result, const wchar_t *text)
{
    *out = text && *text ? SysAllocString(text) : NULL;
    return *out || FAILED(result) ? result : S_FALSE;
}
