/* wait-for. */
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/finding/lookup.h"
#include "service/finding/reader.h"
#include "service/worker/handlers.h"

#include <stdlib.h>

enum {
    SAFETY_POLL_MS = 250,
    SHORTEST_GAP_MS = 10
};

enum sighting {
    SIGHTING_FAILED,
    SIGHTING_NOT_YET,
    SIGHTING_MET
};

struct alarms {
    HWINEVENTHOOK hook;
    HANDLE changed;
    void *watch;
    bool set;
};

static bool read_compared_text(struct call *call, struct element *element, char **text)
{
    const char *property = json_text(call->args, "property");
    if (!property)
        return describe_value(element, text, &call->error);
    cJSON *properties = describe_properties(element, property, &call->error);
    *text = text_copy(json_text(properties, property));
    cJSON_Delete(properties);
    return properties != NULL;
}

static enum sighting judge_failure(struct call *call)
{
    enum error_code code = call->error.code;
    /* A stale slug's element is gone. An element that went stale in mid-read may have a successor. */
    bool absent = code == ERR_ELEMENT_NOT_FOUND || code == ERR_APP_NOT_FOUND ||
                  (code == ERR_STALE_ELEMENT && *call->error.selector);
    if (absent)
        return json_flag(call->args, "gone") ? SIGHTING_MET : SIGHTING_NOT_YET;
    bool may_pass = code == ERR_STALE_ELEMENT || code == ERR_AMBIGUOUS_SELECTOR || code == ERR_SEARCH_INCOMPLETE ||
                    code == ERR_READ_FAILED;
    return may_pass ? SIGHTING_NOT_YET : SIGHTING_FAILED;
}

static enum sighting look(struct call *call, bool first, struct element **element)
{
    bool gone = json_flag(call->args, "gone");
    *element = NULL;
    call->error.code = ERR_NONE;
    reader_start_over(call);
    /* Under --app the window may come late, or make way for another. */
    if (!first && !target_renew(call->args, false, &call->target, &call->error))
        return gone ? SIGHTING_MET : SIGHTING_FAILED;

    *element = lookup_shown(call, json_text(call->args, "selector"), gone || !json_has(call->args, "value"), gone);
    if (!*element)
        return judge_failure(call);
    call->error.code = ERR_NONE;
    const char *wanted = json_text(call->args, "value");
    if (gone || !wanted)
        return gone ? SIGHTING_NOT_YET : SIGHTING_MET;

    char *text = NULL;
    if (!read_compared_text(call, *element, &text))
        return judge_failure(call);
    bool met =
        text && (json_flag(call->args, "contains") ? wide_text_contains(text, wanted) : wide_texts_match(text, wanted));
    free(text);
    return met ? SIGHTING_MET : SIGHTING_NOT_YET;
}

static void CALLBACK only_wake(HWINEVENTHOOK hook, DWORD event, HWND window, LONG object, LONG child, DWORD thread,
                               DWORD time)
{
    (void)hook, (void)event, (void)window, (void)object, (void)child, (void)thread, (void)time;
}

static void set_alarms(struct call *call, struct alarms *alarms)
{
    struct error kept = call->error;
    alarms->set = true;
    alarms->changed = CreateEventW(NULL, FALSE, FALSE, NULL);
    alarms->hook = SetWinEventHook(EVENT_OBJECT_CREATE, EVENT_OBJECT_VALUECHANGE, NULL, only_wake,
                                   call->target.process.pid, 0, WINEVENT_OUTOFCONTEXT);
    struct element *root = call->provider->ops->watch ? reader_root(call, call->target.window) : NULL;
    if (root)
        alarms->watch = call->provider->ops->watch(root, alarms->changed);
    call->error = kept;
}

static void clear_alarms(struct call *call, const struct alarms *alarms)
{
    if (alarms->watch)
        call->provider->ops->unwatch(call->provider, alarms->watch);
    if (alarms->hook)
        UnhookWinEvent(alarms->hook);
    if (alarms->changed)
        CloseHandle(alarms->changed);
}

/* `rest` keeps an application that raises events without pause from being read without pause. */
static bool await_change(struct call *call, const struct alarms *alarms, int64_t rest, int64_t until)
{
    HANDLE waits[] = {call->cancel_event, alarms->changed};
    MSG message;
    if (!call_sleep(call, clock_until(min(until, clock_now() + rest))))
        return false;
    MsgWaitForMultipleObjectsEx(2, waits, min(clock_until(until), SAFETY_POLL_MS), QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
    }
    return !call_cancelled(call);
}

static void report(struct call *call, enum sighting sighting, struct element *element, long long waited)
{
    const char *wanted = json_text(call->args, "value");
    bool found = sighting == SIGHTING_MET && element;
    json_set_flag(call->result, "found", found);
    json_set_integer(call->result, "waitedMs", waited);
    json_set(call->result, "element", found ? describe_element(element) : NULL);
    json_set_flag(call->result, "timedOut", sighting != SIGHTING_MET);
    if (sighting != SIGHTING_MET) {
        bool hindered = call->error.code == ERR_AMBIGUOUS_SELECTOR || call->error.code == ERR_SEARCH_INCOMPLETE ||
                        call->error.code == ERR_READ_FAILED;
        json_set(call->result, "lastError", hindered ? error_to_json(&call->error) : NULL);
        call_complain(
            call, "'%s' %s after %lldms%s%s", call_one_line(call, json_text_or(call->args, "selector", "the element")),
            json_flag(call->args, "gone") ? (hindered ? "not known to be gone" : "still present") : "not found",
            (long long)json_integer(call->args, "timeout"), hindered ? ". " : "", hindered ? call->error.message : "");
    } else if (!found) {
        call_note(call, "Element disappeared after %lldms", waited);
    } else if (wanted) {
        call_note(call, "Element found with %s=\"%s\" after %lldms",
                  call_one_line(call, json_text_or(call->args, "property", "value")), call_one_line(call, wanted),
                  waited);
    } else {
        call_note(call, "Element found after %lldms", waited);
    }
}

bool handle_wait_for(struct call *call)
{
    int64_t began = clock_now() - json_integer(call->request, "elapsedMs");
    int64_t until = began + json_integer(call->args, "timeout");
    struct alarms alarms = {0};
    struct element *element;
    enum sighting sighting;
    for (;;) {
        int64_t looked = clock_now();
        sighting = look(call, !alarms.set, &element);
        if (sighting != SIGHTING_NOT_YET || clock_now() >= until)
            break;
        /* What changed before the alarms were set raised no event, so the second look comes at once. */
        if (!alarms.set) {
            set_alarms(call, &alarms);
        } else if (!await_change(call, &alarms, max(SHORTEST_GAP_MS, clock_now() - looked), until)) {
            sighting = SIGHTING_FAILED;
            break;
        }
    }
    if (sighting != SIGHTING_FAILED)
        report(call, sighting, element, clock_now() - began);
    clear_alarms(call, &alarms);
    return sighting != SIGHTING_FAILED;
}
