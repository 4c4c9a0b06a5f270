#include "client/transport/broker_start.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/spawn.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <userenv.h>
#include <wchar.h>

bool broker_is_running(void)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("broker", name);
    HANDLE election = OpenMutexW(SYNCHRONIZE, FALSE, name);
    if (!election)
        return false;
    /* The object alone proves nothing: another client may be looking at it too. */
    bool held = WaitForSingleObject(election, 0) == WAIT_TIMEOUT;
    if (!held)
        ReleaseMutex(election);
    CloseHandle(election);
    return held;
}

/* The broker outlives this caller, so it must not keep the caller's variables, and any secrets in them. */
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

static wchar_t *broker_command_line(void)
{
    struct buffer line = {0};
    struct error unused;
    char instance[INSTANCE_SIZE];
    buffer_add(&line, "winapp-broker run --for-client");
    if (endpoint_instance(instance, &unused) && *instance)
        buffer_printf(&line, " --instance %s", instance);

    wchar_t *folder = wide_environment(L"WINAPP_UI_STATE_DIR");
    wchar_t *full = folder && *folder && !wcschr(folder, L'"') ? _wfullpath(NULL, folder, 0) : NULL;
    if (full) {
        char *text = wide_to_text(full);
        /* The dot keeps a final backslash from escaping the quote. */
        buffer_printf(&line, " --state-dir \"%s%s\"", text, full[wcslen(full) - 1] == L'\\' ? "." : "");
        free(text);
    }
    wchar_t *wide = wide_from_text(line.data);
    free(full);
    free(folder);
    buffer_free(&line);
    return wide;
}

static bool judge_exit(HANDLE process, struct error *error)
{
    DWORD code = BROKER_EXIT_FAILED;
    GetExitCodeProcess(process, &code);
    if (code == BROKER_EXIT_ELEVATED) {
        error_set(error, ERR_COORDINATION_UNAVAILABLE,
                  "This prompt is elevated, and no unelevated broker could be started.");
        return error_hint(error, "Run 'winapp-ui broker start' from an ordinary prompt.");
    }
    if (code != BROKER_EXIT_FAILED && code != BROKER_EXIT_USAGE)
        return true;
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker could not start.");
    return error_hint(error, "Run 'winapp-broker run' in a console to see why.");
}

static bool spawn_and_wait(int64_t until, struct error *error)
{
    enum {
        BLIND_WAIT_MS = 250
    };
    wchar_t name[ENDPOINT_NAME_SIZE], folder[MAX_PATH];
    endpoint_object_name("ready", name);
    GetSystemDirectoryW(folder, MAX_PATH);
    HANDLE ready = CreateEventW(NULL, FALSE, FALSE, name);
    wchar_t *path = spawn_sibling_path(L"winapp-broker.exe"), *command_line = broker_command_line();
    void *environment = fresh_environment();
    PROCESS_INFORMATION process;
    bool started = false;
    if (environment)
        started = spawn_detached(NULL, path, command_line, DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, environment,
                                 folder, &process);
    if (started) {
        /* An event that an elevated client has made is closed to us; then the caller keeps trying the pipe. */
        HANDLE waits[] = {process.hProcess, ready};
        if (WaitForMultipleObjects(ready ? 2 : 1, waits, FALSE, ready ? clock_until(until) : BLIND_WAIT_MS) ==
            WAIT_OBJECT_0)
            started = judge_exit(process.hProcess, error);
        CloseHandle(process.hProcess);
    } else {
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot start winapp-broker.exe");
        error_hint(error, "It must be in the same folder as winapp-ui.exe.");
    }
    if (ready)
        CloseHandle(ready);
    free(command_line);
    free(path);
    return started;
}

bool broker_start(int64_t until, struct error *error)
{
    enum {
        STALLED_STARTER_MS = 3000
    };
    if (!admission_may_start_broker(token_own(), error))
        return false;
    /* This only spares work: if its holder is suspended, the brokers' own election still leaves one. */
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("start", name);
    HANDLE turn = CreateMutexW(NULL, FALSE, name);
    WaitForSingleObject(turn, STALLED_STARTER_MS);
    bool started = broker_is_running();
    if (!started)
        started = spawn_and_wait(until, error);
    ReleaseMutex(turn);
    CloseHandle(turn);
    return started;
}
