#include "service/broker/request.h"

#include "common/base/memory.h"
#include "common/declare/arguments.h"
#include "common/protocol/limits.h"
#include "common/protocol/outcome.h"
#include "common/win/clock.h"
#include "service/broker/owners.h"

#include <stdlib.h>
#include <string.h>

struct request *request_new(struct broker *broker, enum request_state state)
{
    struct request **link = &broker->requests;
    while (*link)
        link = &(*link)->next;
    *link = memory_new(1, sizeof **link);
    **link = (struct request){.broker = broker, .state = state, .arrived = clock_now(), .gives_up = TURN_NEVER};
    broker->last_request_number++;
    (*link)->number = broker->last_request_number;
    return *link;
}

void request_trace_write(struct request *request, const char *format, ...)
{
    double now = trace_clock();
    if (request->traced_since == 0)
        request->traced_since = now;
    struct buffer step = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&step, format, arguments);
    va_end(arguments);
    trace("request %lld %s, %.1f ms: %s", (long long)request->number,
          request->verb ? request->verb->name : "(kept place)", now - request->traced_since, step.data);
    buffer_free(&step);
}

void request_keep_place(struct broker *broker, const struct stored_ticket *ticket)
{
    struct owner *owner = owner_numbered(broker, ticket->owner);
    if (!owner)
        return;
    struct request *request = request_new(broker, REQUEST_ABSENT);
    request->owner = owner;
    request->command = (struct turn_command){.owner = &owner->turn, .mode = ticket->mode, .ticket = ticket->ticket};
    memcpy(request->key, ticket->request, DIGEST_SIZE);
    turns_restore(&broker->turns, &request->command, ticket->holders);
}

struct request *request_internal(struct broker *broker, const struct verb *verb, cJSON *args)
{
    struct request *request = request_new(broker, REQUEST_STARTED);
    request->verb = verb;
    request->params = cJSON_CreateObject();
    request->args = json_set(request->params, "args", args);
    request->options = arguments_decode(verb, args, &request->arena);
    request->started = request->arrived;
    request_set_deadline(request);
    return request;
}

int64_t request_owner_number(const struct request *request)
{
    return request->owner ? request->owner->stored.number : 0;
}

bool request_mutates(const struct request *request)
{
    return request->verb->traits & VERB_MUTATES;
}

bool request_may_act(const struct request *request)
{
    bool may_scroll = request->verb->target == TARGET_TABLE || request->options->row;
    if (request->command.mode == MODE_SHARED && !may_scroll && !(request->verb->traits & VERB_CAPTURES))
        return request->verb->mode != MODE_OBSERVE;
    return request->command.mode != MODE_OBSERVE || request_mutates(request);
}

void request_count_person_time(struct request *request, int64_t now)
{
    if (request->person_since)
        request->person_ms += now - request->person_since;
    request->person_since = turns_waits_for_person(&request->broker->turns, &request->command) ? now : 0;
}

void request_set_deadline(struct request *request)
{
    int64_t timeout = request->options->request_timeout;
    /* Under a debugger, only a timeout that the caller chose applies. */
    bool endless = (!request->broker->options.watchdogs && (!timeout || timeout == REQUEST_DEADLINE_MS)) ||
                   (request->verb->traits & VERB_RECORDS);
    request->deadline = endless ? TURN_NEVER - DEADLINE_SLACK_MS
                                : request->started + (timeout ? timeout : REQUEST_DEADLINE_MS) +
                                      verb_duration(request->verb, request->args);
}

void request_leave_worker(struct request *request)
{
    if (request->worker) {
        if (request->call_id && request_mutates(request))
            request->worker->mutations--;
        pool_release(request->worker, clock_now());
    }
    request->worker = NULL;
    request->call_id = request->grace_ends = 0;
    request->parked = false;
    kept_view_free(request->view);
    request->view = NULL;
}

bool request_explain_stop(struct error *error)
{
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker was stopped, and the command did not run.");
    return error_hint(error, "Run it again to start a new broker.");
}

const char *request_cancel_cause(const struct request *request)
{
    static const char *const causes[] = {[CANCEL_BY_CLIENT] = "client_cancelled",
                                         [CANCEL_CLIENT_GONE] = "client_gone",
                                         [CANCEL_BY_OPERATOR] = "operator",
                                         [CANCEL_BY_STOP] = "broker_stopped",
                                         [CANCEL_DEADLINE] = "deadline"};
    return causes[request->cancelled];
}

void request_explain_cancel(const struct request *request, struct error *error)
{
    if (request->cancelled == CANCEL_BY_STOP)
        request_explain_stop(error);
    else if (request->cancelled == CANCEL_DEADLINE)
        outcome_fail_not_responding(error);
    else
        error_set(error, ERR_CANCELLED, "'%s' was cancelled%s%s. Nothing was changed.", request->verb->name,
                  request->cancelled == CANCEL_BY_OPERATOR ? " by an operator" : "",
                  request->state == REQUEST_WAITING ? " while it waited for the desktop" : "");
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
        arena_free(&request->arena);
        cJSON_Delete(request->params);
        free(request->last_shown);
        free(request);
    }
}
