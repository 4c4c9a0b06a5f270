#include "service/broker/dispatch.h"

#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/broker/clipboard_marks.h"
#include "service/broker/finish.h"
#include "service/broker/held_input.h"
#include "service/broker/ledger.h"
#include "service/broker/owners.h"
#include "service/broker/queue.h"
#include "service/broker/request_target.h"

#include <stdlib.h>

enum {
    READ_ATTEMPTS = 3,
    FINALIZE_MS = 8000 /* a cancelled recording has its file to complete */
};

static bool acquire_pinned_worker(struct request *request, const char *pin, struct error *error)
{
    request->worker = pool_acquire_generation(&request->broker->pool, strtoll(pin, NULL, 10));
    if (!request->worker) {
        error_set(error, ERR_STALE_SNAPSHOT, "That snapshot is unknown, has expired, or is from before a restart.");
        return error_hint(error, "Take a new snapshot.");
    }
    request->target.process = request->worker->target;
    return true;
}

static enum pool_rank rank_of(const struct request *request)
{
    if (request->verb->traits & VERB_RELEASES_INPUT)
        return POOL_FOR_RELEASE;
    return request->command.state == TURN_DETACHED ? POOL_FOR_ANYONE : POOL_FOR_HOLDER;
}

/* True without a worker means that it must wait for one. */
static bool acquire_worker(struct request *request, int64_t now, struct error *error)
{
    if (request->worker)
        return true;
    const char *pin = cJSON_GetStringValue(verb_given(request->verb, request->args, OPTION_PINS_WORKER));
    if (pin)
        return acquire_pinned_worker(request, pin, error);
    struct pool_need need = {.rank = rank_of(request)};
    if (!(request->verb->traits & VERB_RECORDS))
        need.target = request->target.process;
    return pool_acquire(&request->broker->pool, need, now, &request->worker, error);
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
    json_set_integer(params, "elapsedMs", request->attempts || request->has_sought ? now - request->started : 0);
    json_set_integer(params, "timeoutMs", clock_earlier(request->deadline - now, INT64_C(1) << 40));
    if (request->owner) {
        char key[17];
        digest_to_hex(request->owner->stored.key, 8, key);
        json_set_text(params, "owner", key);
    }
    if (request->command.needs_foreground)
        json_set_flag(params, "needsForeground", true);
    if (stalling_windows_has(&broker->stalling_windows, STALL_HUNG, &request->target))
        json_set_flag(params, "wasHung", true);
    if (stalling_windows_has(&broker->stalling_windows, STALL_MODAL_CALL, &request->target))
        json_set_flag(params, "inModalCall", true);
    if (clipboard_marks_begin(request))
        json_set_flag(params, "clipboardChanged", true);

    request->state = REQUEST_DISPATCHED;
    request->attempts++;
    request->call_id = ++broker->last_call_id;
    request->worker->mutations += request_mutates(request);
    request_trace(request, "given to worker %lld, for PID %lu, HWND %lu", (long long)request->worker->generation,
                  request->target.process.pid, HandleToULong(request->target.window));
    pool_send(request->worker, rpc_request(request->call_id, "verb", params));
}

static bool send_if_ready(struct request *request, int64_t now, struct error *error)
{
    /* One that failed to start is kept until it is buried, so that the pool counts the failure first. */
    if (request->worker && request->worker->state > POOL_READY && request->worker->greeted)
        request_leave_worker(request);
    if (request->deadline <= now) {
        error_set(error, ERR_WORKER_UNAVAILABLE, "No worker was free for '%s' before its deadline.",
                  request->verb->name);
        return error_hint(error, "Nothing was done. 'winapp-ui broker status' shows what the workers are doing.");
    }
    if (!acquire_worker(request, now, error))
        return false;
    if (!request->worker || request->worker->state != POOL_READY)
        return true;
    if (request_mutates(request) && held_input_is_stray(request->broker, now))
        return true;
    if ((request->verb->traits & VERB_NEVER_REPEATED) && !request->recorded) {
        if (!ledger_record_dispatch(request, error))
            return false;
        request_trace(request, "stored as dispatched");
    }
    send_to_worker(request, now);
    return true;
}

