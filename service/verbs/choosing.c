/* choose-file. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/acting/file_dialog.h"
#include "service/worker/handler.h"

enum {
    POLL_MS = 10,
    CLIENT_ANSWER_MS = 4000
};

struct choice {
    struct call *call;
    const struct choose_file_args *args;
    struct file_dialog dialog;
    bool file_exists;
    HWND answered; /* the question to which it has said yes */
    bool entered_folder;
};

static int64_t patience_ends(const struct choice *choice)
{
    return min(clock_now() + choice->args->timeout, choice->call->deadline);
}

/* The target may be the dialog, the window that waits for it, or a message of the dialog's own. */
static bool find_dialog(const struct target *target, struct file_dialog *dialog)
{
    if (file_dialog_recognize(target->window, dialog) && IsWindowVisible(target->window))
        return true;
    struct window_list windows = windows_beside(target->window, target->process.pid);
    HWND blocking = window_blocking_dialog(target->window);
    bool found = false;
    for (size_t i = 0; i < windows.count && !found; i++) {
        HWND window = windows.items[i];
        bool is_kin = window_family(window) == window_family(target->window) || window_family(window) == target->family;
        if (!target->window || is_kin || window_family(window) == window_family(blocking))
            found = file_dialog_recognize(window, dialog);
    }
    window_list_free(&windows);
    return found;
}

static bool fail_no_dialog(struct call *call)
{
    HWND other = window_blocking_dialog(call->target.window);
    if (other)
        return dialogs_check_clear(call, call->target.window);
    error_set(&call->error, ERR_NO_FILE_DIALOG, "The window shows none of Windows' Open, Save As or folder dialogs.");
    return error_hint(&call->error, "Open one first. For a dialog of the application's own, use set-value and invoke.");
}

/* The command that opens a dialog may return before it shows. */
static bool await_dialog(struct choice *choice)
{
    struct call *call = choice->call;
    for (int64_t until = patience_ends(choice); !find_dialog(&call->target, &choice->dialog);) {
        if (clock_now() >= until)
            return fail_no_dialog(call);
        if (!call_sleep(call, POLL_MS))
            return false;
    }
    aim_settle(choice->dialog.window);
    dialogs_watch(call);
    return true;
}

/* Messages reach the dialog on a locked desktop too, so being in front is only a courtesy. */
static bool bring_forward(struct call *call, HWND window)
{
    if (aim_take_foreground(call, window))
        return true;
    if (call->error.code != ERR_FOREGROUND_NOT_TARGET && call->error.code != ERR_NO_INTERACTIVE_DESKTOP)
        return false;
    if (!aim_check_rank(call, window))
        return false;
    return dialogs_check_clear(call, window);
}

/* Any other question, such as whether to create the file or to save it elsewhere, is the caller's to answer. */
static bool asks_to_replace(const struct choice *choice, HWND prompt)
{
    return choice->file_exists && !choice->answered && file_dialog_is_question(prompt);
}

static bool fail_with_prompt(const struct choice *choice, HWND prompt)
{
    struct call *call = choice->call;
    call->failure.blocked_by = dialogs_describe(call, prompt);
    const char *said = dialogs_spell(&call->arena, call->failure.blocked_by);
    if (asks_to_replace(choice, prompt)) {
        error_set(&call->error, ERR_OUTPUT_EXISTS, "The file already exists, and the dialog waits for %s.", said);
        error_hint(&call->error, "Repeat the command with --overwrite, or answer no with 'invoke BUTTON -w opened'.");
    } else {
        error_set(&call->error, ERR_FILE_NOT_ACCEPTED, "The dialog stays open%s: it waits for %s.",
                  choice->answered ? " after a yes to replacing the file" : "", said);
        error_hint(&call->error, "Answer that with 'invoke BUTTON -w opened', and choose again if need be.");
    }
    return action_settle(call, OUTCOME_REFUSED);
}

static bool answer_prompt(struct choice *choice, HWND prompt)
{
    /* Its buttons may come a moment after it shows. */
    aim_settle(prompt);
    if (!IsWindowVisible(prompt))
        return true;
    if (!choice->args->overwrite || !asks_to_replace(choice, prompt))
        return fail_with_prompt(choice, prompt);
    choice->answered = prompt;
    return file_dialog_answer_yes(choice->call, prompt);
}

