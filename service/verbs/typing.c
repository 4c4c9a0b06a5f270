/* send-keys. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/aim.h"
#include "service/acting/focus.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/desktop/keyboard.h"
#include "service/finding/lookup.h"
#include "service/worker/handlers.h"

enum {
    BATCH_SETTLE_MS = 1000,
    MOST_SETTLES = 8,
    POSTED_BATCHES_PER_SETTLE = 16
};

struct typist {
    struct call *call;
    HWND window; /* top-level */
    struct keyboard keyboard;
    bool real;
    size_t actions_sent, characters_sent;
};

/* A posted Ctrl or Shift is not down when the application asks, so ctrl+a would type an "a". */
static bool needs_real_input(const struct keys *keys, HWND window)
{
    bool holds_modifier = false;
    for (size_t i = 0; i < keys->count; i++)
        holds_modifier |= keys->actions[i].held_count > keys_holds(&keys->actions[i], VK_MENU);
    return (holds_modifier && !keys_system_combination(keys)) || toolkit_is_windowless(toolkit_of(window)) ||
           toolkit_is_windowless(toolkit_of(keyboard_focus(window)));
}

static bool may_go_on(const struct typist *typist)
{
    struct call *call = typist->call;
    if (call_cancelled(call))
        return false;
    if (typist->real)
        return foreground_check(typist->window, &call->error);
    return IsWindowEnabled(typist->window) ||
           error_set(&call->error, ERR_FOREGROUND_NOT_TARGET, "The window has closed, or is waiting for a dialog.");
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

static bool type_text(struct typist *typist, const char *text)
{
    struct call *call = typist->call;
    INPUT events[KEYBOARD_MAX_EVENTS];
    for (int batch = 1; *text; batch++) {
        const char *start = text;
        HWND receiver = keyboard_focus(typist->window);
        if (!may_go_on(typist) ||
            !aim_sent(call, typist->real ? input_send(events, keyboard_text_events(&typist->keyboard, &text, events),
                                                      &call->error)
                                         : keyboard_post_text(receiver, &text, &call->error)))
            return false;
        typist->characters_sent += count_characters(start, text);
        if ((typist->real || !*text || batch % POSTED_BATCHES_PER_SETTLE == 0) && !keep_pace(typist, receiver))
            return false;
    }
    return true;
}

static bool press_chord(const struct typist *typist, const struct key_action *chord)
{
    struct call *call = typist->call;
    INPUT events[KEYBOARD_MAX_EVENTS];
    HWND receiver = keyboard_focus(typist->window);
    return may_go_on(typist) &&
           aim_sent(call, typist->real ? input_send(events, keyboard_chord_events(&typist->keyboard, chord, events),
                                                    &call->error)
                                       : keyboard_post_chord(&typist->keyboard, receiver, chord, &call->error)) &&
           keep_pace(typist, receiver);
}

static bool type_keys(struct typist *typist, const struct keys *keys)
{
    struct call *call = typist->call;
    for (; typist->actions_sent < keys->count; typist->actions_sent++) {
        const struct key_action *action = &keys->actions[typist->actions_sent];
        if (action->text ? type_text(typist, action->text) : press_chord(typist, action))
            continue;
        struct error cause = call->error;
        error_set(&call->error, cause.code, "%s Stopped after %zu of %zu key actions and %zu characters.",
                  cause.message, typist->actions_sent, keys->count, typist->characters_sent);
        json_set_integer(call->result, "actionsSent", (int64_t)typist->actions_sent);
        json_set_integer(call->result, "charactersSent", (int64_t)typist->characters_sent);
        return error_hint(&call->error, "%s", cause.hint);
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
    return !typist->real && !element && only_in_background && IsWindowEnabled(typist->window) &&
           aim_check_rank(call, typist->window);
}

static void report(const struct typist *typist, const struct keys *keys, struct element *element, HWND receiver)
{
    struct call *call = typist->call;
    const char *via = typist->real ? "send-input" : "post-message", *system = keys_system_combination(keys);
    json_set_text(call->result, "keys", json_text(call->args, "keys"));
    json_set_text(call->result, "via", via);
    json_set_integer(call->result, "actionCount", (int64_t)keys->count);
    json_set_text(call->result, "target", element ? json_text(call->args, "target") : NULL);
    json_set_handle(call->result, "hwnd", typist->real ? typist->window : receiver);
    json_set(call->result, "warnings", cJSON_CreateArray());
    if (typist->real && system)
        aim_warn(call, call_own(call, text_format("%s acts on the whole system, and not only on the target.", system)));
    if (!typist->real && json_flag(call->args, "allowSystemKeys"))
        aim_warn(call, "--allow-system-keys has no effect with --via post-message.");
    if (!typist->real && needs_real_input(keys, typist->window))
        aim_warn(call, "WPF, XAML and Chromium windows ignore posted keys, and most windows ignore a posted Ctrl or "
                       "Shift. Use --via send-input.");
    call_note(call, "✅ %s %zu key action(s) via %s", typist->real ? "Sent" : "Posted", keys->count, via);
}

static bool choose_transport(struct typist *typist, const struct keys *keys, const char *via)
{
    struct call *call = typist->call;
    typist->real = via ? text_equal(via, "send-input") : needs_real_input(keys, typist->window);
    if (typist->real)
        return keys_check_real(keys, json_flag(call->args, "allowSystemKeys"), &call->error);
    return keys_check_posted(keys, &call->error);
}

static bool send_keys(struct call *call, struct keys *keys)
{
    const char *selector = json_text(call->args, "target"), *via = json_text(call->args, "via");
    struct element *element = selector ? lookup_element(call, selector, PURPOSE_LOOK) : NULL;
    struct typist typist = {call, GetAncestor(element ? element->window : call->target.window, GA_ROOT)};
    if (selector && !element)
        return false;
    if (!typist.window)
        return error_set(&call->error, ERR_FOREGROUND_NOT_TARGET, "PID %lu has no window to type into.",
                         call->target.process.pid);

    typist.keyboard = keyboard_of(typist.window);
    if (!keyboard_resolve(&typist.keyboard, keys, &call->error) || !choose_transport(&typist, keys, via))
        return false;
    if (!prepare_window(&typist, element) || !aim_commit(call))
        return false;
    if (element && !focus_element(call, element))
        return false;
    /* Only an active window has a focused child, and that child may be of another toolkit. */
    if (!typist.real && !choose_transport(&typist, keys, via))
        return false;

    HWND receiver = keyboard_focus(typist.window);
    if (!type_keys(&typist, keys))
        return false;
    /* A rich text box enters typed text at background priority (TextEditorTyping.cs). */
    if (toolkit_of(receiver) == TOOLKIT_WPF) {
        aim_await_dispatcher(typist.window);
        aim_settle(typist.window);
    }
    report(&typist, keys, element, receiver);
    return true;
}

bool handle_send_keys(struct call *call)
{
    struct keys keys;
    if (!call_enter_desktop(call) ||
        !keys_parse(json_text(call->args, "keys"), json_flag(call->args, "verbatim"), &keys, &call->error))
        return false;
    bool sent = send_keys(call, &keys);
    keys_free(&keys);
    return sent;
}
