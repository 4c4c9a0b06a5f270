/*
 * Entry points that are bound on first use, because some systems lack them and because the broker, which shares this
 * executable, should not pay for loading them. Each function returns NULL unless its whole group is there.
 */
#pragma once

#include <windows.h>

#include <d3d11.h>
#include <inspectable.h>
#include <mfobjects.h>

struct pointer_calls {
    HSYNTHETICPOINTERDEVICE(WINAPI *create)(POINTER_INPUT_TYPE, ULONG, POINTER_FEEDBACK_MODE);
    BOOL(WINAPI *inject)(HSYNTHETICPOINTERDEVICE, const POINTER_TYPE_INFO *, UINT32);
    void(WINAPI *destroy)(HSYNTHETICPOINTERDEVICE);
};

struct runtime_calls {
    HRESULT(WINAPI *get_factory)(HSTRING, REFIID, void **);
    HRESULT(WINAPI *refer_to_string)(PCWSTR, UINT32, HSTRING_HEADER *, HSTRING *);
};

struct direct3d_calls {
    PFN_D3D11_CREATE_DEVICE create_device;
    HRESULT(WINAPI *wrap_device)(IDXGIDevice *, IInspectable **);
};

struct media_calls {
    HRESULT(WINAPI *startup)(ULONG, DWORD);
    HRESULT(WINAPI *shutdown)(void);
    HRESULT(WINAPI *create_type)(IMFMediaType **);
    HRESULT(WINAPI *create_sample)(IMFSample **);
    HRESULT(WINAPI *create_buffer)(DWORD, IMFMediaBuffer **);
};

struct scaling_calls {
    HRESULT(WINAPI *monitor_dpi)(HMONITOR, int, UINT *, UINT *);
};

const struct pointer_calls *system_pointer_calls(void);
const struct runtime_calls *system_runtime_calls(void);
const struct direct3d_calls *system_direct3d_calls(void);
const struct media_calls *system_media_calls(void);
const struct scaling_calls *system_scaling_calls(void);