/* A message that an application shows from its own handler need not be owned by the dialog. */
static HWND find_prompt(const struct choice *choice)
{
    HWND prompt = window_blocking_dialog(choice->dialog.window);
    HWND opened = dialogs_opened(choice->call);
    if (!prompt && window_has_class(opened, L"#32770"))
        prompt = opened;
    if (prompt == choice->answered)
        return NULL;
    return IsWindowVisible(choice->dialog.window) ? prompt : NULL;
}

/* A folder picker may go into the folder and empty its box. Its button then picks the folder that it shows. */
static bool pick_entered_folder(struct choice *choice)
{
    if (!choice->dialog.picks_folders || choice->entered_folder)
        return true;
    if (!text_equal(file_dialog_name(choice->call, &choice->dialog), ""))
        return true;
    choice->entered_folder = true;
    aim_settle(choice->dialog.window);
    if (!IsWindowVisible(choice->dialog.window) || !IsWindowEnabled(choice->dialog.window))
        return true;
    return file_dialog_accept(choice->call, &choice->dialog);
}

static bool fail_still_open(const struct choice *choice)
{
    struct call *call = choice->call;
    error_set(&call->error, ERR_FILE_NOT_ACCEPTED,
              "The path was entered and the button was pressed, but the dialog is still open and says nothing.");
    return error_hint(&call->error,
                      "It may have gone into a folder of that name, or may yet close. See inspect -w %lu.",
                      HandleToULong(choice->dialog.window));
}

static bool await_closing(struct choice *choice)
{
    for (int64_t until = patience_ends(choice); IsWindowVisible(choice->dialog.window);) {
        HWND prompt = find_prompt(choice);
        if (prompt) {
            if (!answer_prompt(choice, prompt))
                return false;
        } else if (clock_now() >= until) {
            return fail_still_open(choice);
        } else if (!pick_entered_folder(choice)) {
            return false;
        }
        if (!call_sleep(choice->call, POLL_MS))
            return false;
    }
    return true;
}

/* An earlier command without --overwrite has left the question open. */
static bool is_asking_already(const struct choice *choice)
{
    HWND prompt = window_blocking_dialog(choice->dialog.window);
    if (!prompt || !choice->dialog.name_box || !asks_to_replace(choice, prompt))
        return false;
    return text_equal(file_dialog_name(choice->call, &choice->dialog), choice->args->path);
}

static bool submit_path(struct choice *choice)
{
    struct call *call = choice->call;
    if (is_asking_already(choice))
        return call_commit(call);
    if (!bring_forward(call, choice->dialog.window) || !call_commit(call))
        return false;
    if (!file_dialog_enter(call, &choice->dialog, choice->args->path))
        return action_settle(call, OUTCOME_REFUSED);
    aim_settle(choice->dialog.window);
    if (!IsWindowEnabled(choice->dialog.ok_button)) {
        error_set(&call->error, ERR_FILE_NOT_ACCEPTED, "The path was entered, but the dialog's button is disabled.");
        error_hint(&call->error, "The application does not allow that choice. Name another.");
        return action_settle(call, OUTCOME_REFUSED);
    }
    return file_dialog_accept(call, &choice->dialog);
}

bool handle_choose_file(struct call *call, const struct choose_file_args *args, struct choose_file_result *result)
{
    struct choice choice = {.call = call, .args = args};
    if (!await_dialog(&choice))
        return false;
    /* The client looks, since a worker opens no path that a client names. */
    choice.file_exists = json_flag(call_ask(call, "fileExists", NULL, CLIENT_ANSWER_MS), "exists");
    HWND window = choice.dialog.window, owner = GetWindow(window, GW_OWNER);
    const char *title = call_own(call, window_title(window));
    if (!submit_path(&choice) || !await_closing(&choice))
        return false;
    /* The application reads or writes the file only now. */
    aim_settle(owner ? owner : call->target.family);
    *result = (struct choose_file_result){
        .path = args->path, .hwnd = window, .dialog_title = title, .replaced = choice.answered != NULL};
    return action_settle(call, OUTCOME_VERIFIED);
}

void show_choose_file(const struct choose_file_args *args, const struct choose_file_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ Chose %s in %s%s", lines_safe(out, result->path),
               arena_quoted(out->arena, result->dialog_title), result->replaced ? ", and agreed to replace it" : "");
}
