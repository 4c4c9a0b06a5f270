/* wait-for. Between its looks it is parked, and holds no thread. */
#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/board.h"
#include "service/desktop/window_events.h"
#include "service/elements/describe.h"
#include "service/elements/uia/uia.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"
#include "service/finding/scan_pace.h"
#include "service/views/shown_element.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    SAFETY_POLL_MS = 250,
    POLL_MS_FOR_EACH_WAIT = 25,
    SHORTEST_GAP_MS = 10,
    TIMER_SLACK_MS = 20
};

enum verdict {
    VERDICT_FAILED,
    VERDICT_NOT_YET,
    VERDICT_MET
};

/* What wakes a wait when the application changes. */
struct alarms {
    struct window_watch *window_watch;
    struct provider *uia; /* its own, since the call's reader serves others while it is parked */
    void *element_watch;
    int64_t poll_at; /* a look before this was brought on by an event */
    struct scan_pace pace;
};

static bool read_compared_text(struct call *call, const char *property, char **text)
{
    if (!property)
        return describe_value(call->element, text, &call->error);
    cJSON *properties = describe_properties(call->element, property, &call->error);
    *text = text_copy(json_text(properties, property));
    cJSON_Delete(properties);
    return properties != NULL;
}

static bool is_hindrance(enum error_code code)
{
    return code == ERR_AMBIGUOUS_SELECTOR || code == ERR_SEARCH_INCOMPLETE || code == ERR_READ_FAILED;
}

static enum verdict judge_failure(const struct error *error, bool gone)
{
    /* A stale slug's element is gone. An element that went stale in mid-read may have a successor. */
    bool absent = error->code == ERR_ELEMENT_NOT_FOUND || error->code == ERR_APP_NOT_FOUND ||
                  (error->code == ERR_STALE_ELEMENT && *error->selector);
    if (absent)
        return gone ? VERDICT_MET : VERDICT_NOT_YET;
    return error->code == ERR_STALE_ELEMENT || is_hindrance(error->code) ? VERDICT_NOT_YET : VERDICT_FAILED;
}

static enum verdict look(struct call *call, const struct wait_for_args *args, bool scans)
{
    if (call_cancelled(call))
        return VERDICT_FAILED;
    call->error.code = ERR_NONE;
    /* Under --app the window may come late, or make way for another. */
    if (call->state && !target_renew(&args->common, false, &call->target, &call->error))
        return args->gone ? VERDICT_MET : VERDICT_FAILED;
    if (!arguments_name_element(&args->common))
        return IsWindowVisible(call->target.window) ? VERDICT_MET : VERDICT_NOT_YET;

    struct lookup_wish wish = {.any = args->gone || !args->value,
                               .expects_gone = args->gone,
                               .hidden_too = args->property != NULL,
                               .skips_insides = !scans};
    call->element = lookup_shown(call, args->common.selector, wish);
    if (!call->element)
        return judge_failure(&call->error, args->gone);
    call->error.code = ERR_NONE;
    if (args->gone || !args->value)
        return args->gone ? VERDICT_NOT_YET : VERDICT_MET;

    char *text = NULL;
    if (!read_compared_text(call, args->property, &text))
        return judge_failure(&call->error, args->gone);
    bool met = text && (args->contains ? wide_text_contains(text, args->value) : wide_texts_match(text, args->value));
    free(text);
    return met ? VERDICT_MET : VERDICT_NOT_YET;
}

static void watch_elements(struct call *call, struct alarms *alarms)
{
    struct error unwatched;
    alarms->uia = uia_open(&unwatched);
    if (!alarms->uia)
        return;
    alarms->uia->deadline = call->deadline;
    struct element *root = alarms->uia->ops->from_window(alarms->uia, call->target.window, &unwatched);
    if (root)
        alarms->element_watch = alarms->uia->ops->watch(root, call_wake_event(call));
    element_free(root);
}

static struct alarms *set_alarms(struct call *call)
{
    struct alarms *alarms = arena_new(&call->arena, 1, sizeof *alarms);
    const struct provider_ops *ops = reader_provider(call, NULL)->ops;
    /* Another provider would have other slugs, so the element would seem to have gone. */
    call->filters.provider = ops->name;
    if (ops->watch && call->target.window)
        watch_elements(call, alarms);
    /* What changed before this raised no event, and this brings a second look at once. */
    alarms->window_watch = window_events_watch(call->target.process.pid, call_wake_event(call));
    return alarms;
}

