#include "service/broker/request.h"

#include "common/clock.h"
#include "common/memory.h"
#include "common/run_request.h"
#include "common/text.h"
#include "common/verbs/list.h"
#include "service/broker/dispatch.h"
#include "service/broker/local_verbs.h"
#include "service/broker/owners.h"
#include "service/broker/report.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_NOTICE_MS = 1000,
    NOTICE_INTERVAL_MS = 5000
};

static struct request *add_request(struct broker *broker, enum request_state state)
{
    struct request **link = &broker->requests;
    while (*link)
        link = &(*link)->next;
    *link = memory_new(1, sizeof **link);
    **link = (struct request){.broker = broker, .state = state, .arrived = clock_now(), .gives_up = TURN_NEVER};
    return *link;
}

void request_keep_place(struct broker *broker, const struct stored_ticket *ticket)
{
    struct owner *owner = owner_numbered(broker, ticket->owner);
    if (!owner)
        return;
    struct request *request = add_request(broker, REQUEST_ABSENT);
    request->owner = owner;
    request->command = (struct turn_command){&owner->turn, ticket->mode, .ticket = ticket->ticket};
    memcpy(request->key, ticket->request, DIGEST_SIZE);
    turns_restore(&broker->turns, &request->command, ticket->holders);
}

struct request *request_internal(struct broker *broker, const struct verb *verb, cJSON *args)
{
    struct request *request = add_request(broker, REQUEST_STARTED);
    request->verb = verb;
    request->params = cJSON_CreateObject();
    request->args = json_set(request->params, "args", args);
    request->started = request->arrived;
    dispatch_set_deadline(request);
    return request;
}

void request_finish(struct request *request, cJSON *reply)
{
    struct broker *broker = request->broker;
    struct connection *connection = request->connection;
    int64_t now = clock_now();
    cJSON *failure = json_get(reply, "error");
    enum error_code code = failure ? error_from_name(json_text(failure, "code")) : ERR_NONE;
    if (failure && (request->verb->traits & VERB_MUTATES) && !json_has(failure, "outcome"))
        json_set_text(failure, "outcome",
                      outcome_name(code == ERR_OUTCOME_UNKNOWN ? OUTCOME_UNKNOWN : OUTCOME_REFUSED));
    if (request->owner) {
        json_set(reply, "coordination", report_coordination(request, code, now));
        report_to_journal(request, reply, now);
    }
    if (request->recorded)
        json_set_integer(reply, "mark", broker->ledger.mark);

    /* A recording that its caller stops has completed. Anything else that was cut short has not. */
    bool stopped_recording = request->cancelled == CANCEL_BY_CLIENT && (request->verb->traits & VERB_RECORDS);
    bool completed = (!request->cancelled || (stopped_recording && !failure)) && code != ERR_TARGET_NOT_RESPONDING &&
                     !request->stuck;
    if (connection && request->command.state == TURN_RUNNING && json_flag(request->params, "burst"))
        connection_pin_turn(connection, request->owner);
    turns_finish(&broker->turns, &request->command, completed, now);

    request->state = REQUEST_FINISHED;
    request->connection = NULL;
    if (connection)
        connection->request = NULL;
    connection_reply(connection, request->id, reply);
    dispatch_forget(request);
}

void request_fail(struct request *request, const struct error *error)
{
    cJSON *reply = cJSON_CreateObject();
    json_set(reply, "error", error_to_json(error));
    request_finish(request, reply);
}

void request_explain_cancel(const struct request *request, struct error *error)
{
    if (request->cancelled == CANCEL_BY_STOP)
        broker_fail_stopping(error);
    else if (request->cancelled == CANCEL_DEADLINE)
        element_fail_not_responding(error);
    else
        error_set(error, ERR_CANCELLED, "'%s' was cancelled%s%s. Nothing was changed.", request->verb->name,
                  request->cancelled == CANCEL_BY_OPERATOR ? " by an operator" : "",
                  request->state == REQUEST_WAITING ? " while it waited for the desktop" : "");
}

static void give_up_place(struct request *request)
{
    turns_finish(&request->broker->turns, &request->command, false, clock_now());
    request->state = REQUEST_FINISHED;
}

