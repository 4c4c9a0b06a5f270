/* launch and close. */
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/acting/launch_watch.h"
#include "service/desktop/fence.h"
#include "service/desktop/input.h"
#include "service/worker/handler.h"

enum {
    POLL_MS = 5,
    CLIENT_START_MS = 4000, /* a client that has not begun by then may not, since its turn is moving on */
    CLIENT_ANSWER_MS = CLIENT_START_MS + STARTER_MS + 1000,
    EARLY_EXIT_MS = 500,
    EXIT_MS = 5000
};

static bool have_client_start(struct call *call, struct started_program *program)
{
    cJSON *question = cJSON_CreateObject();
    json_set_integer(question, "expires", clock_now() + CLIENT_START_MS);
    const cJSON *answer = call_ask(call, "launch", question, CLIENT_ANSWER_MS);
    if (json_has(answer, "error")) {
        error_from_json(&call->error, json_get(answer, "error"));
        return action_settle(call, OUTCOME_REFUSED);
    }
    *program = (struct started_program){.pid = (DWORD)json_integer(answer, "pid"),
                                        .name = arena_text(&call->arena, json_text(answer, "name")),
                                        .indirect = json_flag(answer, "indirect"),
                                        .has_console = json_flag(answer, "console")};
    if (!program->pid) {
        error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The client did not say whether it started the program.");
        return error_hint(&call->error, "Windows may be asking whether to run it: check 'list-windows'.");
    }
    if (!program->indirect)
        call->failure.process_id = some(program->pid);
    if (json_flag(answer, "inJob"))
        call_warn(call, "The program could not leave its caller's job, so it may end when the caller does.");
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

static bool fail_no_window(struct call *call, const struct started_program *program, DWORD exit_code)
{
    if (program->indirect)
        error_set(&call->error, ERR_LAUNCH_FAILED, "Windows accepted it, but no window has come of that.");
    else if (exit_code == STILL_ACTIVE)
        error_set(&call->error, ERR_LAUNCH_FAILED, "The program started as PID %lu, but has shown no window.",
                  program->pid);
    else
        error_set(&call->error, ERR_LAUNCH_FAILED, "The program exited with code %lu, and showed no window.",
                  exit_code);
    return error_hint(&call->error, "Do not just launch it again: check 'list-windows', or use 'wait-for -a PID'. "
                                    "For a program that has no window, use --no-window.");
}

/* NULL where the window is beyond doubt. */
static const char *doubt_about(enum launch_finding finding)
{
    switch (finding) {
    case LAUNCH_PRESUMED_COPY:
        return "The program showed no window of its own, and presumably handed over to this one. Look before you act.";
    case LAUNCH_PRESUMED_HEIR:
        return "The window is another program's, and came up as this one was started. Look before you act.";
    case LAUNCH_ONLY_SPLASH:
        return "The window has no title bar, and may be a splash screen. 'wait-for -a PID SELECTOR' outlasts one.";
    case LAUNCH_NOT_YET:
    case LAUNCH_NOTHING:
    case LAUNCH_ITS_CONSOLE:
    case LAUNCH_STIRRED_COPY:
    case LAUNCH_WINDOW_OF_COPY:
    case LAUNCH_OWN_WINDOW:
        break;
    }
    return NULL;
}

/* Only a failure at the very start can be told from a program that has nothing to show. */
static bool report_windowless(struct call *call, const struct started_program *program, int timeout,
                              struct launch_result *result)
{
    DWORD exit_code = 0;
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE, program->pid);
    if (process) {
        if (WaitForSingleObject(process, (DWORD)min(timeout, EARLY_EXIT_MS)) == WAIT_OBJECT_0)
            GetExitCodeProcess(process, &exit_code);
        CloseHandle(process);
    }
    if (launch_exit_is_failure(program, exit_code))
        return error_set(&call->error, ERR_LAUNCH_FAILED, "The program exited at once, with code %lu.", exit_code);
    result->process_id = program->indirect ? 0 : program->pid;
    return action_settle(call, OUTCOME_DELIVERED);
}

bool handle_launch(struct call *call, const struct launch_args *args, struct launch_result *result)
{
    if (!check_client_awake(call))
        return false;
    if (!call_enter_desktop(call) || !call_commit(call))
        return false;
    struct launch_watch *watch = launch_watch_begin(call);
    struct started_program program;
    if (!have_client_start(call, &program))
        return false;
    if (args->no_window)
        return report_windowless(call, &program, args->timeout, result);

    struct launch_outcome found;
    if (!launch_watch_await(watch, &program, args->timeout, &found))
        return false;
    if (!found.window)
        return fail_no_window(call, &program, found.exit_code);
    if (!fence_admits_window(call->args->fence, found.window))
        return fence_refuse(call->args->fence, "The program has started, but the window that came up", &call->error);
    *result = (struct launch_result){.process_id = found.pid,
                                     .hwnd = found.window,
                                     .window_title = call_own(call, window_title(found.window)),
                                     .shared = found.shared};
    const char *doubt = doubt_about(found.finding);
    if (doubt)
        call_warn(call, "%s", doubt);
    return action_settle(call, doubt ? OUTCOME_DELIVERED : OUTCOME_VERIFIED);
}

