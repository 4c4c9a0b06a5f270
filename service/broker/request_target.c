#include "service/broker/request_target.h"

#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/protocol/outcome.h"
#include "common/win/clock.h"
#include "service/broker/owners.h"
#include "service/desktop/fence.h"

#include <string.h>

enum {
    SEEK_INTERVAL_MS = 50,
    SEEK_INTERVAL_EACH_MS = 2,
    SURVEY_LIFE_OVER_COST = 10
};

static struct marked_window mark(HWND window)
{
    return (struct marked_window){window, window ? window_generation(window) : 0};
}

/* Windows Forms and WPF may close a window by hiding it. */
static bool is_still_shown(struct marked_window marked)
{
    return IsWindowVisible(marked.window) && window_generation(marked.window) == marked.generation;
}

static void remember_last(struct owner_memory *memory, HWND window)
{
    HWND family = window_family(window);
    memset(memory->last, 0, sizeof memory->last);
    for (size_t i = 0; window && i < LAST_WINDOW_DEPTH; i++) {
        memory->last[i] = mark(window);
        window = window == family ? NULL : GetWindow(window, GW_OWNER);
    }
}

static bool fail_closed(HWND window, const char *role, struct error *error)
{
    error_set(error, ERR_STALE_ELEMENT, "HWND %lu, the window that this owner last %s, has closed.",
              HandleToULong(window), role);
    return error_hint(error, "Run 'winapp-ui list-windows' and choose the target again.");
}

/* A dialog that has closed gives way to its owner, and never to another application that was used before it. */
static bool recall_last(const struct owner_memory *memory, HWND *window, struct error *error)
{
    for (size_t i = 0; i < LAST_WINDOW_DEPTH; i++) {
        *window = memory->last[i].window;
        if (is_still_shown(memory->last[i]))
            return true;
    }
    if (memory->last[0].window)
        return fail_closed(memory->last[0].window, "used", error);
    error_set(error, ERR_APP_NOT_FOUND,
              "There is no last window: this owner has named none, or its last was not found.");
    return error_hint(error, "Name one with -a or -w HWND first, and give every command the same --owner.");
}

static bool recall_opened(const struct owner_memory *memory, HWND *window, struct error *error)
{
    *window = memory->opened.window;
    if (is_still_shown(memory->opened))
        return true;
    if (*window)
        return fail_closed(*window, "opened", error);
    error_set(error, ERR_APP_NOT_FOUND, "There is no opened window: this owner's last action opened none.");
    return error_hint(error, "If one is slow to show, use 'wait-for -a TITLE' and then -w last.");
}

/* Listing the session's processes takes the broker's one thread a while, so hundreds of waits share each list. */
static bool check_has_come(const struct request *request, struct error *error)
{
    struct broker *broker = request->broker;
    int64_t now = clock_now();
    bool is_last_look = now >= request->started + verb_duration(request->verb, request->args);
    bool is_stale = now >= broker->survey_expires || (is_last_look && broker->survey_taken <= request->started);
    if (is_stale)
        survey_free(&broker->survey);
    bool has_come = target_check_present(request->options, &broker->survey, error);
    if (is_stale) {
        broker->survey_taken = now;
        broker->survey_expires = now + (clock_now() - now) * SURVEY_LIFE_OVER_COST;
    }
    return has_come;
}

static int count_seekers(const struct broker *broker)
{
    int count = 0;
    for (const struct request *request = broker->requests; request; request = request->next)
        count += request->next_seek != 0;
    return count;
}

