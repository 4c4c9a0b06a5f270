#include "client/transport/companion.h"

#include "common/win/quoting.h"
#include "common/win/spawn.h"
#include "common/win/wide.h"
#include "common/win/wine.h"

#include <stdlib.h>
#include <userenv.h>

/* The user's whole environment, without this caller's variables and any secrets in them. */
static void *fresh_environment(void)
{
    void *block = NULL;
    HANDLE token;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY | TOKEN_DUPLICATE | TOKEN_IMPERSONATE, &token)) {
        if (!CreateEnvironmentBlock(&block, token, FALSE))
            block = NULL;
        CloseHandle(token);
    }
    return block;
}

static HANDLE create_process(const wchar_t *path, const char *const *words, struct error *error)
{
    struct buffer line = {0};
    buffer_add(&line, "winapp-broker");
    for (; *words; words++)
        quoting_add_word(&line, *words, "");
    wchar_t *command_line = wide_from_text(line.data), folder[MAX_PATH];
    GetSystemDirectoryW(folder, MAX_PATH);
    void *environment = fresh_environment();
    PROCESS_INFORMATION process = {0};
    bool started = false;
    if (environment)
        started = spawn_detached(path, command_line, DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, environment, folder,
                                 &process);
    if (!started) {
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot start winapp-broker.exe");
        error_hint(error, "It must be in the same folder as winapp-ui.exe.");
    }
    if (environment)
        DestroyEnvironmentBlock(environment);
    free(command_line);
    buffer_free(&line);
    return started ? process.hProcess : NULL;
}

/* A child of the Unix shell is in no job. Wine tells whether ours allows that only by what CreateProcess does. */
static bool child_can_be_free(const wchar_t *path)
{
    PROCESS_INFORMATION trial;
    if (!spawn_is_in_job(GetCurrentProcess()))
        return true;
    if (!spawn_detached(path, NULL, CREATE_SUSPENDED | DETACHED_PROCESS, NULL, NULL, &trial))
        return false;
    bool is_free = !spawn_is_in_job(trial.hProcess);
    TerminateProcess(trial.hProcess, 0);
    CloseHandle(trial.hProcess);
    return is_free;
}

bool companion_start(struct companion *companion, const char *const *words, struct error *error)
{
    companion_close(companion);
    if (companion->route == COMPANION_BY_WINDOWS)
        return false;
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe");
    if (companion->route == COMPANION_UNTRIED && wine_is_host() && child_can_be_free(path))
        companion->ending = wine_start_detached(path, words);
    companion->route = companion->ending ? COMPANION_BY_UNIX : COMPANION_BY_WINDOWS;
    if (!companion->ending) {
        companion->ending = create_process(path, words, error);
        companion->is_in_job = companion->ending && spawn_is_in_job(companion->ending);
    }
    free(path);
    return companion->ending != NULL;
}

DWORD companion_exit_code(const struct companion *companion)
{
    DWORD code = STILL_ACTIVE;
    if (companion->route == COMPANION_BY_UNIX)
        GetExitCodeThread(companion->ending, &code);
    else
        GetExitCodeProcess(companion->ending, &code);
    return code;
}

void companion_close(struct companion *companion)
{
    if (companion->ending)
        CloseHandle(companion->ending);
    companion->ending = NULL;
}

bool companion_fail_elevated(enum error_code code, struct error *error)
{
    error_set(error, code, "This prompt is elevated, and nothing could be started without its rights.");
    return error_hint(error, "Run this from an ordinary prompt.");
}
