#include "service/acting/dialogs.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/elements/walk.h"
#include "service/finding/reader.h"

#include <stdlib.h>

enum {
    SMALL_DIALOG = 48, /* elements */
    SUMMARY_MS = 1000,
    SUMMARY_LINE_LENGTH = 300,
    SHOWING_MS = 1500,
    SHOWING_POLL_MS = 5
};

/* False for a window that is too large to sum up, or that cannot be read. */
static bool read_small_dialog(struct call *call, HWND window, struct element_list *elements)
{
    struct error unread;
    /* While a provider call waits for the dialog, UI Automation may serve nobody else in that process. */
    bool is_task_dialog = FindWindowExW(window, NULL, L"DirectUIHWND", NULL) != NULL; /* its text has no window */
    bool by_messages = call->retire || (window_has_class(window, L"#32770") && !is_task_dialog);
    bool has_own_controls = !toolkit_is_windowless(toolkit_of(window));
    struct provider *provider = by_messages && has_own_controls ? reader_win32(call) : reader_provider(call, NULL);
    if (!provider)
        return false;
    int64_t deadline = provider->deadline;
    provider->deadline = clock_now() + SUMMARY_MS;
    struct walk walk = {.max_depth = WALK_MAX_DEPTH,
                        .max_elements = SMALL_DIALOG,
                        .until = provider->deadline,
                        .owner = &call->kept,
                        .cancel_event = call->cancel_event};
    struct element *root = reader_keep(call, provider->ops->from_window(provider, window, &unread));
    bool read = root ? walk_run(&walk, root, walk_collect, elements, &unread) : false;
    walk_end(&walk);
    provider->deadline = deadline;
    return read && !walk_missed_some(walk.cut);
}

static void sum_up(struct call *call, HWND window, struct named_window *named)
{
    struct element_list elements = {0};
    struct buffer text = {0};
    bool is_small = read_small_dialog(call, window, &elements);
    for (size_t i = 1; is_small && i < elements.count; i++) {
        const struct element *element = elements.items[i];
        if (!*element->name || element->in_title_bar || element->offscreen)
            continue;
        int outer = element->parent->type;
        if (element->type == CONTROL_BUTTON && outer != CONTROL_COMBO_BOX && outer != CONTROL_SCROLL_BAR)
            texts_add(&call->arena, &named->buttons, arena_text(&call->arena, element->name));
        else if (element->type == CONTROL_TEXT && outer != CONTROL_TEXT && !control_type(outer)->interactive)
            buffer_printf(&text, "%s%s", text.size ? "\n" : "", element->name);
    }
    named->text = call_own(call, buffer_take(&text));
    free((void *)elements.items);
}

const struct named_window *dialogs_describe(struct call *call, HWND window)
{
    struct named_window *named = arena_new(&call->arena, 1, sizeof *named);
    named->hwnd = window;
    named->title = call_own(call, window_title(window));
    named->label = window_is_transient(window) ? "popup" : window_label(window);
    if (!window_is_transient(window))
        sum_up(call, window, named);
    return named;
}

const char *dialogs_spell(struct arena *arena, const struct named_window *window)
{
    struct buffer line = {0};
    buffer_printf(&line, "HWND %lu: %s (%s)", HandleToULong(window->hwnd), arena_quoted(arena, window->title),
                  window->label);
    if (!text_empty(window->text)) {
        buffer_add(&line, ". It says ");
        text_add_quoted(&line, window->text, SUMMARY_LINE_LENGTH);
    }
    for (size_t i = 0; i < window->buttons.count; i++)
        buffer_printf(&line, "%s%s", i ? ", " : ". Buttons: ", arena_quoted(arena, window->buttons.items[i]));
    return arena_adopt(arena, buffer_take(&line));
}

bool dialogs_check_clear(struct call *call, HWND window)
{
    HWND dialog = window_blocking_dialog(window);
    if (!dialog)
        return true;
    call->failure.blocked_by = dialogs_describe(call, dialog);
    error_set(&call->error, ERR_BLOCKED_BY_DIALOG, "The window is disabled and takes no input; it waits for %s.",
              dialogs_spell(&call->arena, call->failure.blocked_by));
    return error_hint(&call->error, "Answer that dialog first; aim at it with -w %lu.", HandleToULong(dialog));
}

void dialogs_watch(struct call *call)
{
    window_list_free(&call->earlier_windows);
    call->earlier_windows = windows_beside(NULL, call->target.process.pid);
    call->watches_windows = true;
}

HWND dialogs_opened(const struct call *call)
{
    if (!call->watches_windows)
        return NULL;
    struct window_list fresh = windows_beyond(&call->earlier_windows, call->target.process.pid);
    HWND opened = NULL;
    for (size_t i = 0; i < fresh.count; i++)
        if (!window_is_decoration(fresh.items[i]) && (!opened || window_is_transient(opened)))
            opened = fresh.items[i];
    window_list_free(&fresh);
    return opened;
}

/* A modal dialog disables its owner some time before it shows. */
static bool dialog_is_coming(const struct call *call)
{
    HWND window = call->target.window;
    return IsWindowVisible(window) && !IsWindowEnabled(window) && !window_blocking_dialog(window);
}

const struct named_window *dialogs_await_opened(struct call *call)
{
    if (!call->watches_windows || !call_committed(call))
        return NULL;
    for (int64_t until = clock_now() + SHOWING_MS; dialog_is_coming(call) && clock_now() < until;)
        Sleep(SHOWING_POLL_MS);
    HWND opened = dialogs_opened(call);
    if (opened)
        return dialogs_describe(call, opened);
    return NULL;
}
