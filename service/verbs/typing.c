/* send-keys. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"
#include "service/acting/focus.h"
#include "service/desktop/fence.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/desktop/keyboard.h"
#include "service/desktop/presence.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    BATCH_SETTLE_MS = 1000,
    MOST_SETTLES = 8,
    MOST_POSTED_BATCHES = 16,
    POSTED_AHEAD_MS = 30, /* of the application's work, since what has been posted cannot be stopped */
    UNICODE_GAP_MS = 20
};

struct typist {
    struct call *call;
    const struct send_keys_args *args;
    HWND window; /* top-level */
    struct keyboard keyboard;
    bool real;
    int posted_batches; /* how many go out before the application must have caught up */
    size_t actions_sent, characters_sent;
};

/* A Windows Forms grid begins an edit on the key, and drops a character that comes alone (DataGridView.Methods.cs). */
static bool may_drop_posted_text(HWND focus)
{
    char *class_name = window_class(focus);
    bool draws_itself = toolkit_of(focus) == TOOLKIT_FORMS && wide_text_contains(class_name, ".Window.");
    free(class_name);
    return draws_itself && focus != GetAncestor(focus, GA_ROOT);
}

/* A posted Ctrl or Shift is not down when the application asks, so ctrl+a would type an "a". */
static bool needs_real_input(const struct keys *keys, HWND window)
{
    HWND focus = keyboard_focus(window);
    bool holds_modifier = false, has_text = false;
    for (size_t i = 0; i < keys->count; i++) {
        holds_modifier |= keys->actions[i].held_count > keys_holds(&keys->actions[i], VK_MENU);
        has_text |= keys->actions[i].text != NULL;
    }
    return (holds_modifier && !keys_system_combination(keys)) || toolkit_is_windowless(toolkit_of(window)) ||
           toolkit_is_windowless(toolkit_of(focus)) || (has_text && may_drop_posted_text(focus));
}

static bool may_go_on(const struct typist *typist)
{
    struct call *call = typist->call;
    if (call_cancelled(call))
        return false;
    if (typist->real)
        return foreground_check(typist->window, &call->error);
    if (IsWindowEnabled(typist->window))
        return presence_check(&call->error);
    return error_set(&call->error, ERR_FOREGROUND_NOT_TARGET, "The window has closed, or is waiting for a dialog.");
}

/* The application sets the pace: input that runs ahead of it is dropped, or lands after the focus has moved. */
static bool keep_pace(const struct typist *typist, HWND receiver)
{
    /* A window that always repaints never settles, so it gets the long wait only once. Guarded by the desktop lock. */
    static HWND restless;
    struct call *call = typist->call;
    int rounds = receiver == restless ? 1 : MOST_SETTLES;
    for (int round = 0; round < rounds; round++) {
        if (input_settle(receiver, (int)min(clock_until(call->deadline), BATCH_SETTLE_MS))) {
            if (receiver == restless)
                restless = NULL;
            return true;
        }
        bool responds = input_responds(receiver, (int)min(clock_until(call->deadline), INT32_MAX));
        if (!IsWindow(receiver))
            return true;
        if (!responds || !clock_until(call->deadline))
            return element_fail_not_responding(&call->error);
        if (call_cancelled(call))
            return false;
    }
    restless = receiver;
    return true;
}

static size_t count_characters(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; count++)
        text_next(&from);
    return count;
}

static bool type_batch(struct typist *typist, const char **text)
{
    struct call *call = typist->call;
    INPUT events[KEYBOARD_MAX_EVENTS];
    HWND receiver = keyboard_focus(typist->window);
    /* Windows 11's Notepad garbles Unicode input that comes faster (rustdesk/rustdesk#15243). */
    typist->keyboard.ends_batch_at_unicode = window_has_class(receiver, L"RichEditD2DPT");
    const char *start = *text;
    size_t count = keyboard_text_events(&typist->keyboard, text, events);
    if (!may_go_on(typist) || !aim_sent(call, input_send(events, count, &call->error)))
        return false;
    typist->characters_sent += count_characters(start, *text);
    if (!keep_pace(typist, receiver))
        return false;
    if (!typist->keyboard.ends_batch_at_unicode || !(events[count - 1].ki.dwFlags & KEYEVENTF_UNICODE))
        return true;
    call_note_progress(call);
    return call_sleep(call, UNICODE_GAP_MS);
}

static bool post_batches(struct typist *typist, const char **text)
{
    struct call *call = typist->call;
    int64_t began = clock_now();
    HWND receiver = NULL;
    for (int batch = 0; batch < typist->posted_batches && **text; batch++) {
        const char *start = *text;
        receiver = keyboard_focus(typist->window);
        if (!may_go_on(typist) || !aim_sent(call, keyboard_post_text(receiver, text, &call->error)))
            return false;
        typist->characters_sent += count_characters(start, *text);
    }
    if (!keep_pace(typist, receiver))
        return false;
    int64_t fitting = typist->posted_batches * (int64_t)POSTED_AHEAD_MS / max(1, clock_now() - began);
    typist->posted_batches = (int)max(1, min(fitting, MOST_POSTED_BATCHES));
    return true;
}

static bool type_text(struct typist *typist, const char *text)
{
    bool typed = true;
    while (typed && *text) {
        if (typist->real)
            typed = type_batch(typist, &text);
        else
            typed = post_batches(typist, &text);
    }
    return typed;
}

