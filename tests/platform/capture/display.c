/* An HDR monitor, which Wine cannot have: what the compositor makes of a pixel, and what user32 says of the monitor. */
#include "tests/platform/capture/object.h"

#include <math.h>
#include <string.h>

enum {
    ADVANCED_COLOUR_SUPPORTED = 1,
    ADVANCED_COLOUR_ENABLED = 2
};

/* 0 while HDR is off. */
static ULONG white_level(void)
{
    return HandleToULong(GetPropW(GetDesktopWindow(), L"capture-stand-in.sdr-white-level"));
}

static double to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double to_encoded(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/* For 0, and for what a byte can become: none of those is too small for a normal half float. */
static UINT16 to_half(double value)
{
    int exponent;
    double fraction = frexp(value, &exponent);
    return value ? (UINT16)(((exponent + 14) << 10) + lround(fraction * 2048) - 1024) : 0;
}

void display_levels(struct levels *levels)
{
    ULONG thousandths = white_level();
    double white = thousandths ? thousandths / 1000.0 : 1;
    levels->is_hdr = thousandths != 0;
    for (int level = 0; level < 256; level++) {
        double composed = to_linear(level / 255.0) * white;
        levels->half[level] = to_half(composed);
        levels->clipped[level] = (BYTE)lround(to_encoded(min(composed, 1)) * 255);
    }
}

static LONG(WINAPI *wines_device_info)(DISPLAYCONFIG_DEVICE_INFO_HEADER *request);

static LONG WINAPI device_info(DISPLAYCONFIG_DEVICE_INFO_HEADER *request)
{
    ULONG level = white_level();
    if (request->type == DISPLAYCONFIG_DEVICE_INFO_GET_ADVANCED_COLOR_INFO) {
        if (request->size < sizeof(DISPLAYCONFIG_GET_ADVANCED_COLOR_INFO))
            return (LONG)STATUS_INVALID_PARAMETER;
        ((DISPLAYCONFIG_GET_ADVANCED_COLOR_INFO *)request)->value =
            ADVANCED_COLOUR_SUPPORTED | (level ? ADVANCED_COLOUR_ENABLED : 0);
        return 0;
    }
    if (request->type == DISPLAYCONFIG_DEVICE_INFO_GET_SDR_WHITE_LEVEL) {
        if (request->size < sizeof(DISPLAYCONFIG_SDR_WHITE_LEVEL))
            return (LONG)STATUS_INVALID_PARAMETER;
        ((DISPLAYCONFIG_SDR_WHITE_LEVEL *)request)->SDRWhiteLevel = level ? level : 1000;
        return 0;
    }
    return wines_device_info(request);
}

/* user32 cannot be replaced, so its own import of the system call behind DisplayConfigGetDeviceInfo is pointed here. */
void display_install(void)
{
    FARPROC original = GetProcAddress(GetModuleHandleW(L"win32u.dll"), "NtUserDisplayConfigGetDeviceInfo");
    BYTE *user32 = (BYTE *)GetModuleHandleW(L"user32.dll");
    const IMAGE_NT_HEADERS *headers = (const void *)(user32 + ((IMAGE_DOS_HEADER *)user32)->e_lfanew);
    IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    FARPROC *imports = (FARPROC *)(user32 + table.VirtualAddress);
    memcpy((void *)&wines_device_info, (const void *)&original, sizeof original);
    for (size_t i = 0; i < table.Size / sizeof *imports; i++) {
        DWORD protection;
        if (imports[i] != original ||
            !VirtualProtect((void *)&imports[i], sizeof *imports, PAGE_READWRITE, &protection))
            continue;
        imports[i] = (FARPROC)METHOD(device_info);
        VirtualProtect((void *)&imports[i], sizeof *imports, protection, &protection);
    }
}
