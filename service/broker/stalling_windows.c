#include "service/broker/stalling_windows.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct stalling_window {
    struct stalling_window *next;
    bool is_modal_call; /* or else it is hung */
    DWORD pid;
    HWND window;
    int64_t owner, patience;
};

/* Also drops the windows that have closed. */
void stalling_windows_clear_hung(struct stalling_window **list, HWND window)
{
    while (*list) {
        struct stalling_window *entry = *list;
        if ((!entry->is_modal_call && entry->window == window) || !IsWindowVisible(entry->window)) {
            *list = entry->next;
            free(entry);
        } else {
            list = &entry->next;
        }
    }
}

static void drop_closed(struct stalling_window **list)
{
    stalling_windows_clear_hung(list, NULL);
}

static void add(struct stalling_window **list, struct stalling_window entry)
{
    entry.next = *list;
    *list = memory_new(1, sizeof entry);
    **list = entry;
}

bool stalling_windows_has_hung(struct stalling_window **list, HWND window, int64_t owner, int64_t patience)
{
    drop_closed(list);
    for (const struct stalling_window *entry = *list; entry; entry = entry->next)
        if (!entry->is_modal_call && entry->window == window && (entry->owner == owner || entry->patience >= patience))
            return true;
    return false;
}

void stalling_windows_add_hung(struct stalling_window **list, const struct target *target, int64_t owner,
                               int64_t patience)
{
    if (target->window && !stalling_windows_has_hung(list, target->window, owner, patience))
        add(list, (struct stalling_window){
                      .pid = target->process.pid, .window = target->window, .owner = owner, .patience = patience});
}

void stalling_windows_add_modal_call(struct stalling_window **list, DWORD pid, HWND dialog)
{
    add(list, (struct stalling_window){.is_modal_call = true, .pid = pid, .window = dialog});
}

bool stalling_windows_has_modal_call(struct stalling_window **list, DWORD pid)
{
    drop_closed(list);
    for (const struct stalling_window *entry = *list; entry; entry = entry->next)
        if (entry->is_modal_call && entry->pid == pid)
            return true;
    return false;
}
