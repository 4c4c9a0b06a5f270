#include "common/win/spawn.h"

#include "common/base/memory.h"

#include <wchar.h>

bool spawn_detached(const wchar_t *path, wchar_t *command_line, DWORD flags, void *environment, const wchar_t *folder,
                    PROCESS_INFORMATION *process)
{
    STARTUPINFOW startup = {.cb = sizeof startup};
    /* A job that forbids breaking away fails the call instead of ignoring the flag. */
    const DWORD attempts[] = {CREATE_BREAKAWAY_FROM_JOB, 0};
    DWORD status = ERROR_ACCESS_DENIED;
    for (size_t i = 0; i < COUNT_OF(attempts) && status == ERROR_ACCESS_DENIED; i++) {
        DWORD all = flags | attempts[i] | CREATE_UNICODE_ENVIRONMENT;
        bool started =
            CreateProcessW(path, command_line, NULL, NULL, FALSE, all, environment, folder, &startup, process);
        status = started ? ERROR_SUCCESS : GetLastError();
    }
    if (status == ERROR_SUCCESS)
        CloseHandle(process->hThread);
    SetLastError(status);
    return status == ERROR_SUCCESS;
}

bool spawn_is_in_job(HANDLE process)
{
    BOOL in_job = FALSE;
    IsProcessInJob(process, NULL, &in_job);
    return in_job;
}

wchar_t *spawn_sibling_path(const wchar_t *file_name)
{
    enum {
        LONGEST_PATH = 32768
    };
    size_t extra = wcslen(file_name) + 1;
    wchar_t *path = memory_new(LONGEST_PATH + extra, sizeof *path);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wchar_t *slash = wcsrchr(path, L'\\');
    wmemcpy(slash ? slash + 1 : path, file_name, extra);
    return path;
}
