/* launch and close. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/desktop/input.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    POLL_MS = 5,
    CLIENT_START_MS = 4000, /* a client that has not begun by then may not, since its turn is moving on */
    CLIENT_ANSWER_MS = 15000,
    HANDOVER_MS = 5000,
    CONSOLE_PATIENCE_MS = 2000,
    MAX_LAUNCHER_CHAIN = 4,
    EXIT_MS = 5000
};

struct launch {
    DWORD pid;
    HANDLE process;
    const char *name;
    int64_t began;
    struct window_list earlier;
};

static bool descends_from(DWORD pid, DWORD ancestor)
{
    struct process_id parent = {pid};
    for (int level = 0; parent.pid != ancestor; level++)
        if (level == MAX_LAUNCHER_CHAIN || !process_parent(parent.pid, &parent))
            return false;
    return true;
}

/* A launcher may start the real program, or exit after handing over to a packaged app or a running copy. */
static bool is_launched(const struct launch *launch, HWND window, bool exited)
{
    if (window_list_has(&launch->earlier, window) || window_area(window) <= 1 ||
        (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TOOLWINDOW))
        return false;
    /* A console program's console shows first, and may not be the window that it was started for. */
    bool is_terminal = window_has_class(window, L"CASCADIA_HOSTING_WINDOW_CLASS");
    if ((is_terminal || window_has_class(window, L"ConsoleWindowClass") ||
         window_has_class(window, L"WineConsoleClass")) &&
        clock_now() < launch->began + CONSOLE_PATIENCE_MS)
        return false;
    /* Windows Terminal hosts a new console in a process that is no relation. */
    if (is_terminal || descends_from(window_app_pid(window), launch->pid))
        return true;
    char *name = exited ? process_name(window_app_pid(window)) : NULL;
    bool namesake = name && wide_text_contains(name, launch->name);
    free(name);
    return namesake;
}

static HWND await_window(struct call *call, const struct launch *launch, int timeout)
{
    int64_t until = clock_now() + timeout;
    DWORD exit_code = STILL_ACTIVE;
    do {
        bool exited = launch->process ? WaitForSingleObject(launch->process, 0) == WAIT_OBJECT_0 : true;
        struct window_list shown = windows_shown();
        HWND found = NULL;
        for (size_t i = 0; i < shown.count && !found; i++)
            if (is_launched(launch, shown.items[i], exited))
                found = shown.items[i];
        window_list_free(&shown);
        if (found)
            return found;
        if (exited && exit_code == STILL_ACTIVE && GetExitCodeProcess(launch->process, &exit_code))
            until = min(until, clock_now() + (exit_code ? 0 : HANDOVER_MS));
        if (clock_now() >= until) {
            if (exit_code == STILL_ACTIVE)
                error_set(&call->error, ERR_LAUNCH_FAILED, "The program started as PID %lu, but has shown no window.",
                          launch->pid);
            else
                error_set(&call->error, ERR_LAUNCH_FAILED, "The program exited with code %lu, and showed no window.",
                          exit_code);
            error_hint(&call->error, "Do not just launch it again: check 'list-windows', or use 'wait-for -a PID'.");
            return NULL;
        }
    } while (call_sleep(call, POLL_MS));
    return NULL;
}

static bool have_client_start(struct call *call, struct launch *launch)
{
    cJSON *question = cJSON_CreateObject();
    json_set_integer(question, "expires", clock_now() + CLIENT_START_MS);
    const cJSON *answer = call_ask(call, "launch", question, CLIENT_ANSWER_MS);
    if (json_has(answer, "error")) {
        error_from_json(&call->error, json_get(answer, "error"));
        return action_settle(call, OUTCOME_REFUSED);
    }
    launch->pid = (DWORD)json_integer(answer, "pid");
    if (!launch->pid)
        return error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The client did not say whether it started the program.");
    /* An open handle keeps the PID from being reused, and keeps it readable as the parent of its children. */
    launch->process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, launch->pid);
    launch->name = call_own(call, text_copy(json_text_or(answer, "name", "\\")));
    call->failure.process_id = some(launch->pid);
    return true;
}

/* An expired question starts nothing, so a suspended client is found out before the long wait for a real answer. */
static bool check_client_awake(struct call *call)
{
    cJSON *question = cJSON_CreateObject();
    json_set_integer(question, "expires", 0);
    if (call_ask(call, "launch", question, CLIENT_START_MS))
        return true;
    if (call_cancelled(call))
        return false;
    return error_set(&call->error, ERR_LAUNCH_FAILED, "This client was held up, and its turn has passed.");
}

