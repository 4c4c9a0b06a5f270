#include "service/desktop/system.h"

#include <stdbool.h>
#include <string.h>

struct group {
    const wchar_t *library;
    void *calls;          /* a struct of function pointers, */
    const char *names[6]; /* in this order */
    INIT_ONCE once;
    bool complete;
};

static BOOL CALLBACK bind_group(INIT_ONCE *once, void *parameter, void **unused)
{
    (void)once;
    (void)unused;
    struct group *group = parameter;
    HMODULE library = LoadLibraryExW(group->library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    group->complete = library != NULL;
    for (size_t i = 0; group->complete && group->names[i]; i++) {
        FARPROC address = GetProcAddress(library, group->names[i]);
        memcpy((char *)group->calls + i * sizeof address, &address, sizeof address);
        group->complete = address != NULL;
    }
    return TRUE;
}

static const void *calls_of(struct group *group)
{
    InitOnceExecuteOnce(&group->once, bind_group, group, NULL);
    return group->complete ? group->calls : NULL;
}

const struct pointer_calls *system_pointer_calls(void)
{
    static struct pointer_calls calls;
    static struct group group = {
        .library = L"user32.dll",
        .calls = &calls,
        .names = {"CreateSyntheticPointerDevice", "InjectSyntheticPointerInput", "DestroySyntheticPointerDevice"}};
    return calls_of(&group);
}

const struct runtime_calls *system_runtime_calls(void)
{
    static struct runtime_calls calls;
    static struct group group = {.library = L"combase.dll",
                                 .calls = &calls,
                                 .names = {"RoGetActivationFactory", "WindowsCreateStringReference"}};
    return calls_of(&group);
}

const struct direct3d_calls *system_direct3d_calls(void)
{
    static struct direct3d_calls calls;
    static struct group group = {.library = L"d3d11.dll",
                                 .calls = &calls,
                                 .names = {"D3D11CreateDevice", "CreateDirect3D11DeviceFromDXGIDevice"}};
    return calls_of(&group);
}

const struct media_calls *system_media_calls(void)
{
    static struct media_calls calls;
    static struct group group = {
        .library = L"mfplat.dll",
        .calls = &calls,
        .names = {"MFStartup", "MFShutdown", "MFCreateMediaType", "MFCreateSample", "MFCreateMemoryBuffer"}};
    return calls_of(&group);
}

const struct scaling_calls *system_scaling_calls(void)
{
    static struct scaling_calls calls;
    static struct group group = {.library = L"shcore.dll", .calls = &calls, .names = {"GetDpiForMonitor"}};
    return calls_of(&group);
}
