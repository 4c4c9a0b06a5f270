#include "service/broker/dispatch.h"

#include "common/clock.h"
#include "common/protocol/limits.h"
#include "common/protocol/release.h"
#include "common/text.h"
#include "service/broker/owners.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEADLINE_SLACK_MS = 250, /* a worker that can still speak reports a missed deadline itself */
    READ_ATTEMPTS = 3,
    RELEASE_RETRY_MS = 1000
};

static bool mutates(const struct request *request)
{
    return request->verb->traits & VERB_MUTATES;
}

void dispatch_set_deadline(struct request *request)
{
    int64_t timeout = json_integer(request->args, "requestTimeout");
    /* Under a debugger, only a timeout that the caller chose applies. */
    bool endless = (!request->broker->options.watchdogs && (!timeout || timeout == REQUEST_DEADLINE_MS)) ||
                   (request->verb->traits & VERB_RECORDS);
    request->deadline = endless ? TURN_NEVER - DEADLINE_SLACK_MS
                                : request->started + (timeout ? timeout : REQUEST_DEADLINE_MS) +
                                      verb_duration(request->verb, request->args);
}

void dispatch_forget(struct request *request)
{
    struct ledger *ledger = &request->broker->ledger;
    if (request->worker) {
        request->worker->mutations -= request->call_id && mutates(request);
        pool_release(request->worker);
    }
    request->worker = NULL;
    request->call_id = request->grace_ends = 0;
    if (ledger->held_by == request && request->state == REQUEST_FINISHED) {
        ledger->held_by = NULL;
        ledger->release_due = request->verb == &release_verb ? clock_now() + RELEASE_RETRY_MS : 0;
    }
}

int64_t dispatch_release_time(const struct broker *broker)
{
    const struct ledger *ledger = &broker->ledger;
    return ledger->held_input && !ledger->held_by ? ledger->release_due : TURN_NEVER;
}

void dispatch_release_input(struct broker *broker, int64_t now)
{
    struct ledger *ledger = &broker->ledger;
    struct error unused;
    if (dispatch_release_time(broker) > now)
        return;
    cJSON *held = json_parse(ledger->held_input, strlen(ledger->held_input), &unused);
    ledger->held_by = request_internal(broker, &release_verb, held ? held : cJSON_CreateObject());
}

/* Nothing may act while a button is down that nobody is holding on purpose. */
static bool release_comes_first(const struct request *request, int64_t now)
{
    const struct request *holder = request->broker->ledger.held_by;
    return mutates(request) &&
           ((holder && holder->verb == &release_verb) || dispatch_release_time(request->broker) <= now);
}

static bool acquire_worker(struct request *request, struct error *error)
{
    const char *snapshot = json_text(request->args, "snapshot");
    if (snapshot) {
        request->worker = pool_acquire_generation(&request->broker->pool, strtoll(snapshot, NULL, 10));
        if (request->worker) {
            request->target.process = request->worker->target;
            return true;
        }
        error_set(error, ERR_STALE_SNAPSHOT, "That snapshot is unknown, has expired, or is from before a restart.");
        return error_hint(error, "Take a new snapshot.");
    }
    struct pool_need need = {.for_holder = request->command.state != TURN_DETACHED};
    if (!(request->verb->traits & VERB_RECORDS))
        need.target = request->target.process;
    return pool_acquire(request->broker, need, &request->worker, error);
}

static void send_to_worker(struct request *request, int64_t now)
{
    struct broker *broker = request->broker;
    cJSON *params = cJSON_CreateObject();
    json_set_text(params, "verb", request->verb->name);
    json_set_text(params, "mode", verb_mode_name(request->command.mode));
    json_set(params, "args", json_copy(request->args));
    json_set_text(params, "output", json_text(request->params, "output"));
    json_set(params, "target", target_to_json(&request->target));
    json_set_integer(params, "generation", request->worker->generation);
    json_set_integer(params, "elapsedMs", request->attempts ? now - request->started : 0);
    json_set_integer(params, "timeoutMs", earlier(request->deadline - now, INT64_C(1) << 40));
    if (request->owner) {
        char key[17];
        digest_to_hex(request->owner->stored.key, 8, key);
        json_set_text(params, "owner", key);
    }
    if (trouble_has(&broker->troubles, TROUBLE_HUNG, &request->target))
        json_set_flag(params, "wasHung", true);
    if (trouble_has(&broker->troubles, TROUBLE_MODAL_CALL, &request->target))
        json_set_flag(params, "inModalCall", true);

    request->state = REQUEST_DISPATCHED;
    request->attempts++;
    request->call_id = ++broker->last_call_id;
    request->worker->mutations += mutates(request);
    pool_send(request->worker, rpc_request(request->call_id, "verb", params));
}

