#include "service/broker/stuck_calls.h"

#include "common/base/text.h"
#include "service/broker/finish.h"
#include "service/broker/owners.h"

enum {
    READ_CRASH_LIMIT = 3,
    ABANDONED_LIMIT = 64,
    EARLY_TIMEOUT_MS = 100 /* a provider's own timer may run out this much before ours */
};

bool stuck_calls_was_hung(const struct request *request)
{
    return stalling_windows_has_hung(&request->broker->stalling_windows, request->target.window,
                                     request_owner_number(request), request->deadline - request->started);
}

void stuck_calls_note_hung(struct request *request, int64_t now)
{
    request->stuck = true;
    int64_t waited_until = min(now + EARLY_TIMEOUT_MS, request->deadline);
    stalling_windows_add_hung(&request->broker->stalling_windows, &request->target, request_owner_number(request),
                              waited_until - request->started);
}

void stuck_calls_send_cancel(const struct request *request)
{
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "id", request->call_id);
    pool_send(request->worker, rpc_notification("$/cancel", params));
}

static void start_again(struct request *request)
{
    request_leave_worker(request);
    request->state = REQUEST_STARTED;
    connection_notify(request->connection, "restarted", cJSON_CreateObject(), NULL, 0);
}

static void finish_cancelled(struct request *request)
{
    struct error error;
    request_explain_cancel(request, &error);
    finish_with_error(request, &error);
}

void stuck_calls_retire(struct broker *broker, struct pool_worker *worker, const char *cause)
{
    pool_retire(worker, cause);
    for (struct request *request = broker->requests; request; request = request->next) {
        if (request->worker != worker || request->state != REQUEST_DISPATCHED || request_may_act(request))
            continue;
        request_trace(request, "leaves its retiring worker");
        stuck_calls_send_cancel(request);
        if (request->cancelled)
            finish_cancelled(request);
        else
            start_again(request);
    }
}

/* A read changes nothing, so its thread may stay where it is, and the worker goes on serving the others. */
static void abandon_read(struct request *request, const char *cause, int64_t now)
{
    struct pool_worker *worker = request->worker;
    /* Every provider call has a time limit, so a worker that overruns a long one may itself be at fault. */
    bool is_suspect = request->cancelled == CANCEL_DEADLINE && now - request->started >= REQUEST_DEADLINE_MS;
    worker->abandoned++;
    finish_cancelled(request);
    if (is_suspect || worker->abandoned >= ABANDONED_LIMIT)
        stuck_calls_retire(request->broker, worker, cause);
}

void stuck_calls_give_up(struct request *request, int64_t now)
{
    struct pool_worker *worker = request->worker;
    const char *cause = request->cancelled == CANCEL_DEADLINE ? "deadline" : "cancel_ignored";
    request->grace_ends = TURN_NEVER;
    stuck_calls_note_hung(request, now);
    if (request_mutates(request))
        pool_kill(worker, cause);
    else if (request_may_act(request) || worker->dedicated)
        pool_condemn(worker, cause);
    else
        abandon_read(request, cause, now);
}

static void fail_unknown(struct request *request, const char *what_happened)
{
    struct error error;
    error_set(&error, ERR_OUTCOME_UNKNOWN, "'%s' had begun when %s. It may have taken effect, and was not repeated.",
              request->verb->name, what_happened);
    error_hint(&error, "Look at the application before you try again.");
    finish_with_error(request, &error);
}

static void settle_orphan(struct request *request, const char *cause)
{
    struct error error;
    request_trace(request, "lost its worker");
    /* A read may be what crashes its workers. It is not to blame for a kill, or for a crash while it was parked. */
    bool crashed = !cause || text_equal(cause, "crashed") || text_equal(cause, "garbled_output");
    request->crashes += crashed && request->state == REQUEST_DISPATCHED && !request->parked;
    bool repeatable = !(request->verb->traits & VERB_NEVER_REPEATED) && request->crashes < READ_CRASH_LIMIT;
    if (request->parked_reply) {
        finish_request(request, request->parked_reply);
    } else if (request->state == REQUEST_STARTED) {
        request_leave_worker(request);
    } else if (request->committed && request_mutates(request)) {
        fail_unknown(request, request->cancelled ? "the application stopped responding" : "its worker died");
    } else if (request->cancelled) {
        finish_cancelled(request);
    } else if (repeatable) {
        start_again(request);
    } else {
        error_set(&error, ERR_WORKER_UNAVAILABLE, "The worker for '%s' ended (%s).", request->verb->name,
                  cause ? cause : "exited");
        error_hint(&error, "The application was not changed. Try again.");
        finish_with_error(request, &error);
    }
}

void stuck_calls_worker_gone(struct broker *broker, struct pool_worker *worker)
{
    for (struct request *request = broker->requests; request; request = request->next)
        if (request->worker == worker)
            settle_orphan(request, worker->cause);
}