static void fail_unknown(struct request *request, const char *what_happened)
{
    struct error error;
    error_set(&error, ERR_OUTCOME_UNKNOWN, "'%s' had begun when %s. It may have taken effect, and was not repeated.",
              request->verb->name, what_happened);
    error_hint(&error, "Look at the application before you try again.");
    finish_with_error(request, &error);
}

static void note_hung(struct request *request)
{
    request->stuck = true;
    if (request->target.window)
        stalling_windows_add(&request->broker->stalling_windows, STALL_HUNG, request->target.process.pid,
                             request->target.window);
}

/* It ignored the cancel for the whole grace, so it is stuck in the application. */
static void give_up_on_worker(struct request *request)
{
    struct pool_worker *worker = request->worker;
    const char *cause = request->cancelled == CANCEL_DEADLINE ? "deadline" : "cancel_ignored";
    struct error error;
    request->grace_ends = TURN_NEVER;
    note_hung(request);
    if (request_mutates(request) || !worker->mutations) {
        pool_kill(worker, cause);
        return;
    }
    /* A read fails alone: killing the worker now would turn someone's mutation into an unknown. */
    pool_condemn(worker, cause);
    request_explain_cancel(request, &error);
    finish_with_error(request, &error);
}

void dispatch_cancel(struct request *request, int64_t now)
{
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "id", request->call_id);
    pool_send(request->worker, rpc_notification("$/cancel", params));
    int64_t grace = CANCEL_GRACE_MS + (request->verb->traits & VERB_RECORDS ? FINALIZE_MS : 0);
    request->grace_ends = request->broker->options.watchdogs ? now + grace : TURN_NEVER;
}

static int64_t enforce_deadlines(struct request *request, int64_t now)
{
    if (request->parked_reply)
        return TURN_NEVER;
    if (!request->cancelled) {
        if (now < request->deadline + DEADLINE_SLACK_MS)
            return request->deadline + DEADLINE_SLACK_MS;
        request->cancelled = CANCEL_DEADLINE;
        request_trace(request, "missed its deadline");
        dispatch_cancel(request, now);
    }
    if (request->grace_ends <= now)
        give_up_on_worker(request);
    return request->state == REQUEST_FINISHED ? TURN_NEVER : request->grace_ends;
}

int64_t dispatch_advance(struct request *request, int64_t now)
{
    struct error error;
    if (request->state == REQUEST_DISPATCHED)
        return enforce_deadlines(request, now);
    if (!send_if_ready(request, now, &error)) {
        finish_with_error(request, &error);
        return TURN_NEVER;
    }
    return request->deadline + (request->state == REQUEST_DISPATCHED ? DEADLINE_SLACK_MS : 0);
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
    bool stored = held_input_record(request, json_get(question, "held"));
    cJSON *answer = cJSON_CreateObject();
    json_set_integer(answer, "question", json_integer(question, "question"));
    json_set_flag(answer, "stored", stored);
    dispatch_answer(request, answer);
}

