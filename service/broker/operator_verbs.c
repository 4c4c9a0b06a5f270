/* The `broker` verbs. The client turns their results into tables. */
#include "common/win/clock.h"
#include "service/broker/cancel.h"
#include "service/broker/ledger.h"
#include "service/broker/local_call.h"
#include "service/broker/report.h"
#include "service/broker/trace_lines.h"
#include "service/store/journal.h"

bool handle_broker_start(struct local_call *call)
{
    if (call->broker->stopping)
        return request_explain_stop(&call->error);
    json_set_integer(call->result, "pid", GetCurrentProcessId());
    json_set_text(call->result, "version", WINAPP_UI_VERSION);
    local_say(call, LINE_NOTE, "The broker is running (PID %lu)", GetCurrentProcessId());
    return true;
}

bool handle_broker_stop(struct local_call *call)
{
    cancel_and_stop(call->broker, "operator");
    json_set_integer(call->result, "pid", GetCurrentProcessId());
    json_set_flag(call->result, "stopped", true);
    local_say(call, LINE_NOTE, "Stopped the broker (PID %lu)", GetCurrentProcessId());
    return true;
}

static bool become_watcher(struct local_call *call)
{
    if (call->broker->stopping)
        return request_explain_stop(&call->error);
    call->request->state = REQUEST_WATCHING;
    return true;
}

bool handle_broker_status(struct local_call *call)
{
    if (verb_is_live(call->request->verb, call->args))
        return become_watcher(call);
    json_merge(call->result, report_status(call->broker, clock_now()));
    return true;
}

/* An operator is told that something holds only once a crash cannot undo it. */
static void record(struct local_call *call, const char *event)
{
    struct error error;
    ledger_note(call->broker, event, "operator");
    if (!ledger_commit(call->broker, &error))
        local_say(call, LINE_WARNING, "The store cannot be written, so this will not outlast the broker.");
}

bool handle_broker_pause(struct local_call *call)
{
    struct broker *broker = call->broker;
    int64_t now = clock_now(), span = json_integer(call->args, "for") * 1000;
    turns_pause(&broker->turns, span ? now + span : TURN_NEVER, now);
    record(call, "paused");

    int running = 0;
    for (const struct request *request = broker->requests; request; request = request->next)
        running += request->command.state == TURN_RUNNING && request->command.ticket;
    json_set_flag(call->result, "paused", true);
    json_set_integer(call->result, "stillRunning", running);
    if (span)
        local_say(call, LINE_NOTE, "Paused for %lld s, or until 'winapp-ui broker resume'", (long long)span / 1000);
    else
        local_say(call, LINE_NOTE, "Paused until 'winapp-ui broker resume'");
    if (running)
        local_say(call, LINE_WARNING,
                  "%d commands had already started, and will finish. See 'winapp-ui broker status'.", running);
    return true;
}

bool handle_broker_resume(struct local_call *call)
{
    struct turns *turns = &call->broker->turns;
    bool was_paused = turns->record.paused_until != 0;
    turns_pause(turns, 0, clock_now());
    if (was_paused)
        record(call, "resumed");
    json_set_flag(call->result, "paused", false);
    local_say(call, LINE_NOTE, was_paused ? "Resumed" : "The broker was not paused");
    return true;
}

bool handle_broker_release(struct local_call *call)
{
    struct turns *turns = &call->broker->turns;
    bool released = turns_release(turns, clock_now());
    if (released)
        record(call, "released");
    json_set_flag(call->result, "released", released);
    json_set_flag(call->result, "settling", turns->record.releasing);
    if (turns->record.releasing)
        local_say(call, LINE_NOTE,
                  "The turn ends once its running command has settled. 'broker cancel' can hasten that.");
    else
        local_say(call, LINE_NOTE, released ? "Released the turn" : "Nobody holds the turn");
    return true;
}

bool handle_broker_cancel(struct local_call *call)
{
    long long ticket = json_integer(call->args, "ticket");
    for (struct request *request = call->broker->requests; request; request = request->next) {
        if (request->command.ticket != ticket || request->command.state == TURN_OUTSIDE)
            continue;
        cancel_request(request, CANCEL_BY_OPERATOR);
        bool settling = request->state != REQUEST_FINISHED;
        json_set_integer(call->result, "ticket", ticket);
        json_set_flag(call->result, "settling", settling);
        local_say(call, LINE_NOTE, settling ? "Asked ticket %lld to stop" : "Cancelled ticket %lld", ticket);
        return true;
    }
    error_set(&call->error, ERR_TICKET_NOT_FOUND, "No waiting or running command has ticket %lld.", ticket);
    return error_hint(&call->error, "Run 'winapp-ui broker status' for the current tickets.");
}

bool handle_broker_log(struct local_call *call)
{
    if (json_has(call->args, "last"))
        call->request->last_sequence =
            journal_newest(&call->broker->ledger.database) - json_integer(call->args, "last");
    return become_watcher(call);
}

bool handle_broker_trace(struct local_call *call)
{
    if (!become_watcher(call))
        return false;
    trace_lines_switch(call->broker, true);
    trace("broker " WINAPP_UI_VERSION " is tracing for PID %lu", call->request->client_pid);
    return true;
}

bool handle_broker_stats(struct local_call *call)
{
    json_merge(call->result, journal_statistics(&call->broker->ledger.database));
    return true;
}