void request_cancel(struct request *request, enum cancel_reason reason)
{
    struct error error;
    if (request->cancelled || request->state == REQUEST_FINISHED)
        return;
    request->cancelled = reason;
    if (request->state == REQUEST_ABSENT) {
        give_up_place(request);
    } else if (request->state == REQUEST_DISPATCHED) {
        dispatch_cancel(request);
    } else if (request->state == REQUEST_WATCHING) {
        request_finish(request, cJSON_CreateObject());
    } else {
        request_explain_cancel(request, &error);
        request_fail(request, &error);
    }
}

void request_abort_for_stop(struct request *request)
{
    bool internal = !request->owner && !request->connection;
    bool open_ended = request->state != REQUEST_DISPATCHED || (request->verb->traits & VERB_RECORDS) ||
                      (!(request->verb->traits & VERB_MUTATES) && verb_duration(request->verb, request->args));
    /* `broker stop` itself is the one started request without a turn. */
    if (open_ended && !internal && (request->owner || request->state == REQUEST_WATCHING))
        request_cancel(request, CANCEL_BY_STOP);
}

static bool resolve_target(struct request *request, struct error *error)
{
    if (!(request->verb->traits & VERB_APP))
        return true;
    if (request->targeted)
        return target_renew(request->args, &request->target, error);
    request->targeted = true;
    return target_resolve(request->args, request->verb->traits & VERB_MUTATES, &request->target, error);
}

static void start(struct request *request, int64_t now)
{
    struct error error;
    request->state = REQUEST_STARTED;
    request->started = now;
    request->interrupted = request->owner && turns_interrupted(&request->broker->turns, &request->owner->turn);
    if (request->command.state == TURN_RUNNING) {
        request->owner->last_pid = request->client_pid;
        request->owner->last_verb = request->verb->name;
    }
    if (request->queued)
        connection_notify(request->connection, "started", cJSON_CreateObject(), NULL, 0);

    if (request->interrupted && json_flag(request->args, "ifUninterrupted")) {
        error_set(&error, ERR_TURN_INTERRUPTED, "Another owner used the desktop since this owner's last turn.");
        error_hint(&error, "Nothing was done. Look at the window again, then repeat the command.");
        request_fail(request, &error);
    } else if (!resolve_target(request, &error)) {
        request_fail(request, &error);
    } else if (verb_place(request->verb) == PLACE_BROKER) {
        local_verb_run(request);
    } else {
        dispatch_set_deadline(request);
    }
}

static void fail_queue_full(struct request *request)
{
    struct error error;
    error_set(&error, ERR_QUEUE_FULL, "%d commands are already waiting for the desktop.", TURN_MAX_WAITERS);
    error_hint(&error, "Try again later. 'winapp-ui broker status' shows who is waiting.");
    request_fail(request, &error);
}

