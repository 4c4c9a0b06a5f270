#include "service/desktop/fence.h"

#include "common/base/text.h"
#include "service/desktop/process.h"

#include <stdlib.h>

bool fence_admits_program(const cJSON *fence, const char *program)
{
    const cJSON *entry;
    bool admitted = !fence;
    cJSON_ArrayForEach (entry, fence)
        admitted |= program && cJSON_IsString(entry) && process_is_named(program, entry->valuestring);
    return admitted;
}

bool fence_admits_process(const cJSON *fence, DWORD pid)
{
    if (!fence)
        return true;
    char *path = process_path(pid);
    bool admitted = fence_admits_program(fence, path);
    free(path);
    return admitted;
}

bool fence_admits_window(const cJSON *fence, HWND window)
{
    if (!fence)
        return true;
    HWND owner = GetWindow(GetAncestor(window, GA_ROOT), GW_OWNER);
    if (fence_admits_process(fence, window_app_pid(window)))
        return true;
    return owner && fence_admits_process(fence, window_app_pid(owner));
}

static bool is_admitted(HWND window, const void *fence)
{
    return fence_admits_window(fence, window);
}

void fence_keep_admitted(const cJSON *fence, struct window_list *windows)
{
    window_list_keep(windows, is_admitted, fence);
}

bool fence_admits_clipboard(const cJSON *fence)
{
    if (!fence || !CountClipboardFormats())
        return true;
    return fence_admits_process(fence, window_pid(GetClipboardOwner()));
}

bool fence_refuse(const cJSON *fence, const char *what, struct error *error)
{
    struct buffer names = {0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, fence)
        buffer_printf(&names, "%s%s", names.size ? ", " : "", cJSON_IsString(entry) ? entry->valuestring : "?");
    error_set(error, ERR_ACCESS_DENIED, "%s is out of bounds: this server is confined to %s.", what,
              buffer_text(&names));
    buffer_free(&names);
    return error_hint(error, "list-windows shows what it may use. Only whoever starts it can change --only-app.");
}
