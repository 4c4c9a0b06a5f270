#include "service/broker/blocked_windows.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct blocked_window {
    struct blocked_window *next;
    enum blockage kind;
    DWORD pid;
    HWND window;
};

/* Also drops the windows that have closed. */
void blocked_windows_clear(struct blocked_window **list, enum blockage kind, HWND window)
{
    while (*list) {
        struct blocked_window *entry = *list;
        if ((entry->kind == kind && entry->window == window) || !IsWindowVisible(entry->window)) {
            *list = entry->next;
            free(entry);
        } else {
            list = &entry->next;
        }
    }
}

void blocked_windows_add(struct blocked_window **list, enum blockage kind, DWORD pid, HWND window)
{
    blocked_windows_clear(list, kind, window);
    struct blocked_window *entry = memory_new(1, sizeof *entry);
    *entry = (struct blocked_window){.next = *list, .kind = kind, .pid = pid, .window = window};
    *list = entry;
}

bool blocked_windows_has(struct blocked_window **list, enum blockage kind, const struct target *target)
{
    blocked_windows_clear(list, kind, NULL);
    for (const struct blocked_window *entry = *list; entry; entry = entry->next)
        if (entry->kind == kind && entry->pid == target->process.pid &&
            (kind == BLOCKED_MODAL_CALL || entry->window == target->window))
            return true;
    return false;
}