static bool choose_target(struct request *request, struct owner_memory *memory, struct error *error)
{
    struct window_argument named = request->options->window;
    HWND window = named.handle;
    if (named.recall == RECALL_LAST && !recall_last(memory, &window, error))
        return false;
    if (named.recall == RECALL_OPENED && !recall_opened(memory, &window, error))
        return false;
    bool is_one_of_many = verb_awaits_target(request->verb, request->args) && count_seekers(request->broker);
    if (!window && is_one_of_many && !check_has_come(request, error))
        return false;
    if (!window)
        return target_from_app(request->options, request_mutates(request), &memory->history, &request->target, error);
    if (!fence_admits_window(request->options->fence, window))
        return fence_refuse(request->options->fence, "That window", error);
    if (!target_from_window(window, &request->target, error))
        return false;
    target_history_add(&memory->history, window);
    return true;
}

static bool find_target(struct request *request, struct owner_memory *memory, struct error *error)
{
    if (request->targeted)
        return target_renew(request->options, request_mutates(request), &request->target, error);
    request->targeted = choose_target(request, memory, error);
    return request->targeted;
}

bool resolve_target(struct request *request, struct error *error)
{
    if (!verb_needs_target(request->verb, request->args))
        return true;
    struct owner_memory *memory = owner_remembered(request->owner);
    if (!find_target(request, memory, error))
        return false;
    remember_last(memory, request->target.window);
    return true;
}

bool target_may_yet_come(const struct request *request, enum error_code code)
{
    bool is_absent = code == ERR_APP_NOT_FOUND || code == ERR_STALE_ELEMENT;
    return is_absent && verb_awaits_target(request->verb, request->args) && !arguments_name_window(request->options) &&
           !request->cancelled;
}

bool target_seek_later(struct request *request, int64_t now)
{
    int64_t until = request->started + verb_duration(request->verb, request->args);
    if (now >= until)
        return false;
    if (!request->has_sought)
        request_trace(request, "waits for its application");
    request_leave_worker(request);
    request->state = REQUEST_STARTED;
    request->targeted = false;
    request->has_sought = true;
    request->next_seek =
        clock_earlier(until, now + SEEK_INTERVAL_MS + SEEK_INTERVAL_EACH_MS * (int64_t)count_seekers(request->broker));
    return true;
}

static void remember_opened(const struct request *request, const cJSON *reply, struct owner_memory *memory)
{
    const cJSON *failure = json_get(reply, "error"), *value = json_get(reply, "value");
    const cJSON *opened = json_get(failure ? failure : value, "openedWindow");
    /* A dialog that stops an action which has begun is that action's own, such as "Save changes?". */
    if (!opened)
        opened = json_get(failure, "blockedBy");
    /* Filling in the opened window must not lose it, and nor must an action that did nothing. */
    bool stayed_inside = request->target.window == memory->opened.window;
    bool was_refused = text_equal(json_text(failure, "outcome"), outcome_name(OUTCOME_REFUSED));
    if (opened || (!stayed_inside && !was_refused))
        memory->opened = mark(json_handle(opened, "hwnd"));
}

/* A script that goes on after such a failure must not reach the window that it used before. */
static bool missed_its_window(const struct request *request, const cJSON *reply)
{
    if (verb_option_with(request->verb, OPTION_PROGRAM))
        return !json_handle(json_get(reply, "value"), "hwnd");
    if (!json_has(reply, "error") || request->targeted || request->options->window.recall)
        return false;
    return verb_needs_target(request->verb, request->args);
}

void remember_reply_windows(const struct request *request, const cJSON *reply)
{
    if (!request->owner)
        return;
    struct owner_memory *memory = owner_remembered(request->owner);
    if (request->committed && request_mutates(request) && !(request->verb->traits & VERB_CLIPBOARD))
        remember_opened(request, reply, memory);
    if (missed_its_window(request, reply))
        remember_last(memory, NULL);

    /* These verbs learn their window only as they run. */
    HWND window = json_handle(json_get(reply, "value"), "hwnd");
    if (!window || (request->targeted && !(request->verb->traits & VERB_AWAITS_TARGET)))
        return;
    remember_last(memory, window);
    if (!request->targeted)
        target_history_add(&memory->history, window);
    if (verb_option_with(request->verb, OPTION_PROGRAM))
        memory->opened = mark(window);
}
