#include "service/starter/starter.h"

#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/spawn.h"
#include "common/win/stream.h"
#include "common/win/wide.h"
#include "service/desktop/fence.h"
#include "service/starter/opening.h"

#include <objbase.h>
#include <stdlib.h>

enum {
    LIFETIME_MS = 30000,
    PIPE_BUFFER_SIZE = 64 * 1024
};

/* A client may die before it connects, and the shell may wait for ever on a question that nobody answers. */
static DWORD WINAPI limit_lifetime(void *unused)
{
    (void)unused;
    Sleep(LIFETIME_MS);
    return TerminateProcess(GetCurrentProcess(), BROKER_EXIT_FAILED);
}

/* The caller's variables go on top of the user's own, since some MCP hosts strip even `windir`, which WPF needs. */
static void adopt_environment(const cJSON *variables)
{
    const cJSON *variable;
    cJSON_ArrayForEach (variable, variables) {
        wchar_t *name = wide_from_text(cJSON_IsString(variable) ? variable->valuestring : "");
        /* The name of a drive's current folder begins with the sign. */
        wchar_t *sign = *name ? wcschr(name + 1, L'=') : NULL;
        if (sign) {
            *sign = L'\0';
            SetEnvironmentVariableW(name, sign + 1);
        }
        free(name);
    }
}

static bool enter_folder(const char *folder, struct error *error)
{
    wchar_t *wide = wide_from_text(folder);
    bool entered = SetCurrentDirectoryW(wide);
    if (!entered)
        wide_fail(error, ERR_LAUNCH_FAILED, GetLastError(), "Cannot start a program in the current folder");
    free(wide);
    return entered;
}

/* What a document, a URI or a batch file leads to is not known before it runs. */
static bool check_fence(const cJSON *fence, const struct program *program, struct error *error)
{
    bool is_known = program->kind == PROGRAM_EXECUTABLE || program->kind == PROGRAM_PACKAGED;
    if (fence_admits_program(fence, is_known ? program->target : NULL))
        return true;
    return fence_refuse(fence, "That program", error);
}

static bool start(const cJSON *request, cJSON *answer, struct arena *arena, struct error *error)
{
    const cJSON *first = cJSON_GetArrayItem(json_get(request, "command"), 0);
    if (!cJSON_IsString(first))
        return error_set(error, ERR_LAUNCH_FAILED, "No program was named.");
    adopt_environment(json_get(request, "environment"));
    if (!enter_folder(json_text_or(request, "folder", "."), error))
        return false;
    struct program program;
    if (!program_find(first->valuestring, &program, arena, error))
        return false;
    if (!check_fence(json_get(request, "onlyApps"), &program, error))
        return false;
    if (clock_now() > json_integer(request, "expires"))
        return error_set(error, ERR_LAUNCH_FAILED, "Finding the program took so long that the turn has passed.");
    DWORD pid = 0;
    if (!opening_start(&program, first->next, &pid, arena, error))
        return false;

    /* Whatever the shell started without saying so may still be this process's child. */
    json_set_integer(answer, "pid", pid ? pid : GetCurrentProcessId());
    json_set_flag(answer, "indirect", !pid);
    json_set_filled(answer, "name", program.name);
    json_set_flag(answer, "console", program.has_console);
    json_set_flag(answer, "inJob", spawn_is_in_job(GetCurrentProcess()));
    return true;
}

static void answer_request(HANDLE pipe, const cJSON *request)
{
    struct arena arena = {0};
    struct error error;
    cJSON *answer = cJSON_CreateObject();
    /* The shell's handlers may need a single-threaded apartment (Microsoft, "ShellExecuteExW function"). */
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    if (!start(request, answer, &arena, &error))
        json_set(answer, "error", error_to_json(&error));
    stream_write_frame(&(struct stream_writer){pipe}, answer, NULL, 0);
    arena_free(&arena);
}

bool starter_serve(const wchar_t *token)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    char *narrow = wide_to_text(token);
    swprintf(name, ENDPOINT_NAME_SIZE, ENDPOINT_STARTER_PIPE, narrow);
    free(narrow);
    CloseHandle(CreateThread(NULL, 0, limit_lifetime, NULL, 0, NULL));

    /* By default only this user, administrators and the system may write to a pipe. */
    HANDLE pipe = CreateNamedPipeW(name, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS,
                                   1, PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, NULL);
    if (pipe == INVALID_HANDLE_VALUE)
        return false;
    ConnectNamedPipe(pipe, NULL);
    struct frame_reader reader = {.limit = FRAME_REPLY_LIMIT};
    struct frame request = {0};
    struct error error;
    bool asked = stream_read_frame(pipe, &reader, &request, &error) == FRAME_READY;
    if (asked) {
        answer_request(pipe, request.message);
        /* The client hangs up once it holds the new process, whose PID lasts only while someone does. */
        stream_read(pipe, &reader.input);
    }
    cJSON_Delete(request.message);
    frame_reader_free(&reader);
    CloseHandle(pipe);
    return asked;
}
