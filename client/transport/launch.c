#include "client/transport/launch.h"

#include "client/output/file_system.h"
#include "client/transport/companion.h"
#include "client/transport/link.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "common/win/wide.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    RETRY_MS = 2
};

static cJSON *own_environment(void)
{
    cJSON *variables = cJSON_CreateArray();
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *at = block; at && *at; at += wcslen(at) + 1) {
        char *variable = wide_to_text(at);
        cJSON_AddItemToArray(variables, cJSON_CreateString(variable));
        free(variable);
    }
    FreeEnvironmentStringsW(block);
    return variables;
}

static cJSON *make_request(const cJSON *command, const cJSON *only_apps, int64_t expires)
{
    cJSON *request = cJSON_CreateObject();
    char *folder = file_absolute_path(".");
    json_set(request, "command", json_copy(command));
    json_set(request, "onlyApps", json_copy(only_apps));
    json_set_text(request, "folder", folder);
    json_set(request, "environment", own_environment());
    json_set_integer(request, "expires", expires);
    free(folder);
    return request;
}

/* An elevated starter exits in favour of an ordinary one, which then makes the pipe. */
static HANDLE await_pipe(const struct companion *starter, const wchar_t *name, int64_t until, struct error *error)
{
    const DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
    DWORD code = STILL_ACTIVE;
    while ((code == STILL_ACTIVE || code == BROKER_EXIT_ALREADY_RUNNING) && clock_until(until)) {
        HANDLE pipe = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, flags, NULL);
        if (pipe != INVALID_HANDLE_VALUE)
            return pipe;
        Sleep(RETRY_MS);
        code = companion_exit_code(starter);
    }
    if (code == BROKER_EXIT_ELEVATED)
        companion_fail_elevated(ERR_LAUNCH_FAILED, error);
    else
        error_set(error, ERR_LAUNCH_FAILED, "winapp-broker.exe, which starts the program, did not come up (code %lu).",
                  code);
    return NULL;
}

static bool reach_starter(struct link *link, int64_t until, struct error *error)
{
    char token[40];
    wchar_t name[ENDPOINT_NAME_SIZE];
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    snprintf(token, sizeof token, "%lx-%llx", GetCurrentThreadId(), (unsigned long long)ticks.QuadPart);
    swprintf(name, ENDPOINT_NAME_SIZE, ENDPOINT_STARTER_PIPE, token);

    struct companion starter = {0};
    HANDLE pipe = NULL;
    while (!pipe) {
        if (!companion_start(&starter, (const char *const[]){"starter", token, NULL}, error))
            return false;
        pipe = await_pipe(&starter, name, until, error);
    }
    companion_close(&starter);
    link_adopt(link, pipe);

    /* The environment may hold secrets, so nothing is sent until the pipe's maker is known. */
    ULONG pid;
    struct token_facts maker = {0};
    if (GetNamedPipeServerProcessId(link->pipe, &pid))
        token_read_process(pid, &maker);
    return admission_of_server(token_own(), &maker, error);
}

/* One handle stays open, so that the worker can still find a program that exits at once. */
static void keep_findable(DWORD pid)
{
    static void *volatile last_launched;
    HANDLE previous = InterlockedExchangePointer(&last_launched, OpenProcess(SYNCHRONIZE, FALSE, pid));
    if (previous)
        CloseHandle(previous);
}

/* An empty answer says that the program may or may not have started. */
static cJSON *ask_starter(const cJSON *command, const cJSON *only_apps, int64_t until, struct error *error)
{
    struct link link = {0};
    struct frame answer = {0};
    if (reach_starter(&link, until, error)) {
        link_send(&link, make_request(command, only_apps, until));
        if (link_receive(&link, NULL, clock_until(until), &answer) != LINK_FRAME)
            answer.message = cJSON_CreateObject();
        keep_findable((DWORD)json_integer(answer.message, "pid"));
    }
    link_close(&link);
    return answer.message;
}

cJSON *launch_program(const cJSON *command, const cJSON *only_apps, int64_t expires)
{
    struct error error;
    cJSON *answer = NULL;
    if (clock_now() > expires)
        error_set(&error, ERR_LAUNCH_FAILED, "This client was held up, and its turn has passed.");
    else
        answer = ask_starter(command, only_apps, expires + STARTER_MS, &error);
    if (!answer) {
        answer = cJSON_CreateObject();
        json_set(answer, "error", error_to_json(&error));
    }
    return answer;
}
