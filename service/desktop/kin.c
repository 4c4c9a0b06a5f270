#include "service/desktop/kin.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct kin_entry {
    DWORD pid;
    bool is_member;
    int64_t busy_ms;
    HANDLE process; /* keeps a member's PID from being reused, and readable as the parent of its children */
};

static size_t add_stranger(struct kin *kin, DWORD pid)
{
    kin->entries = memory_grow(kin->entries, kin->count, &kin->capacity, sizeof *kin->entries);
    kin->entries[kin->count] = (struct kin_entry){.pid = pid};
    return kin->count++;
}

static void admit(struct kin_entry *entry)
{
    entry->is_member = true;
    entry->process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, entry->pid);
}

void kin_found(struct kin *kin, DWORD pid)
{
    size_t founder = add_stranger(kin, pid);
    admit(&kin->entries[founder]);
}

static struct kin_entry *entry_of(const struct kin *kin, DWORD pid)
{
    for (size_t i = 0; i < kin->count; i++)
        if (kin->entries[i].pid == pid)
            return &kin->entries[i];
    return NULL;
}

bool kin_has(struct kin *kin, DWORD pid)
{
    const struct kin_entry *known = entry_of(kin, pid);
    if (known)
        return known->is_member;
    size_t index = add_stranger(kin, pid);
    struct process_id parent;
    if (!process_parent(pid, &parent))
        return false;
    if (kin_has(kin, parent.pid))
        admit(&kin->entries[index]);
    return kin->entries[index].is_member;
}

static bool is_listed(const struct process_list *processes, DWORD pid)
{
    for (size_t i = 0; i < processes->count; i++)
        if (processes->items[i].pid == pid)
            return true;
    return false;
}

void kin_gather(struct kin *kin)
{
    struct process_list processes = process_list();
    /* The PID of a stranger that has gone may come back as a member's. */
    size_t kept = 0;
    for (size_t i = 0; i < kin->count; i++)
        if (kin->entries[i].is_member || is_listed(&processes, kin->entries[i].pid))
            kin->entries[kept++] = kin->entries[i];
    kin->count = kept;
    for (size_t i = 0; i < processes.count; i++)
        if (kin_has(kin, processes.items[i].pid))
            entry_of(kin, processes.items[i].pid)->busy_ms = processes.items[i].busy_ms;
    process_list_free(&processes);
}

static bool is_running(const struct kin_entry *entry)
{
    return entry->process && WaitForSingleObject(entry->process, 0) == WAIT_TIMEOUT;
}

bool kin_running(const struct kin *kin)
{
    for (size_t i = 0; i < kin->count; i++)
        if (is_running(&kin->entries[i]))
            return true;
    return false;
}

DWORD kin_exit_code(const struct kin *kin)
{
    DWORD code = 0;
    if (kin->entries[0].process)
        GetExitCodeProcess(kin->entries[0].process, &code);
    return code;
}

int64_t kin_busy_ms(const struct kin *kin)
{
    int64_t total = 0;
    for (size_t i = 0; i < kin->count; i++)
        total += kin->entries[i].busy_ms;
    return total;
}

void kin_free(struct kin *kin)
{
    for (size_t i = 0; i < kin->count; i++)
        if (kin->entries[i].process)
            CloseHandle(kin->entries[i].process);
    free(kin->entries);
}