static void clear_alarms(const struct alarms *alarms)
{
    if (alarms->element_watch)
        alarms->uia->ops->unwatch(alarms->uia, alarms->element_watch);
    uia_close(alarms->uia);
    window_events_unwatch(alarms->window_watch);
}

static void park(struct call *call, int64_t looked, int64_t until)
{
    int64_t now = clock_now();
    /* The rest keeps an application that raises events without pause from being read without pause. */
    int64_t rested = call->state ? now + max(SHORTEST_GAP_MS, now - looked - call->scan_ms.value) : now;
    if (!call->state)
        call->state = set_alarms(call);
    struct alarms *alarms = call->state;
    /* Events bring most looks. The rest are shared out, so that many waits cost the machine no more than ten. */
    int64_t poll = max(SAFETY_POLL_MS, (int64_t)board()->waits * POLL_MS_FOR_EACH_WAIT);
    call->parking = (struct parking){min(until, rested), min(until, rested + poll)};
    alarms->poll_at = call->parking.until - TIMER_SLACK_MS;
    if (call->scan_ms.present)
        scan_pace_note(&alarms->pace, now, call->scan_ms.value);
}

bool handle_wait_for(struct call *call, const struct wait_for_args *args, struct wait_for_result *result)
{
    int64_t looked = clock_now(), until = call->envelope.began + args->timeout;
    struct alarms *alarms = call->state;
    if (alarms)
        alarms->pace.saw_event |= looked < alarms->poll_at;
    call->scan_ms = (struct some){0};
    /* It began with the slugs of UI Automation, and to the win32 provider its element would seem to have gone. */
    if (args->gone && call->envelope.is_resumed)
        call->envelope.in_modal_call = false;
    enum verdict verdict = look(call, args, !alarms || looked >= until || scan_pace_is_due(&alarms->pace, looked));
    int64_t now = clock_now();
    /* The last word needs a whole look. */
    if (verdict == VERDICT_NOT_YET && (now < until || (alarms && looked < until && !call->scan_ms.present))) {
        park(call, looked, until);
        return true;
    }
    if (call->state)
        clear_alarms(call->state);

    result->found = verdict == VERDICT_MET && !args->gone;
    result->waited_ms = now - call->envelope.began;
    result->timed_out = verdict != VERDICT_MET;
    if (result->found)
        result->hwnd = some(HandleToULong(call->target.window));
    if (result->found && call->element)
        result->element = shown_element_new(&call->arena, call->element);
    if (result->timed_out && is_hindrance(call->error.code))
        result->last_error = &call->error;
    call->unsuccessful = result->timed_out;
    return verdict != VERDICT_FAILED;
}

static void show_timeout(const struct wait_for_args *args, const struct error *hindrance, struct lines *out)
{
    const char *unnamed = arguments_name_element(&args->common) ? "the element" : "the window";
    const char *subject = args->common.selector ? lines_safe(out, args->common.selector) : unnamed;
    const char *state = "not found";
    if (args->gone)
        state = hindrance ? "not known to be gone" : "still present";
    lines_error(out, "'%s' %s after %dms%s%s", subject, state, args->timeout, hindrance ? ". " : "",
                hindrance ? hindrance->message : "");
}

void show_wait_for(const struct wait_for_args *args, const struct wait_for_result *result, struct lines *out)
{
    if (result->timed_out)
        show_timeout(args, result->last_error, out);
    else if (!result->found)
        lines_note(out, "Element disappeared after %lldms", result->waited_ms);
    else if (!result->element)
        lines_note(out, "Window HWND %lld found after %lldms", result->hwnd.value, result->waited_ms);
    else if (args->value)
        lines_note(out, "Element found with %s=\"%s\" after %lldms",
                   args->property ? lines_safe(out, args->property) : "value", lines_safe(out, args->value),
                   result->waited_ms);
    else
        lines_note(out, "Element found after %lldms", result->waited_ms);
}