static int64_t try_to_send(struct request *request, int64_t now)
{
    struct error error;
    if (request->worker && request->worker->state > POOL_READY && request->worker->greeted)
        dispatch_forget(request);
    if (request->deadline <= now) {
        error_set(&error, ERR_WORKER_UNAVAILABLE, "No worker was free for '%s' before its deadline.",
                  request->verb->name);
        error_hint(&error, "Nothing was done. 'winapp-ui broker status' shows what the workers are doing.");
    } else if (request->worker || acquire_worker(request, &error)) {
        if (!request->worker || request->worker->state != POOL_READY || release_comes_first(request, now))
            return request->deadline;
        if (!(request->verb->traits & (VERB_MUTATES | VERB_RECORDS)) || ledger_record_dispatch(request, &error)) {
            send_to_worker(request, now);
            return request->deadline + DEADLINE_SLACK_MS;
        }
    }
    request_fail(request, &error);
    return TURN_NEVER;
}

static void fail_unknown(struct request *request, const char *what_happened)
{
    struct error error;
    error_set(&error, ERR_OUTCOME_UNKNOWN, "'%s' had begun when %s. It may have taken effect, and was not repeated.",
              request->verb->name, what_happened);
    error_hint(&error, "Look at the application before you try again.");
    request_fail(request, &error);
}

static void note_hung(struct request *request)
{
    request->stuck = true;
    if (request->target.window)
        trouble_add(&request->broker->troubles, TROUBLE_HUNG, request->target.process.pid, request->target.window);
}

/* It ignored the cancel for the whole grace, so it is stuck in the application. */
static void give_up_on_worker(struct request *request)
{
    struct pool_worker *worker = request->worker;
    const char *cause = request->cancelled == CANCEL_DEADLINE ? "deadline" : "cancel_ignored";
    struct error error;
    request->grace_ends = TURN_NEVER;
    note_hung(request);
    if (mutates(request) || !worker->mutations) {
        pool_kill(worker, cause);
        return;
    }
    /* A read fails alone: killing the worker now would turn someone's mutation into an unknown. */
    pool_condemn(worker, cause);
    request_explain_cancel(request, &error);
    request_fail(request, &error);
}

int64_t dispatch_advance(struct request *request, int64_t now)
{
    if (request->state == REQUEST_STARTED)
        return try_to_send(request, now);
    if (request->parked_reply)
        return TURN_NEVER;
    if (request->deadline + DEADLINE_SLACK_MS <= now)
        request_cancel(request, CANCEL_DEADLINE);
    if (!request->cancelled)
        return request->deadline + DEADLINE_SLACK_MS;
    if (request->grace_ends <= now)
        give_up_on_worker(request);
    return request->state == REQUEST_FINISHED ? TURN_NEVER : request->grace_ends;
}

void dispatch_cancel(struct request *request)
{
    enum {
        FINALIZE_MS = 8000
    };
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "id", request->call_id);
    pool_send(request->worker, rpc_notification("$/cancel", params));
    int64_t grace = CANCEL_GRACE_MS + (request->verb->traits & VERB_RECORDS ? FINALIZE_MS : 0);
    request->grace_ends = request->broker->options.watchdogs ? clock_now() + grace : TURN_NEVER;
}

void dispatch_answer(struct request *request, cJSON *answer)
{
    if (request->state != REQUEST_DISPATCHED || !cJSON_IsObject(answer)) {
        cJSON_Delete(answer);
        return;
    }
    json_set_integer(answer, "id", request->call_id);
    pool_send(request->worker, rpc_notification("answer", answer));
}

static void record_held_input(struct request *request, const cJSON *question)
{
    const cJSON *held = json_get(question, "held");
    cJSON *answer = cJSON_CreateObject();
    request->broker->ledger.held_by = held ? request : NULL;
    json_set_integer(answer, "question", json_integer(question, "question"));
    json_set_flag(answer, "stored", ledger_record_held_input(request->broker, held));
    dispatch_answer(request, answer);
}

