#include "client/transport/broker_start.h"

#include "client/transport/companion.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdlib.h>

static volatile LONG started_in_job;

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

static bool fail_exited(DWORD code, struct error *error)
{
    if (code == BROKER_EXIT_ELEVATED)
        return companion_fail_elevated(ERR_COORDINATION_UNAVAILABLE, error);
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker could not start: it exited with code %lu (0x%08lX).",
              code, code);
    return error_hint(error, "Run 'winapp-broker run' in a console to see why.");
}

static bool await_ready(const struct companion *broker, HANDLE ready, int64_t until, struct error *error)
{
    enum {
        BLIND_WAIT_MS = 250
    };
    /* An event that an elevated client has made is closed to us; then the caller keeps trying the pipe. */
    HANDLE waits[] = {broker->ending, ready};
    if (WaitForMultipleObjects(ready ? 2 : 1, waits, FALSE, ready ? clock_until(until) : BLIND_WAIT_MS) !=
        WAIT_OBJECT_0) {
        started_in_job = broker->is_in_job;
        return true;
    }
    DWORD code = companion_exit_code(broker);
    if (code == BROKER_EXIT_STOPPED || code == BROKER_EXIT_ALREADY_RUNNING)
        return true;
    return fail_exited(code, error);
}

static char *state_folder(void)
{
    wchar_t *folder = wide_environment(L"WINAPP_UI_STATE_DIR");
    wchar_t *full = folder && *folder ? _wfullpath(NULL, folder, 0) : NULL;
    char *text = full ? wide_to_text(full) : NULL;
    free(full);
    free(folder);
    return text;
}

static bool spawn_and_wait(int64_t until, struct error *error)
{
    char instance[INSTANCE_SIZE], *folder = state_folder();
    const char *words[7] = {"run", "--for-client"};
    size_t count = 2;
    if (endpoint_instance(instance, error) && *instance) {
        words[count++] = "--instance";
        words[count++] = instance;
    }
    if (folder) {
        words[count++] = "--state-dir";
        words[count++] = folder;
    }
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("ready", name);
    HANDLE ready = CreateEventW(NULL, FALSE, FALSE, name);
    struct companion broker = {0};
    bool started = false;
    while (!started) {
        if (!companion_start(&broker, words, error))
            break;
        started = await_ready(&broker, ready, until, error);
    }
    companion_close(&broker);
    if (ready)
        CloseHandle(ready);
    free(folder);
    return started;
}

bool broker_start_take_job_warning(void)
{
    return InterlockedExchange(&started_in_job, FALSE);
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
