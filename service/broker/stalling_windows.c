#include "service/broker/stalling_windows.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct stalling_window {
    struct stalling_window *next;
    enum stall kind;
    DWORD pid;
    HWND window;
};

/* Also drops the windows that have closed. */
void stalling_windows_clear(struct stalling_window **list, enum stall kind, HWND window)
{
    while (*list) {
        struct stalling_window *entry = *list;
        if ((entry->kind == kind && entry->window == window) || !IsWindowVisible(entry->window)) {
            *list = entry->next;
            free(entry);
        } else {
            list = &entry->next;
        }
    }
}

void stalling_windows_add(struct stalling_window **list, enum stall kind, DWORD pid, HWND window)
{
    stalling_windows_clear(list, kind, window);
    struct stalling_window *entry = memory_new(1, sizeof *entry);
    *entry = (struct stalling_window){.next = *list, .kind = kind, .pid = pid, .window = window};
    *list = entry;
}

bool stalling_windows_has(struct stalling_window **list, enum stall kind, const struct target *target)
{
    stalling_windows_clear(list, kind, NULL);
    for (const struct stalling_window *entry = *list; entry; entry = entry->next)
        if (entry->kind == kind && entry->pid == target->process.pid &&
            (kind == STALL_MODAL_CALL || entry->window == target->window))
            return true;
    return false;
}