static bool is_paste(const struct key_action *chord)
{
    return (chord->key == 'V' && keys_holds(chord, VK_CONTROL)) ||
           (chord->key == VK_INSERT && keys_holds(chord, VK_SHIFT));
}

static bool press_chord(const struct typist *typist, const struct key_action *chord)
{
    struct call *call = typist->call;
    INPUT events[KEYBOARD_MAX_EVENTS];
    HWND receiver = keyboard_focus(typist->window);
    if (!may_go_on(typist))
        return false;
    if (is_paste(chord) && !fence_admits_clipboard(call->args->fence))
        return fence_refuse(call->args->fence, "What another program has put on the clipboard", &call->error);
    bool sent;
    if (typist->real)
        sent = input_send(events, keyboard_chord_events(&typist->keyboard, chord, events), &call->error);
    else
        sent = keyboard_post_chord(&typist->keyboard, receiver, chord, &call->error);
    if (!aim_sent(call, sent))
        return false;
    return keep_pace(typist, receiver);
}

static bool perform(struct typist *typist, const struct key_action *action)
{
    if (action->text)
        return type_text(typist, action->text);
    return press_chord(typist, action);
}

static bool type_keys(struct typist *typist, const struct keys *keys)
{
    struct call *call = typist->call;
    for (; typist->actions_sent < keys->count; typist->actions_sent++) {
        const struct key_action *action = &keys->actions[typist->actions_sent];
        if (perform(typist, action))
            continue;
        call->failure.characters_sent = some((long long)typist->characters_sent);
        return call_fail_midway(call, typist->actions_sent, keys->count,
                                arena_format(&call->arena, "key actions and %zu characters", typist->characters_sent));
    }
    return true;
}

/* Posted keys need no foreground, so they also work on a locked desktop, but a focus change does need it. */
static bool prepare_window(const struct typist *typist, const struct element *element)
{
    struct call *call = typist->call;
    if (aim_take_foreground(call, typist->window))
        return true;
    bool only_in_background =
        call->error.code == ERR_FOREGROUND_NOT_TARGET || call->error.code == ERR_NO_INTERACTIVE_DESKTOP;
    if (typist->real || element || !only_in_background || !IsWindowEnabled(typist->window))
        return false;
    return aim_check_rank(call, typist->window);
}

static void warn_of_doubts(const struct typist *typist, const struct keys *keys)
{
    struct call *call = typist->call;
    const char *system = keys_system_combination(keys);
    if (typist->real && system)
        call_warn(call, "%s acts on the whole system, and not only on the target.", system);
    if (!typist->real && typist->args->allow_system_keys)
        call_warn(call, "--allow-system-keys has no effect with --via post-message.");
    if (!typist->real && needs_real_input(keys, typist->window))
        call_warn(call, "WPF, XAML and Chromium windows ignore posted keys, a Windows Forms grid ignores posted text, "
                        "and most windows ignore a posted Ctrl or Shift. Use --via send-input.");
}

static bool choose_transport(struct typist *typist, const struct keys *keys)
{
    const struct send_keys_args *args = typist->args;
    typist->real = args->via ? text_equal(args->via, "send-input") : needs_real_input(keys, typist->window);
    if (typist->real)
        return keys_check_real(keys, args->allow_system_keys, &typist->call->error);
    return keys_check_posted(keys, &typist->call->error);
}

static bool send_keys(struct call *call, const struct send_keys_args *args, struct keys *keys,
                      struct send_keys_result *result)
{
    struct element *element = call->element;
    struct typist typist = {call, args, GetAncestor(element ? element->window : call->target.window, GA_ROOT)};
    if (!typist.window)
        return error_set(&call->error, ERR_FOREGROUND_NOT_TARGET, "PID %lu has no window to type into.",
                         call->target.process.pid);

    typist.keyboard = keyboard_of(typist.window);
    typist.posted_batches = 2;
    if (!keyboard_resolve(&typist.keyboard, keys, &call->error) || !choose_transport(&typist, keys))
        return false;
    if (!prepare_window(&typist, element) || !aim_commit(call))
        return false;
    if (element && !focus_element(call, element))
        return false;
    /* Only an active window has a focused child, and that child may be of another toolkit. */
    if (!typist.real && !choose_transport(&typist, keys))
        return false;

    HWND receiver = keyboard_focus(typist.window);
    if (!type_keys(&typist, keys))
        return false;
    /* A rich text box enters typed text at background priority (TextEditorTyping.cs). */
    if (toolkit_of(receiver) == TOOLKIT_WPF) {
        aim_await_dispatcher(typist.window);
        aim_settle(typist.window);
    }
    warn_of_doubts(&typist, keys);
    *result = (struct send_keys_result){.keys = args->keys,
                                        .via = typist.real ? "send-input" : "post-message",
                                        .action_count = (int)keys->count,
                                        .target = args->common.selector,
                                        .hwnd = typist.real ? typist.window : receiver};
    return true;
}

bool handle_send_keys(struct call *call, const struct send_keys_args *args, struct send_keys_result *result)
{
    struct keys keys;
    if (!keys_parse(args->keys, args->verbatim, &keys, &call->error))
        return false;
    bool sent = send_keys(call, args, &keys, result);
    keys_free(&keys);
    return sent;
}

void show_send_keys(const struct send_keys_args *args, const struct send_keys_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "✅ %s %d key action(s) via %s", text_equal(result->via, "send-input") ? "Sent" : "Posted",
               result->action_count, result->via);
}
