#include "service/broker/queue.h"

#include "common/win/clock.h"
#include "service/broker/finish.h"
#include "service/broker/ledger.h"
#include "service/broker/owners.h"
#include "service/broker/person_watch.h"
#include "service/broker/report.h"
#include "service/broker/request_target.h"

#include <string.h>

enum {
    FIRST_NOTICE_MS = 1000,
    NOTICE_INTERVAL_MS = 5000
};

static void fail_queue_full(struct request *request)
{
    struct error error;
    error_set(&error, ERR_QUEUE_FULL, "The queue for the desktop is full: it takes %d owners, and %d commands of each.",
              TURN_MAX_WAITING_OWNERS, TURN_MAX_OWN_WAITERS);
    error_hint(&error, "Try again later. 'winapp-ui broker status' shows who is waiting.");
    finish_with_error(request, &error);
}

static void begin_waiting(struct request *request, int64_t now)
{
    struct error error;
    request->state = REQUEST_WAITING;
    if (turns_may_run(&request->command))
        return;
    /* The target is fixed now, so that a window that closes meanwhile is not mistaken for its replacement. */
    if (!request->targeted) {
        bool resolved = resolve_target(request, &error);
        if (!resolved && !target_may_yet_come(request, error.code)) {
            finish_with_error(request, &error);
            return;
        }
    }
    request_trace(request, "queued with ticket %lld", (long long)request->command.ticket);
    request->queued = true;
    request->next_notice = now + FIRST_NOTICE_MS;
    if (json_has(request->args, "queueTimeout"))
        request->gives_up = request->arrived + json_integer(request->args, "queueTimeout");

    int depth = turns_queue_depth(&request->broker->turns, NULL);
    for (struct request *other = request->broker->requests; other; other = other->next)
        if (other->state == REQUEST_WAITING && other->deepest_queue < depth)
            other->deepest_queue = depth;
    /* Whoever is told of its place keeps it, so the store hears first. */
    ledger_commit(request->broker, &error);
    connection_notify(request->connection, "queued", report_wait(request, now), NULL, 0);
}

void queue_escalate(struct request *request)
{
    int64_t now = clock_now();
    request_trace(request, "needs an exclusive turn");
    request_leave_worker(request);
    owner_watch_parent(request->owner);
    if (turns_escalate(&request->broker->turns, &request->command, now))
        begin_waiting(request, now);
    else
        fail_queue_full(request);
}

void queue_give_way(struct request *request)
{
    int64_t now = clock_now();
    request_trace(request, "met the person, and did nothing");
    request_leave_worker(request);
    person_watch_report(request->broker, now);
    turns_give_way(&request->broker->turns, &request->command, now);
    begin_waiting(request, now);
}

static struct request *twin_of(const struct request *request)
{
    for (struct request *other = request->broker->requests; other != request; other = other->next)
        if (other->state != REQUEST_FINISHED && !memcmp(other->key, request->key, DIGEST_SIZE))
            return other;
    return NULL;
}

static bool may_be_admitted(struct request *request, const struct request *twin, struct error *error)
{
    bool once_only = request->verb->traits & VERB_NEVER_REPEATED;
    if (once_only && ledger_may_have_dispatched(request)) {
        error_set(error, ERR_OUTCOME_UNKNOWN,
                  "The broker went away while '%s' may have been running. It was not repeated.", request->verb->name);
        return error_hint(error, "Look at the application to see whether it took effect.");
    }
    if (twin && twin->state != REQUEST_ABSENT)
        return error_set(error, ERR_INVALID_REQUEST, "Another connection is running this requestId.");
    if (request->broker->stopping)
        return request_explain_stop(error);
    if (json_flag(json_get(request->params, "resend"), "cancelled")) {
        request->cancelled = CANCEL_BY_CLIENT;
        request_explain_cancel(request, error);
        return false;
    }
    if (request->broker->ledger.database.refusal.code && (once_only || request->command.mode != MODE_OBSERVE)) {
        *error = request->broker->ledger.database.refusal;
        return false;
    }
    return true;
}

void queue_admit(struct request *request)
{
    struct turns *turns = &request->broker->turns;
    int64_t now = clock_now();
    const char *id = json_text(request->params, "requestId");
    digest_of(id, strlen(id), request->key);
    person_watch_look(request->broker, now);

    struct error error;
    struct request *twin = twin_of(request);
    bool place_kept = twin && twin->state == REQUEST_ABSENT && twin->command.state != TURN_OUTSIDE;
    if (!may_be_admitted(request, twin, &error)) {
        if (place_kept)
            finish_kept_place(twin);
        finish_with_error(request, &error);
        return;
    }
    if (place_kept && twin->command.mode >= request->command.mode) {
        owner_release(request->owner);
        request->owner = owner_retain(twin->owner);
        request->saved = twin->saved;
        twin->saved.ticket = 0;
        turns_rejoin(turns, &twin->command, &request->command, now);
    } else if (!turns_admit(turns, &request->command, now)) {
        fail_queue_full(request);
        return;
    }
    if (request->command.ticket)
        owner_watch_parent(request->owner);
    begin_waiting(request, now);
}

int64_t queue_keep_waiting(struct request *request, int64_t now)
{
    request_count_person_time(request, now);
    if (request->gives_up <= now) {
        struct error error;
        report_queue_timeout(request, now, &error);
        finish_with_error(request, &error);
        return TURN_NEVER;
    }
    if (request->next_notice <= now) {
        request->next_notice = now + NOTICE_INTERVAL_MS;
        connection_notify(request->connection, "waiting", report_wait(request, now), NULL, 0);
    }
    return clock_earlier(request->gives_up, request->next_notice);
}
