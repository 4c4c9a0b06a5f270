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
#include "service/broker/stuck_calls.h"
#include "service/desktop/fence.h"

#include <stdlib.h>

enum {
    BUSY_OWNER_COMMANDS = 4,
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
    if (fence_admits_process(request->options->fence, request->target.process.pid))
        return true;
    return fence_refuse(request->options->fence, "That snapshot's window", error);
}

static enum pool_rank rank_of(const struct request *request)
{
    if (request->verb->traits & VERB_RELEASES_INPUT)
        return POOL_FOR_RELEASE;
    if (request->command.ticket)
        return POOL_FOR_HOLDER;
    int at_work = 0;
    for (const struct request *other = request->broker->requests; other; other = other->next)
        at_work += other->worker && other->owner == request->owner;
    return at_work < BUSY_OWNER_COMMANDS ? POOL_FOR_ANYONE : POOL_FOR_BUSY_OWNER;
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
    json_set(params, "onlyApps", json_copy(request->options->fence));
    json_set(params, "target", target_to_json(&request->target));
    json_set_integer(params, "generation", request->worker->generation);
    json_set_integer(params, "elapsedMs", request->attempts || request->has_sought ? now - request->started : 0);
    json_set_integer(params, "timeoutMs", clock_earlier(request->deadline - now, INT64_C(1) << 40));
    if (request->owner) {
        char key[17];
        digest_to_hex(request->owner->stored.key, 8, key);
        json_set_text(params, "owner", key);
    }
    if (request->attempts)
        json_set_flag(params, "resumed", true);
    if (request->command.needs_foreground)
        json_set_flag(params, "needsForeground", true);
    if (stuck_calls_was_hung(request))
        json_set_flag(params, "wasHung", true);
    if (stalling_windows_has_modal_call(&broker->stalling_windows, request->target.process.pid))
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
    if (request->worker && (request->worker->state > POOL_READY || request->worker->retirement) &&
        request->worker->greeted)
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

void dispatch_cancel(struct request *request, int64_t now)
{
    stuck_calls_send_cancel(request);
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
        stuck_calls_give_up(request, now);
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

static void hand_out_view(struct request *request, const cJSON *question)
{
    const struct kept_view *view =
        kept_views_find(&request->broker->kept_views, request->owner->stored.key, json_text(question, "key"));
    cJSON *answer = cJSON_CreateObject();
    json_set_integer(answer, "id", request->call_id);
    json_set_integer(answer, "question", json_integer(question, "question"));
    pool_send_bytes(request->worker, rpc_notification("answer", answer), view ? view->bytes : NULL,
                    view ? view->size : 0);
}

static void take_view(struct request *request, const cJSON *params, const struct frame *frame)
{
    kept_view_free(request->view);
    request->view =
        kept_view_new(request->owner->stored.key, json_text(params, "key"), frame->payload, frame->payload_size);
    request->view->target_pid = request->target.process.pid;
}

static bool take_flag(cJSON *reply, const char *name)
{
    bool flag = json_flag(reply, name);
    json_remove(reply, name);
    return flag;
}

/* Notes what the reply tells of the window and the worker. Returns why the worker must first die, or NULL. */
static const char *learn_from_reply(struct request *request, cJSON *reply)
{
    struct broker *broker = request->broker;
    struct pool_worker *worker = request->worker;
    const cJSON *failure = json_get(reply, "error");
    const cJSON *dialog = failure ? json_get(failure, "blockedBy") : json_get(json_get(reply, "value"), "openedWindow");
    bool stuck = take_flag(reply, "stuck"), behind_dialog = take_flag(reply, "retire");
    if (json_has(reply, "snapshotsExpire"))
        worker->snapshots_expire = json_integer(reply, "snapshotsExpire");
    json_remove(reply, "snapshotsExpire");

    if (stuck)
        stuck_calls_note_hung(request, clock_now());
    else if (!failure && !(request->verb->traits & VERB_CAPTURES))
        stalling_windows_clear_hung(&broker->stalling_windows, request->target.window);
    if (!failure && (request->verb->traits & VERB_RELEASES_INPUT))
        ledger_record_held_input(broker, NULL);
    if (behind_dialog && dialog)
        stalling_windows_add_modal_call(&broker->stalling_windows, request->target.process.pid,
                                        json_handle(dialog, "hwnd"));

    if (stuck && request->committed && request_mutates(request))
        return "deadline";
    if (behind_dialog && !worker->snapshots_expire && request_mutates(request))
        return "modal_call";
    if (behind_dialog)
        stuck_calls_retire(broker, worker, "modal_call");
    return NULL;
}

/* True if the request goes back to wait, for the desktop or for its application. */
static bool start_over(struct request *request, enum error_code code)
{
    bool escalates = code == ERR_NEEDS_EXCLUSIVE && request->command.mode == MODE_OBSERVE;
    bool gives_way = code == ERR_USER_ACTIVE && !request->committed && request->command.ticket;
    if (escalates || (gives_way && !request->broker->stopping)) {
        connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
        if (escalates)
            queue_escalate(request);
        else
            queue_give_way(request);
        return true;
    }
    /* A splash screen or a launcher has gone, and what follows it may be another process. */
    if (!target_may_yet_come(request, code))
        return false;
    return target_seek_later(request, clock_now());
}

static void take_reply(struct request *request, cJSON *reply)
{
    const cJSON *failure = json_get(reply, "error");
    enum error_code code = failure ? error_from_name(json_text(failure, "code")) : ERR_NONE;
    bool would_wait = code == ERR_NEEDS_EXCLUSIVE || (code == ERR_USER_ACTIVE && !request->committed);
    const char *cause_of_kill = learn_from_reply(request, reply);
    if (code == ERR_CANCELLED || (would_wait && request->cancelled)) {
        struct error error;
        request_explain_cancel(request, &error);
        json_set(reply, "error", error_to_json(&error));
        code = error.code;
    }

    if (cause_of_kill) {
        /* The turn moves on only once nothing of this command can still act. */
        request->parked_reply = reply;
        request_trace(request, "answered, and waits for its worker to be gone");
        request->worker->mutations--;
        request->call_id = 0;
        pool_condemn(request->worker, cause_of_kill);
    } else if (start_over(request, code)) {
        cJSON_Delete(reply);
    } else {
        finish_request(request, reply);
    }
}

void dispatch_receive(struct broker *broker, struct pool_worker *worker, const struct frame *frame)
{
    const char *method = json_text(frame->message, "method");
    cJSON *params = json_get(frame->message, "params");
    int64_t id = json_integer(method ? params : frame->message, "id");
    struct request *request = broker->requests;
    while (request && !(id && request->worker == worker && request->call_id == id))
        request = request->next;
    if (!request) {
        if (!method && worker->abandoned)
            worker->abandoned--;
        return;
    }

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
    } else if (text_equal(method, "parked")) {
        request->parked = true;
    } else if (text_equal(method, "baseline")) {
        take_view(request, params, frame);
    } else if (text_equal(json_text(params, "topic"), "baseline")) {
        hand_out_view(request, params);
    } else if (text_equal(json_text(params, "topic"), "hold")) {
        record_held_input(request, params);
    } else {
        connection_notify(request->connection, method, json_take(frame->message, "params"), frame->payload,
                          frame->payload_size);
    }
}