bool handle_launch(struct call *call, const struct launch_args *args, struct launch_result *result)
{
    if (!check_client_awake(call))
        return false;
    if (!call_enter_desktop(call) || !call_commit(call))
        return false;
    struct launch launch = {.began = clock_now(), .earlier = windows_shown()};
    HWND window = NULL;
    if (have_client_start(call, &launch))
        window = await_window(call, &launch, args->timeout);
    window_list_free(&launch.earlier);
    if (launch.process)
        CloseHandle(launch.process);
    if (!window)
        return false;

    /* A window shows before its program has finished making its controls. */
    aim_settle(window);
    *result = (struct launch_result){window_app_pid(window), window, call_own(call, window_title(window))};
    return action_settle(call, OUTCOME_VERIFIED);
}

void show_launch(const struct launch_args *args, const struct launch_result *result, struct lines *out)
{
    (void)args;
    lines_data(out, "PID: %lld", result->process_id);
    lines_data(out, "HWND: %lu", HandleToULong(result->hwnd));
    lines_note(out, "Launched \"%s\"", lines_safe(out, result->window_title));
}

static bool is_gone(struct call *call)
{
    struct error unused;
    return !target_check(&call->target, &unused) || !IsWindowVisible(call->target.window);
}

static bool end_process(struct call *call)
{
    /* A minimized packaged app's frame cannot be traced to the app, only to the host of every such frame. */
    DWORD pid = call->target.process.pid;
    if (pid == window_pid(GetShellWindow()) ||
        (pid == window_pid(call->target.window) && window_has_class(call->target.window, L"ApplicationFrameWindow")))
        return error_set(&call->error, ERR_CLOSE_BLOCKED,
                         "The window stays open, and its process is part of the Windows shell, which is not ended.");
    HANDLE process = process_open(call->target.process, PROCESS_TERMINATE);
    bool ended = process && TerminateProcess(process, 1) && WaitForSingleObject(process, EXIT_MS) == WAIT_OBJECT_0;
    if (!ended)
        wide_fail(&call->error, ERR_CLOSE_BLOCKED, GetLastError(), "Cannot end the process");
    if (process)
        CloseHandle(process);
    return ended || is_gone(call);
}

static bool fail_still_open(struct call *call, HWND dialog)
{
    if (dialog) {
        call->failure.blocked_by = dialogs_describe(call, dialog);
        error_set(&call->error, ERR_CLOSE_BLOCKED, "The window stays open: it waits for %s.",
                  dialogs_spell(&call->arena, call->failure.blocked_by));
        error_hint(&call->error, "Answer that dialog (inspect -w %lu), or add --force to end the process.",
                   HandleToULong(dialog));
        return action_settle(call, OUTCOME_REFUSED);
    }
    error_set(&call->error, ERR_CLOSE_BLOCKED, "The window was asked to close, and is still open.");
    return error_hint(&call->error,
                      "It may yet close, or may be asking a question inside itself. --force ends its process.");
}

bool handle_close(struct call *call, const struct close_args *args, struct close_result *result)
{
    HWND window = call->target.window;
    if (!window)
        return error_set(&call->error, ERR_NO_TARGET, "PID %lu has no window to close.", call->target.process.pid);
    if (!aim_check_rank(call, window) || !call_commit(call))
        return false;

    /* A window that is disabled behind a dialog cannot be closed by a person either, and may crash if told to. */
    HWND dialog = window_blocking_dialog(window);
    if (!dialog && !PostMessageW(window, WM_CLOSE, 0, 0) && !is_gone(call))
        return wide_fail(&call->error, ERR_ACTION_REFUSED, GetLastError(), "Cannot ask the window to close");
    bool hopeless = args->force && (call->envelope.was_hung || IsHungAppWindow(window)) && !input_responds(window, 500);
    for (int64_t until = clock_now() + args->timeout; !dialog && !hopeless && !is_gone(call) && clock_now() < until;) {
        if (!call_sleep(call, POLL_MS))
            return false;
        dialog = window_blocking_dialog(window);
    }
    bool forced = !is_gone(call);
    if (forced && !args->force)
        return fail_still_open(call, dialog);
    if (forced && !end_process(call))
        return false;
    *result = (struct close_result){window, call->target.process.pid, forced};
    return action_settle(call, OUTCOME_VERIFIED);
}

void show_close(const struct close_args *args, const struct close_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "%s HWND %lu", result->forced ? "Ended the process of" : "Closed", HandleToULong(result->hwnd));
}