static void take_reply(struct request *request, cJSON *reply)
{
    struct broker *broker = request->broker;
    const cJSON *failure = json_get(reply, "error");
    enum error_code code = failure ? error_from_name(json_text(failure, "code")) : ERR_NONE;
    bool stuck = json_flag(reply, "stuck"), retire = json_flag(reply, "retire");
    const cJSON *dialog = failure ? json_get(failure, "blockedBy") : json_get(json_get(reply, "value"), "openedWindow");
    json_remove(reply, "stuck");
    json_remove(reply, "retire");

    if (stuck)
        note_hung(request);
    else if (!failure && !(request->verb->traits & VERB_CAPTURES))
        stalling_windows_clear(&broker->stalling_windows, STALL_HUNG, request->target.window);
    if (retire && dialog)
        stalling_windows_add(&broker->stalling_windows, STALL_MODAL_CALL, request->target.process.pid,
                             json_handle(dialog, "hwnd"));
    if (!failure && (request->verb->traits & VERB_RELEASES_INPUT))
        ledger_record_held_input(broker, NULL);
    if (!failure && (request->verb->traits & VERB_LEAVES_SNAPSHOT))
        request->worker->snapshots_expire = clock_now() + SNAPSHOT_LIFETIME_MS;

    bool gives_way = code == ERR_USER_ACTIVE && !request->committed && request->command.ticket;
    if (code == ERR_CANCELLED || ((code == ERR_NEEDS_EXCLUSIVE || gives_way) && request->cancelled)) {
        struct error error;
        request_explain_cancel(request, &error);
        json_set(reply, "error", error_to_json(&error));
    } else if (code == ERR_NEEDS_EXCLUSIVE && request->command.mode == MODE_OBSERVE) {
        cJSON_Delete(reply);
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
        queue_escalate(request);
        return;
    } else if (gives_way && !broker->stopping) {
        cJSON_Delete(reply);
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
        queue_give_way(request);
        return;
    }

    if ((stuck || retire) && request_mutates(request)) {
        /* The turn moves on only once nothing of this command can still act. */
        request->parked_reply = reply;
        request_trace(request, "answered, and waits for its worker to be gone");
        request->worker->mutations--;
        request->call_id = 0;
        pool_condemn(request->worker, stuck ? "deadline" : "modal_call");
        return;
    }
    if (stuck || retire)
        pool_condemn(request->worker, "deadline");
    /* A splash screen or a launcher has gone, and what follows it may be another process. */
    if (target_may_yet_come(request, code)) {
        if (target_seek_later(request, clock_now())) {
            cJSON_Delete(reply);
            return;
        }
    }
    finish_request(request, reply);
}

void dispatch_receive(struct broker *broker, struct pool_worker *worker, const struct frame *frame)
{
    const char *method = json_text(frame->message, "method");
    cJSON *params = json_get(frame->message, "params");
    int64_t id = json_integer(method ? params : frame->message, "id");
    struct request *request = broker->requests;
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
        finish_with_error(request, &error);
    } else if (text_equal(method, "committed")) {
        request->committed = true;
        request_trace(request, "committed");
    } else if (text_equal(method, "stepAside")) {
        /* A batch was promised an unbroken turn. */
        if (!json_flag(request->params, "burst"))
            turns_step_aside(&broker->turns, &request->command, clock_now());
    } else if (text_equal(method, "progress")) {
        request->deadline = max(request->deadline, clock_now() + json_integer(params, "timeoutMs"));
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
    request_trace(request, "lost its worker");
    bool repeatable = !(request->verb->traits & VERB_NEVER_REPEATED) && request->attempts < READ_ATTEMPTS;
    if (request->parked_reply) {
        finish_request(request, request->parked_reply);
    } else if (request->state == REQUEST_STARTED) {
        request_leave_worker(request);
    } else if (request->committed && request_mutates(request)) {
        fail_unknown(request, request->cancelled ? "the application stopped responding" : "its worker died");
    } else if (request->cancelled) {
        request_explain_cancel(request, &error);
        finish_with_error(request, &error);
    } else if (repeatable) {
        request_leave_worker(request);
        request->state = REQUEST_STARTED;
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
    } else {
        error_set(&error, ERR_WORKER_UNAVAILABLE, "The worker for '%s' ended (%s).", request->verb->name,
                  cause ? cause : "exited");
        error_hint(&error, "The application was not changed. Try again.");
        finish_with_error(request, &error);
    }
}

void dispatch_worker_gone(struct broker *broker, struct pool_worker *worker)
{
    for (struct request *request = broker->requests; request; request = request->next)
        if (request->worker == worker)
            settle_orphan(request, worker->cause);
}
