#include "service/starter/opening.h"

#include "common/win/quoting.h"
#include "common/win/spawn.h"
#include "common/win/wide.h"

#include <shellapi.h>
#include <shobjidl.h>
#include <stdlib.h>
#include <string.h>

struct opening {
    const struct program *program;
    const char *arguments; /* as they go on a command line */
    DWORD pid;
    struct arena *arena;
};

/* cmd.exe expands some of these even within quotes, and a script that unquotes its arguments exposes the rest. */
static bool check_batch_words(const struct program *program, const cJSON *arguments, struct arena *arena,
                              struct error *error)
{
    const char *unsafe = strchr(program->target, '%') ? program->target : NULL;
    for (const cJSON *argument = arguments; argument && !unsafe; argument = argument->next)
        if (strpbrk(argument->valuestring, "\"%!^&|<>\r\n"))
            unsafe = argument->valuestring;
    if (!unsafe)
        return true;
    error_set(error, ERR_LAUNCH_FAILED, "cmd.exe would run part of '%s' as a command.", arena_one_line(arena, unsafe));
    return error_hint(error, "Launch the program that the batch file starts.");
}

static const char *join_arguments(const struct program *program, const cJSON *arguments, struct arena *arena)
{
    struct buffer line = {0};
    buffer_add(&line, program->arguments ? program->arguments : "");
    for (const cJSON *argument = arguments; argument; argument = argument->next)
        quoting_add_word(&line, argument->valuestring, program->kind == PROGRAM_BATCH_FILE ? ",;=()" : "");
    return arena_adopt(arena, buffer_take(&line));
}

static const wchar_t *folder_of(struct opening *opening)
{
    return opening->program->folder ? wide_in(opening->arena, opening->program->folder) : NULL;
}

static DWORD create_process(struct opening *opening, const char *path, const char *command_line)
{
    PROCESS_INFORMATION process;
    /* Its own console keeps a console program away from the caller's Ctrl+C. */
    if (!spawn_detached(wide_in(opening->arena, path), wide_in(opening->arena, command_line), CREATE_NEW_CONSOLE, NULL,
                        folder_of(opening), &process))
        return GetLastError();
    opening->pid = process.dwProcessId;
    return ERROR_SUCCESS;
}

static const char *quoted_command(struct opening *opening)
{
    return arena_format(opening->arena, "\"%s\"%s%s", opening->program->target, *opening->arguments ? " " : "",
                        opening->arguments);
}

/* With /s, cmd.exe takes off the outer quotes and no others. /d skips the user's AutoRun commands. */
static DWORD run_batch_file(struct opening *opening)
{
    wchar_t system[MAX_PATH];
    GetSystemDirectoryW(system, MAX_PATH);
    const char *path = arena_format(opening->arena, "%s\\cmd.exe", arena_adopt(opening->arena, wide_to_text(system)));
    return create_process(opening, path,
                          arena_format(opening->arena, "cmd.exe /d /v:off /s /c \"%s\"", quoted_command(opening)));
}

/* Out of process, since this one exits before the app has read its arguments (Microsoft, the interface's page). */
static DWORD activate_package(struct opening *opening)
{
    IApplicationActivationManager *manager;
    HRESULT result = CoCreateInstance(&CLSID_ApplicationActivationManager, NULL, CLSCTX_LOCAL_SERVER,
                                      &IID_IApplicationActivationManager, (void **)&manager);
    if (FAILED(result))
        return (DWORD)result;
    CoAllowSetForegroundWindow((IUnknown *)manager, NULL);
    result = IApplicationActivationManager_ActivateApplication(
        manager, wide_in(opening->arena, opening->program->target), wide_in(opening->arena, opening->arguments),
        AO_NOERRORUI, &opening->pid);
    IApplicationActivationManager_Release(manager);
    return FAILED(result) ? (DWORD)result : ERROR_SUCCESS;
}

static DWORD ask_shell(struct opening *opening)
{
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOCLOSEPROCESS | SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                 .lpFile = wide_in(opening->arena, opening->program->target),
                                 .lpParameters =
                                     *opening->arguments ? wide_in(opening->arena, opening->arguments) : NULL,
                                 .lpDirectory = folder_of(opening),
                                 .nShow = SW_SHOWNORMAL};
    if (!ShellExecuteExW(&request)) {
        DWORD status = GetLastError();
        /* With no handler, Wine leaves whichever error it met last. */
        bool has_cause = status == ERROR_CANCELLED || (status && opening->program->name);
        return has_cause ? status : ERROR_NO_ASSOCIATION;
    }
    opening->pid = request.hProcess ? GetProcessId(request.hProcess) : 0;
    return ERROR_SUCCESS;
}

static DWORD open_by_kind(struct opening *opening)
{
    switch (opening->program->kind) {
    case PROGRAM_EXECUTABLE:
        return create_process(opening, opening->program->target, quoted_command(opening));
    case PROGRAM_BATCH_FILE:
        return run_batch_file(opening);
    case PROGRAM_PACKAGED:
        return activate_package(opening);
    case PROGRAM_SHELL_ITEM:
        break;
    }
    return ask_shell(opening);
}

static void extend_path(const char *folders, struct arena *arena)
{
    wchar_t *path = wide_environment(L"PATH");
    const char *rest = path ? arena_adopt(arena, wide_to_text(path)) : "";
    SetEnvironmentVariableW(L"PATH", wide_in(arena, arena_format(arena, "%s;%s", folders, rest)));
    free(path);
}

static bool fail_to_start(const struct program *program, DWORD status, struct arena *arena, struct error *error)
{
    wide_fail(error, ERR_LAUNCH_FAILED, status,
              arena_format(arena, "Cannot start '%s'", arena_one_line(arena, program->target)));
    if (status == ERROR_ELEVATION_REQUIRED)
        error_hint(error, "It needs administrator rights, and Windows would then shield it from us.");
    else if (status == ERROR_NO_ASSOCIATION)
        error_hint(error, "No program is registered for it. Launch one that opens it, with this as its argument.");
    else if (program->kind == PROGRAM_PACKAGED)
        error_hint(error, "PowerShell's Get-StartApps lists the apps that are installed, with their ids.");
    return false;
}

bool opening_start(const struct program *program, const cJSON *arguments, DWORD *pid, struct arena *arena,
                   struct error *error)
{
    if (arguments && !program->takes_arguments) {
        error_set(error, ERR_LAUNCH_FAILED, "'%s' is no program, so the arguments would be lost.",
                  arena_one_line(arena, program->target));
        return error_hint(error, "Launch the program that opens it, with those arguments.");
    }
    if (program->kind == PROGRAM_BATCH_FILE && !check_batch_words(program, arguments, arena, error))
        return false;
    if (program->path)
        extend_path(program->path, arena);
    /* A child inherits the error mode, and that we ignore Ctrl+C. This one is to start as a person's would. */
    SetErrorMode(0);
    SetConsoleCtrlHandler(NULL, FALSE);
    struct opening opening = {program, join_arguments(program, arguments, arena), .arena = arena};
    DWORD status = open_by_kind(&opening);
    *pid = opening.pid;
    if (status != ERROR_SUCCESS)
        return fail_to_start(program, status, arena, error);
    return true;
}