void show_launch(const struct launch_args *args, const struct launch_result *result, struct lines *out)
{
    (void)args;
    lines_data(out, "PID: %lld", result->process_id);
    if (!result->hwnd) {
        lines_note(out, "Launched it, and waited for no window");
        return;
    }
    lines_data(out, "HWND: %lu", HandleToULong(result->hwnd));
    lines_note(out, "Launched %s%s", arena_quoted(out->arena, result->window_title),
               result->shared ? " in a shared process, which may also hold the work of others" : "");
}

static bool is_gone(struct call *call)
{
    struct error unused;
    return !target_check(&call->target, &unused) || !IsWindowVisible(call->target.window);
}

/* The dialog that blocks the window may have no owner, and a console reads as its program's window. */
static HWND other_main_window(const struct target *target)
{
    struct window_list others = windows_beside(target->window, target->process.pid);
    HWND dialog = window_blocking_dialog(target->window), found = NULL;
    for (size_t i = 0; i < others.count && !found; i++)
        if (others.items[i] != dialog && window_is_main(others.items[i]) && !window_is_console(others.items[i]))
            found = others.items[i];
    window_list_free(&others);
    return found;
}

static bool check_may_end(struct call *call)
{
    DWORD pid = call->target.process.pid;
    if (pid == window_pid(GetShellWindow()) || process_is_shared_host(pid))
        return error_set(
            &call->error, ERR_CLOSE_BLOCKED,
            "The window stays open. Its process is a part of Windows that others share, and is not ended.");
    HWND other = other_main_window(&call->target);
    if (!other)
        return true;
    error_set(&call->error, ERR_CLOSE_BLOCKED,
              "The window stays open. PID %lu is not ended, since it also has %s (HWND %lu), which may hold "
              "unsaved work.",
              pid, arena_quoted(&call->arena, call_own(call, window_title(other))), HandleToULong(other));
    return error_hint(&call->error, "Answer the window's question. If the other windows are yours, close them first.");
}

static bool end_process(struct call *call)
{
    HANDLE process = process_open(call->target.process, PROCESS_TERMINATE);
    bool ended = process != NULL;
    if (ended)
        ended = TerminateProcess(process, 1);
    if (ended)
        ended = WaitForSingleObject(process, EXIT_MS) == WAIT_OBJECT_0;
    if (!ended)
        wide_fail(&call->error, ERR_CLOSE_BLOCKED, GetLastError(), "Cannot end the process");
    if (process)
        CloseHandle(process);
    return ended || is_gone(call);
}

static void explain_still_open(struct call *call, HWND dialog)
{
    if (dialog) {
        error_set(&call->error, ERR_CLOSE_BLOCKED, "The window stays open: it waits for %s.",
                  dialogs_spell(&call->arena, dialogs_describe(call, dialog)));
        error_hint(&call->error, "Answer that dialog (inspect -w %lu).", HandleToULong(dialog));
        return;
    }
    error_set(&call->error, ERR_CLOSE_BLOCKED, "The window was asked to close, and is still open.");
    error_hint(&call->error, "It may yet close, or may be asking a question inside itself. If it is stuck, --force "
                             "ends its process, and what is unsaved is lost.");
}

static bool ask_to_close(struct call *call)
{
    if (PostMessageW(call->target.window, WM_CLOSE, 0, 0))
        return true;
    wide_fail(&call->error, ERR_ACTION_REFUSED, GetLastError(), "Cannot ask the window to close");
    return is_gone(call);
}

/* The window has outlasted the request. */
static bool force_or_fail(struct call *call, bool force, HWND dialog)
{
    if (!force)
        explain_still_open(call, dialog);
    else if (check_may_end(call))
        return end_process(call);
    if (!dialog)
        return false;
    call->failure.blocked_by = dialogs_describe(call, dialog);
    return action_settle(call, OUTCOME_REFUSED);
}

bool handle_close(struct call *call, const struct close_args *args, struct close_result *result)
{
    HWND window = call->target.window;
    if (!window)
        return error_set(&call->error, ERR_NO_TARGET, "PID %lu has no window to close.", call->target.process.pid);
    /* WM_CLOSE to the desktop or the taskbar offers to shut the computer down. */
    if (window_is_shell(GetAncestor(window, GA_ROOT)) || window == GetDesktopWindow())
        return error_set(&call->error, ERR_CLOSE_BLOCKED,
                         "HWND %lu is the desktop, the taskbar or another part of the shell, which is never closed.",
                         HandleToULong(window));
    if (!aim_check_rank(call, window) || !call_commit(call))
        return false;

    /* A window that is disabled behind a dialog cannot be closed by a person either, and may crash if told to. */
    HWND dialog = window_blocking_dialog(window);
    if (!dialog && !ask_to_close(call))
        return false;
    bool hopeless = args->force && (call->envelope.was_hung || IsHungAppWindow(window)) && !input_responds(window, 500);
    for (int64_t until = clock_now() + args->timeout; !dialog && !hopeless && !is_gone(call) && clock_now() < until;) {
        if (!call_sleep(call, POLL_MS))
            return false;
        dialog = window_blocking_dialog(window);
    }
    bool forced = !is_gone(call);
    if (forced && !force_or_fail(call, args->force, dialog))
        return false;
    *result = (struct close_result){window, call->target.process.pid, forced};
    return action_settle(call, OUTCOME_VERIFIED);
}

void show_close(const struct close_args *args, const struct close_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "%s HWND %lu", result->forced ? "Ended the process of" : "Closed", HandleToULong(result->hwnd));
}