static void take_reply(struct request *request, cJSON *reply)
{
    struct broker *broker = request->broker;
    const cJSON *failure = json_get(reply, "error");
    enum error_code code = failure ? error_from_name(json_text(failure, "code")) : ERR_NONE;
    bool stuck = json_flag(reply, "stuck"), retire = json_flag(reply, "retire");
    const cJSON *dialog = json_get(json_get(reply, "value"), "openedWindow");
    json_remove(reply, "stuck");
    json_remove(reply, "retire");

    if (stuck)
        note_hung(request);
    else if (!failure && !(request->verb->traits & VERB_CAPTURES))
        trouble_clear(&broker->troubles, TROUBLE_HUNG, request->target.window);
    if (retire && dialog)
        trouble_add(&broker->troubles, TROUBLE_MODAL_CALL, request->target.process.pid, json_handle(dialog, "hwnd"));
    if (request->verb == &release_verb && !failure)
        ledger_record_held_input(broker, NULL);
    if (!failure && text_equal(request->verb->name, "snapshot"))
        request->worker->snapshots_expire = clock_now() + SNAPSHOT_LIFETIME_MS;

    if (code == ERR_CANCELLED || (code == ERR_NEEDS_EXCLUSIVE && request->cancelled)) {
        struct error error;
        request_explain_cancel(request, &error);
        json_set(reply, "error", error_to_json(&error));
    } else if (code == ERR_NEEDS_EXCLUSIVE && request->command.mode == MODE_OBSERVE) {
        cJSON_Delete(reply);
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
        request_escalate(request);
        return;
    }

    if ((stuck || retire) && mutates(request)) {
        /* The turn moves on only once nothing of this command can still act. */
        request->parked_reply = reply;
        request->worker->mutations--;
        request->call_id = 0;
        pool_condemn(request->worker, stuck ? "deadline" : "modal_call");
        return;
    }
    if (stuck || retire)
        pool_condemn(request->worker, "deadline");
    request_finish(request, reply);
}

void dispatch_receive(struct pool_worker *worker, const struct frame *frame)
{
    const char *method = json_text(frame->message, "method");
    cJSON *params = json_get(frame->message, "params");
    int64_t id = json_integer(method ? params : frame->message, "id");
    struct request *request = worker->broker->requests;
    while (request && !(id && request->worker == worker && request->call_id == id))
        request = request->next;
    if (!request)
        return;

    json_remove(params, "id");
    if (!method && json_has(frame->message, "result")) {
        take_reply(request, json_take(frame->message, "result"));
    } else if (!method) {
        struct error error;
        error_set(&error, ERR_WORKER_UNAVAILABLE, "The worker turned the command away: %s.",
                  json_text_or(json_get(frame->message, "error"), "message", "no reason"));
        request_fail(request, &error);
    } else if (text_equal(method, "committed")) {
        request->committed = true;
    } else if (text_equal(json_text(params, "topic"), "hold")) {
        record_held_input(request, params);
    } else {
        connection_notify(request->connection, method, json_take(frame->message, "params"), frame->payload,
                          frame->payload_size);
    }
}

static void settle_orphan(struct request *request, const char *cause)
{
    struct error error;
    bool repeatable = !(request->verb->traits & (VERB_MUTATES | VERB_RECORDS)) && request->attempts < READ_ATTEMPTS;
    if (request->parked_reply) {
        request_finish(request, request->parked_reply);
    } else if (request->state == REQUEST_STARTED) {
        dispatch_forget(request);
    } else if (request->committed && mutates(request)) {
        fail_unknown(request, request->cancelled ? "the application stopped responding" : "its worker died");
    } else if (request->cancelled) {
        request_explain_cancel(request, &error);
        request_fail(request, &error);
    } else if (repeatable) {
        dispatch_forget(request);
        request->state = REQUEST_STARTED;
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
    } else {
        error_set(&error, ERR_WORKER_UNAVAILABLE, "The worker for '%s' ended (%s).", request->verb->name,
                  cause ? cause : "exited");
        error_hint(&error, "The application was not changed. Try again.");
        request_fail(request, &error);
    }
}

void dispatch_worker_gone(struct pool_worker *worker)
{
    for (struct request *request = worker->broker->requests; request; request = request->next)
        if (request->worker == worker)
            settle_orphan(request, worker->cause);
}