static void begin_waiting(struct request *request, int64_t now)
{
    struct error error;
    request->state = REQUEST_WAITING;
    if (turns_may_run(&request->command))
        return;
    /* The target is fixed now, so that a window that closes meanwhile is not mistaken for its replacement. */
    if (!request->targeted && !resolve_target(request, &error)) {
        request_fail(request, &error);
        return;
    }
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

void request_escalate(struct request *request)
{
    int64_t now = clock_now();
    dispatch_forget(request);
    owner_watch_parent(request->owner);
    if (turns_escalate(&request->broker->turns, &request->command, now))
        begin_waiting(request, now);
    else
        fail_queue_full(request);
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
    bool once_only = request->verb->traits & (VERB_MUTATES | VERB_RECORDS);
    if (once_only && ledger_may_have_dispatched(request)) {
        error_set(error, ERR_OUTCOME_UNKNOWN,
                  "The broker went away while '%s' may have been running. It was not repeated.", request->verb->name);
        return error_hint(error, "Look at the application to see whether it took effect.");
    }
    if (twin && twin->state != REQUEST_ABSENT)
        return error_set(error, ERR_INVALID_REQUEST, "Another connection is running this requestId.");
    if (request->broker->stopping)
        return broker_fail_stopping(error);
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

static void admit(struct request *request)
{
    struct turns *turns = &request->broker->turns;
    int64_t now = clock_now();
    const char *id = json_text(request->params, "requestId");
    digest_of(id, strlen(id), request->key);
    turns_advance(turns, now);

    struct error error;
    struct request *twin = twin_of(request);
    bool place_kept = twin && twin->state == REQUEST_ABSENT && twin->command.state != TURN_OUTSIDE;
    if (!may_be_admitted(request, twin, &error)) {
        if (place_kept)
            give_up_place(twin);
        request_fail(request, &error);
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

static struct owner *identify(struct connection *connection, const cJSON *args)
{
    if (json_has(args, "owner"))
        return owner_named(connection->broker, json_text(args, "owner"));
    if (!connection->unnamed_owner)
        connection->unnamed_owner = owner_of_process(connection->broker, connection->pid);
    return owner_retain(connection->unnamed_owner);
}

/* What a resent request had already settled with the last broker. */
static void resume(struct request *request, const cJSON *resend)
{
    int64_t waited = json_integer(resend, "waitedMs");
    request->arrived -= waited > 0 ? waited : 0;
    request->targeted = cJSON_IsObject(json_get(resend, "target")) && (request->verb->traits & VERB_APP);
    if (request->targeted) {
        target_from_json(json_get(resend, "target"), &request->target);
        request->target.by_title &= json_has(request->args, "app");
    }
}

bool request_submit(struct connection *connection, const cJSON *id, cJSON *params, struct error *error)
{
    const struct verb *verb;
    enum verb_mode mode;
    if (!run_request_read(params, &verb, &mode, error)) {
        cJSON_Delete(params);
        return false;
    }
    struct request *request = connection->request = add_request(connection->broker, REQUEST_WAITING);
    request->connection = connection;
    request->client_pid = connection->pid;
    request->id = json_copy(id);
    request->params = params;
    request->args = json_get(params, "args");
    request->verb = verb;
    resume(request, json_get(params, "resend"));

    if (mode != MODE_NONE || text_equal(verb->name, "yield")) {
        request->owner = identify(connection, request->args);
        request->command = (struct turn_command){&request->owner->turn, mode};
        json_remove(request->args, "owner");
        /* A burst cannot wait for its own pin. */
        if (mode == MODE_NONE || connection->pin.owner != &request->owner->turn)
            connection_unpin_turn(connection);
    }
    if (mode == MODE_NONE)
        start(request, clock_now());
    else
        admit(request);
    return true;
}

static int64_t keep_waiting(struct request *request, int64_t now)
{
    if (request->gives_up <= now) {
        struct error error;
        report_queue_timeout(request, now, &error);
        request_fail(request, &error);
        return TURN_NEVER;
    }
    if (request->next_notice <= now) {
        request->next_notice = now + NOTICE_INTERVAL_MS;
        connection_notify(request->connection, "waiting", report_wait(request, now), NULL, 0);
    }
    return earlier(request->gives_up, request->next_notice);
}

static int64_t advance(struct request *request, int64_t now)
{
    if (request->state == REQUEST_ABSENT && request->command.state == TURN_OUTSIDE)
        request->state = REQUEST_FINISHED;
    if (request->state == REQUEST_WAITING && turns_may_run(&request->command))
        start(request, now);
    if (request->state == REQUEST_WAITING)
        return keep_waiting(request, now);
    if (request->state == REQUEST_STARTED || request->state == REQUEST_DISPATCHED)
        return dispatch_advance(request, now);
    return TURN_NEVER;
}

int64_t requests_advance(struct broker *broker, int64_t now)
{
    /* One request's end can start an earlier one, so go round until nothing ends. */
    for (;;) {
        int64_t wake = TURN_NEVER;
        bool ended = false;
        for (struct request *request = broker->requests; request; request = request->next) {
            bool was_open = request->state != REQUEST_FINISHED;
            wake = earlier(wake, advance(request, now));
            ended |= was_open && request->state == REQUEST_FINISHED;
        }
        if (!ended)
            return wake;
    }
}

void requests_sweep(struct broker *broker)
{
    for (struct request **link = &broker->requests; *link;) {
        struct request *request = *link;
        if (request->state != REQUEST_FINISHED) {
            link = &request->next;
            continue;
        }
        *link = request->next;
        owner_release(request->owner);
        cJSON_Delete(request->id);
        cJSON_Delete(request->params);
        free(request->last_shown);
        free(request);
    }
}
