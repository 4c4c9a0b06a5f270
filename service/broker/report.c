#include "service/broker/report.h"

#include "common/base/text.h"
#include "common/win/token.h"
#include "service/broker/owners.h"
#include "service/store/journal.h"

static void set_span(cJSON *json, const char *name, int64_t now, int64_t span)
{
    if (now)
        json_set_integer(json, name, span > 0 ? span : 0);
}

static cJSON *describe_holder(const struct broker *broker, int64_t now)
{
    const struct turns *turns = &broker->turns;
    const struct owner *holder = owner_of(turns->holder);
    if (!holder)
        return NULL;
    cJSON *json = owner_describe(holder, holder->last_pid, holder->last_verb);
    int64_t idle_deadline = turns_idle_deadline(turns);
    const char *idle = turns->record.held_until > turns->record.deadline ? "holding" : "grace";
    const char *busy = turns->record.releasing ? "releasing" : "running";
    json_set_text(json, "state", idle_deadline == TURN_NEVER ? busy : idle);
    json_set_integer(json, "turn", turns->record.number);
    set_span(json, "heldMs", now, now - turns->record.started);
    if (idle_deadline != TURN_NEVER)
        set_span(json, "leftMs", now, idle_deadline - now);
    return json;
}

static const char *reason_for_waiting(const struct request *request)
{
    if (request->broker->turns.record.paused_until)
        return "paused";
    return request->command.state == TURN_HELD ? "own_command" : "other_owner";
}

cJSON *report_wait(const struct request *request, int64_t now)
{
    const struct turns *turns = &request->broker->turns;
    cJSON *json = cJSON_CreateObject();
    json_set_integer(json, "ticket", request->command.ticket);
    json_set_integer(json, "waitedMs", now - request->arrived);
    json_set_text(json, "reason", reason_for_waiting(request));
    json_set_integer(json, "ahead", turns_ahead(turns, &request->command));
    json_set_integer(json, "queueDepth", turns_queue_depth(turns, NULL));
    json_set(json, "holder", describe_holder(request->broker, now));
    if (request->targeted)
        json_set(json, "target", target_to_json(&request->target));
    return json;
}

void report_queue_timeout(const struct request *request, int64_t now, struct error *error)
{
    const struct turns *turns = &request->broker->turns;
    const struct owner *holder = owner_of(turns->holder);
    long long waited = now - request->arrived;
    if (holder && !turns->record.paused_until)
        error_set(error, ERR_QUEUE_TIMEOUT,
                  "Gave up after %lld ms, and the command never ran: owner %lld (%s, PID %lu, last verb %s) has held "
                  "the desktop for %lld ms.",
                  waited, (long long)holder->stored.number, owner_kind_name(holder), holder->last_pid,
                  holder->last_verb ? holder->last_verb : "unknown", (long long)(now - turns->record.started));
    else
        error_set(error, ERR_QUEUE_TIMEOUT, "Gave up after %lld ms, and the command never ran: the desktop is paused.",
                  waited);
    error_hint(error, "Try again, or see 'winapp-ui broker status'.");
}

static int64_t time_waited(const struct request *request, int64_t now)
{
    if (!request->queued)
        return 0;
    return (request->state == REQUEST_WAITING ? now : request->started) - request->arrived;
}

cJSON *report_coordination(const struct request *request, enum error_code code, int64_t now)
{
    const struct turns *turns = &request->broker->turns;
    int waiting = request->command.mode == MODE_NONE ? 0 : turns_queue_depth(turns, &request->owner->turn);
    bool interrupted = request->interrupted && request->command.mode != MODE_NONE;
    if (!request->queued && !waiting && !interrupted && code != ERR_CANCELLED)
        return NULL;

    cJSON *json = cJSON_CreateObject();
    json_set_integer(json, "waitedMs", time_waited(request, now));
    if (request->command.state == TURN_QUEUED)
        json_set_integer(json, "queuePosition", turns_ahead(turns, &request->command) + 1);
    json_set_integer(json, "waiting", waiting);
    if (interrupted)
        json_set_flag(json, "interrupted", true);
    if (code == ERR_QUEUE_TIMEOUT)
        json_set(json, "holder", describe_holder(request->broker, now));
    return json;
}

