/* The `broker` verbs. */
#include "common/win/clock.h"
#include "service/broker/cancel.h"
#include "service/broker/ledger.h"
#include "service/broker/local_call.h"
#include "service/broker/person_watch.h"
#include "service/broker/report.h"
#include "service/broker/trace_lines.h"
#include "service/store/journal.h"

bool handle_broker_start(struct local_call *call, const struct broker_start_args *args,
                         struct broker_start_result *result)
{
    (void)args;
    if (call->broker->stopping)
        return request_explain_stop(&call->error);
    *result = (struct broker_start_result){GetCurrentProcessId(), WINAPP_UI_VERSION};
    return true;
}

void show_broker_start(const struct broker_start_args *args, const struct broker_start_result *result,
                       struct lines *out)
{
    (void)args;
    lines_note(out, "The broker is running (PID %lld)", result->pid);
}

bool handle_broker_stop(struct local_call *call, const struct broker_stop_args *args, struct broker_stop_result *result)
{
    (void)args;
    cancel_and_stop(call->broker, "operator");
    *result = (struct broker_stop_result){GetCurrentProcessId(), .stopped = true};
    return true;
}

void show_broker_stop(const struct broker_stop_args *args, const struct broker_stop_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "Stopped the broker (PID %lld)", result->pid);
}

static bool become_watcher(struct local_call *call)
{
    if (call->broker->stopping)
        return request_explain_stop(&call->error);
    call->request->state = REQUEST_WATCHING;
    return true;
}

bool handle_broker_status(struct local_call *call, const struct broker_status_args *args,
                          struct broker_status_result *result)
{
    if (args->watch)
        return become_watcher(call);
    person_watch_look(call->broker, clock_now());
    *result = report_status(call->arena, call->broker, clock_now());
    return true;
}

SHOWN_BY_CLIENT(broker_status)

/* An operator is told that something holds only once a crash cannot undo it. */
static void record(struct local_call *call, const char *event)
{
    struct error error;
    ledger_note(call->broker, event, "operator");
    if (!ledger_commit(call->broker, &error))
        texts_add(call->arena, &call->remarks.warnings,
                  "The store cannot be written, so this will not outlast the broker.");
}

bool handle_broker_pause(struct local_call *call, const struct broker_pause_args *args,
                         struct broker_pause_result *result)
{
    int64_t now = clock_now();
    turns_pause(&call->broker->turns, args->seconds ? now + args->seconds * INT64_C(1000) : TURN_NEVER, now);
    record(call, "paused");
    result->paused = true;
    for (const struct request *request = call->broker->requests; request; request = request->next)
        result->still_running += request->command.state == TURN_RUNNING && request->command.ticket;
    if (result->still_running)
        texts_add(call->arena, &call->remarks.warnings,
                  arena_format(call->arena,
                               "%d commands had already started, and will finish. See 'winapp-ui broker status'.",
                               result->still_running));
    return true;
}

void show_broker_pause(const struct broker_pause_args *args, const struct broker_pause_result *result,
                       struct lines *out)
{
    (void)result;
    if (args->seconds)
        lines_note(out, "Paused for %d s, or until 'winapp-ui broker resume'", args->seconds);
    else
        lines_note(out, "Paused until 'winapp-ui broker resume'");
}

bool handle_broker_resume(struct local_call *call, const struct broker_resume_args *args,
                          struct broker_resume_result *result)
{
    (void)args;
    struct turns *turns = &call->broker->turns;
    result->was_paused = turns->record.paused_until != 0;
    turns_pause(turns, 0, clock_now());
    if (result->was_paused)
        record(call, "resumed");
    return true;
}

void show_broker_resume(const struct broker_resume_args *args, const struct broker_resume_result *result,
                        struct lines *out)
{
    (void)args;
    lines_note(out, "%s", result->was_paused ? "Resumed" : "The broker was not paused");
}

bool handle_broker_release(struct local_call *call, const struct broker_release_args *args,
                           struct broker_release_result *result)
{
    (void)args;
    struct turns *turns = &call->broker->turns;
    result->released = turns_release(turns, clock_now());
    if (result->released)
        record(call, "released");
    result->settling = turns->record.releasing;
    return true;
}

void show_broker_release(const struct broker_release_args *args, const struct broker_release_result *result,
                         struct lines *out)
{
    (void)args;
    if (result->settling)
        lines_note(out, "The turn ends once its running command has settled. 'broker cancel' can hasten that.");
    else
        lines_note(out, "%s", result->released ? "Released the turn" : "Nobody holds the turn");
}

bool handle_broker_cancel(struct local_call *call, const struct broker_cancel_args *args,
                          struct broker_cancel_result *result)
{
    for (struct request *request = call->broker->requests; request; request = request->next) {
        if (request->command.ticket != args->ticket || request->command.state == TURN_OUTSIDE)
            continue;
        cancel_request(request, CANCEL_BY_OPERATOR);
        *result = (struct broker_cancel_result){args->ticket, .settling = request->state != REQUEST_FINISHED};
        return true;
    }
    error_set(&call->error, ERR_TICKET_NOT_FOUND, "No waiting or running command has ticket %lld.", args->ticket);
    return error_hint(&call->error, "Run 'winapp-ui broker status' for the current tickets.");
}

void show_broker_cancel(const struct broker_cancel_args *args, const struct broker_cancel_result *result,
                        struct lines *out)
{
    (void)args;
    if (result->settling)
        lines_note(out, "Asked ticket %lld to stop", result->ticket);
    else
        lines_note(out, "Cancelled ticket %lld", result->ticket);
}

/* The entries go out as events, and the client gathers them into the result. */
bool handle_broker_log(struct local_call *call, const struct broker_log_args *args, struct broker_log_result *result)
{
    (void)result;
    if (args->given.last)
        call->request->last_sequence = journal_newest(&call->broker->ledger.database) - args->last;
    return become_watcher(call);
}

SHOWN_BY_CLIENT(broker_log)

bool handle_broker_trace(struct local_call *call, const struct broker_trace_args *args,
                         struct broker_trace_result *result)
{
    (void)args, (void)result;
    if (!become_watcher(call))
        return false;
    trace_lines_switch(call->broker, true);
    trace("broker " WINAPP_UI_VERSION " is tracing for PID %lu", call->request->client_pid);
    return true;
}

SHOWN_BY_CLIENT(broker_trace)

bool handle_broker_stats(struct local_call *call, const struct broker_stats_args *args,
                         struct broker_stats_result *result)
{
    (void)args;
    *result = journal_statistics(&call->broker->ledger.database, call->arena);
    return true;
}

SHOWN_BY_CLIENT(broker_stats)
