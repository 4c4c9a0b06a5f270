#include "service/desktop/process.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <string.h>
#include <winternl.h>

uint64_t process_ticks(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

uint64_t process_start_time(HANDLE process)
{
    FILETIME created, exited, kernel, user;
    if (!GetProcessTimes(process, &created, &exited, &kernel, &user))
        return 0;
    return process_ticks(created);
}

static HANDLE open_any(DWORD pid, DWORD access)
{
    return OpenProcess(access | PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, pid);
}

bool process_identify(DWORD pid, struct process_id *id)
{
    *id = (struct process_id){.pid = pid};
    HANDLE process = open_any(pid, 0);
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    id->started = process_start_time(process);
    bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}

bool process_same(struct process_id a, struct process_id b)
{
    return a.pid == b.pid && a.started == b.started;
}

bool process_alive(struct process_id id)
{
    struct process_id now;
    return process_identify(id.pid, &now) && process_same(id, now);
}

HANDLE process_open(struct process_id id, DWORD access)
{
    HANDLE process = open_any(id.pid, access);
    if (process && process_start_time(process) != id.started) {
        CloseHandle(process);
        return NULL;
    }
    return process;
}

/* PROCESS_BASIC_INFORMATION as documented: the SDK's header hides the last member's name. */
struct basic_information {
    ULONG_PTR exit_status;
    const PEB *peb;
    ULONG_PTR affinity, priority, pid, parent_pid;
};

static bool read_basic(HANDLE process, struct basic_information *basic)
{
    return NtQueryInformationProcess(process, ProcessBasicInformation, basic, sizeof *basic, NULL) >= 0;
}

bool process_parent(DWORD pid, struct process_id *parent)
{
    struct basic_information basic;
    HANDLE child = open_any(pid, 0);
    if (!child)
        return false;
    bool known = read_basic(child, &basic);
    if (known) {
        process_identify((DWORD)basic.parent_pid, parent);
        known = parent->started && parent->started <= process_start_time(child);
    }
    CloseHandle(child);
    return known;
}

static char *read_command_line(HANDLE process)
{
    struct basic_information basic;
    PEB peb;
    RTL_USER_PROCESS_PARAMETERS parameters;
    if (!read_basic(process, &basic) || !ReadProcessMemory(process, basic.peb, &peb, sizeof peb, NULL) ||
        !ReadProcessMemory(process, peb.ProcessParameters, &parameters, sizeof parameters, NULL))
        return NULL;
    UNICODE_STRING line = parameters.CommandLine;
    wchar_t *wide = memory_new(line.Length / sizeof *wide + 2, sizeof *wide);
    char *text = ReadProcessMemory(process, line.Buffer, wide, line.Length, NULL) ? wide_to_text(wide) : NULL;
    free(wide);
    return text;
}

char *process_command_line(DWORD pid)
{
    HANDLE process = open_any(pid, PROCESS_VM_READ);
    if (!process)
        return NULL;
    char *line = read_command_line(process);
    CloseHandle(process);
    return line;
}

char *process_path(DWORD pid)
{
    wchar_t path[2048];
    DWORD length = COUNT_OF(path);
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    if (!process)
        return NULL;
    bool read = QueryFullProcessImageNameW(process, 0, path, &length);
    CloseHandle(process);
    return read ? wide_to_text(path) : NULL;
}

static char *without_extension(char *file_name)
{
    char *dot = strrchr(file_name, '.');
    if (text_is_word(dot, ".exe"))
        *dot = '\0';
    return file_name;
}

char *process_name(DWORD pid)
{
    char *path = process_path(pid);
    const char *slash = path ? strrchr(path, '\\') : NULL;
    char *name = slash ? without_extension(text_copy(slash + 1)) : NULL;
    free(path);
    return name;
}

bool process_is_named(const char *path, const char *name)
{
    const char *compared = text_file_name(name) == name ? text_file_name(path) : path;
    char *wanted = text_format("%s.exe", name);
    for (char *slash = strchr(wanted, '/'); slash; slash = strchr(slash, '/'))
        *slash = '\\';
    bool same = wide_texts_match(compared, wanted);
    wanted[strlen(name)] = '\0';
    same |= wide_texts_match(compared, wanted);
    free(wanted);
    return same;
}

bool process_is_shared_host(DWORD pid)
{
    static const char *const hosts[] = {"explorer",
                                        "ApplicationFrameHost",
                                        "WindowsTerminal",
                                        "OpenConsole",
                                        "conhost",
                                        "dllhost",
                                        "svchost",
                                        "RuntimeBroker",
                                        "sihost",
                                        "ShellHost",
                                        "ShellExperienceHost",
                                        "StartMenuExperienceHost",
                                        "SearchHost",
                                        "SearchApp",
                                        "TextInputHost",
                                        "dwm",
                                        "csrss"};
    char *name = process_name(pid);
    bool is_host = false;
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        is_host |= text_is_word(name, hosts[i]);
    free(name);
    return is_host;
}

/* The headers hide the user and kernel times, which follow the creation time. Wine's GetProcessTimes gives our own. */
static int64_t busy_ms_of(const SYSTEM_PROCESS_INFORMATION *process)
{
    enum {
        TIMES_OFFSET = 40,
        TICKS_PER_MS = 10000
    };
    int64_t times[2];
    memcpy(times, (const char *)process + TIMES_OFFSET, sizeof times);
    return (times[0] + times[1]) / TICKS_PER_MS;
}

struct process_list process_list(void)
{
    /* A Toolhelp snapshot makes this same call, copies the answer, and leaves out the session. */
    const NTSTATUS too_small = (NTSTATUS)0xC0000004;
    ULONG size = 256 * 1024;
    char *table = NULL;
    NTSTATUS status;
    do {
        size += size / 2;
        table = memory_resize(table, size, 1);
        status = NtQuerySystemInformation(SystemProcessInformation, table, size, &size);
    } while (status == too_small);

    struct process_list list = {0};
    size_t capacity = 0;
    for (const char *at = status >= 0 ? table : NULL; at;) {
        const SYSTEM_PROCESS_INFORMATION *process = (const void *)at;
        if (process->SessionId == token_own()->session && process->ImageName.Length && process->NumberOfThreads) {
            char *name = wide_to_text_counted(process->ImageName.Buffer, process->ImageName.Length / sizeof(wchar_t));
            list.items = memory_grow(list.items, list.count, &capacity, sizeof *list.items);
            list.items[list.count++] = (struct process_entry){.pid = (DWORD)(uintptr_t)process->UniqueProcessId,
                                                              .name = without_extension(name),
                                                              .busy_ms = busy_ms_of(process)};
        }
        at = process->NextEntryOffset ? at + process->NextEntryOffset : NULL;
    }
    free(table);
    return list;
}

void process_list_free(struct process_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].name);
    free(list->items);
    *list = (struct process_list){0};
}

bool process_outranks_us(DWORD pid)
{
    struct token_facts facts;
    if (token_read_process(pid, &facts))
        return facts.integrity > token_own()->integrity;
    /* A token that is closed to us belongs to the system or to another account's elevated process. */
    return GetLastError() == ERROR_ACCESS_DENIED;
}