void report_to_journal(const struct request *request, const cJSON *reply, int64_t now)
{
    struct broker *broker = request->broker;
    const struct turn_command *command = &request->command;
    const cJSON *failure = json_get(reply, "error");
    bool ran = request->state != REQUEST_WAITING;

    cJSON *entry = cJSON_CreateObject();
    json_set_integer(entry, "owner", request->owner->stored.number);
    json_set_text(entry, "ownerKind", owner_kind_name(request->owner));
    json_set_text(entry, "verb", request->verb->name);
    json_set_text(entry, "mode", verb_mode_name(command->mode));
    json_set_integer(entry, "pid", request->client_pid);
    json_set_integer(entry, "waitedMs", time_waited(request, now));
    json_set_integer(entry, "durationMs", ran ? now - request->started : 0);
    json_set_integer(entry, "queueDepth", request->deepest_queue);
    json_set_text(
        entry, "outcome",
        json_text_or(failure ? failure : json_get(reply, "value"), "outcome", failure ? "failed" : "completed"));
    json_set_text(entry, "error", json_text(failure, "code"));
    json_set_text(entry, "cause", request_cancel_cause(request));
    if (request->target.process.pid)
        json_set_integer(entry, "targetPid", request->target.process.pid);
    if (command->ticket)
        json_set_integer(entry, "ticket", command->ticket);
    if (command->state != TURN_OUTSIDE)
        json_set_text(entry, "action", turns_action_name(command->action));
    if (command->state == TURN_RUNNING) {
        json_set_integer(entry, "turn", broker->turns.record.number);
        json_set_integer(entry, "turnAgeMs", now - broker->turns.record.started);
    }
    journal_write(&broker->ledger.database, "command", entry);
}

static cJSON *describe_request(const struct request *request, int64_t now)
{
    cJSON *json = owner_describe(request->owner, request->client_pid, request->verb ? request->verb->name : NULL);
    json_set_text(json, "mode", verb_mode_name(request->command.mode));
    if (request->command.ticket)
        json_set_integer(json, "ticket", request->command.ticket);
    if (turns_may_run(&request->command)) {
        json_set_integer(json, "targetPid", request->target.process.pid);
        set_span(json, "runningMs", now, now - request->started);
    } else {
        json_set_text(json, "reason", request->command.absent ? "reconnecting" : reason_for_waiting(request));
        set_span(json, "waitedMs", now, now - request->arrived);
    }
    return json;
}

/* In the scheduler's order, which after a restart is not the order of arrival. */
static void add_requests(cJSON *list, const struct broker *broker, enum turn_state state, int64_t now)
{
    for (const struct turn_command *command = broker->turns.commands; command; command = command->next)
        for (const struct request *request = broker->requests; command->state == state && request;
             request = request->next)
            if (&request->command == command)
                cJSON_AddItemToArray(list, describe_request(request, now));
}

cJSON *report_status(const struct broker *broker, int64_t now)
{
    int64_t paused_until = broker->turns.record.paused_until;
    cJSON *status = cJSON_CreateObject();
    json_set_integer(status, "pid", GetCurrentProcessId());
    json_set_text(status, "version", WINAPP_UI_VERSION);
    json_set_integer(status, "session", token_own()->session);
    set_span(status, "uptimeMs", now, now - broker->started);
    json_set_flag(status, "paused", paused_until != 0);
    if (paused_until && paused_until != TURN_NEVER)
        set_span(status, "pauseLeftMs", now, paused_until - now);
    json_set_integer(status, "queueDepth", 0);
    json_set(status, "holder", broker->turns.holder ? describe_holder(broker, now) : cJSON_CreateNull());

    cJSON *running = json_set(status, "running", cJSON_CreateArray());
    add_requests(running, broker, TURN_RUNNING, now);
    add_requests(running, broker, TURN_DETACHED, now);
    cJSON *waiters = json_set(status, "waiters", cJSON_CreateArray());
    add_requests(waiters, broker, TURN_HELD, now);
    add_requests(waiters, broker, TURN_QUEUED, now);
    json_set_integer(status, "queueDepth", cJSON_GetArraySize(waiters));
    json_set(status, "workers", pool_describe(&broker->pool));

    json_set_text(status, "store", broker->ledger.database.path);
    json_set_filled(status, "storeProblem",
                    broker->ledger.behind ? "The last write failed. Is the disk full?"
                                          : broker->ledger.database.refusal.message);
    return status;
}
