#include "service/broker/report.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/token.h"
#include "service/broker/owners.h"
#include "service/store/journal.h"

static int64_t span_at(int64_t now, int64_t span)
{
    return now && span > 0 ? span : 0;
}

static const struct shown_holder *describe_holder(struct arena *arena, const struct broker *broker, int64_t now)
{
    const struct turns *turns = &broker->turns;
    const struct owner *holder = owner_of(turns->holder);
    if (!holder)
        return NULL;
    int64_t idle_deadline = turns_idle_deadline(turns);
    const char *idle = turns->record.held_until > turns->record.deadline ? "holding" : "grace";
    const char *busy = turns->record.releasing ? "releasing" : "running";
    struct shown_holder shown = {.who = owner_describe(arena, holder, holder->last_pid, holder->last_verb),
                                 .state = idle_deadline == TURN_NEVER ? busy : idle,
                                 .turn = turns->record.number,
                                 .held_ms = span_at(now, now - turns->record.started),
                                 .left_ms = {idle_deadline != TURN_NEVER, span_at(now, idle_deadline - now)}};
    return arena_copy(arena, &shown, sizeof shown);
}

static const char *reason_for_waiting(const struct request *request)
{
    if (request->broker->turns.record.paused_until)
        return "paused";
    if (turns_waits_for_person(&request->broker->turns, &request->command))
        return "person";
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
    struct arena arena = {0};
    if (turns->holder)
        json_set(json, "holder", shape_to_json(&shown_holder_shape, describe_holder(&arena, request->broker, now)));
    arena_free(&arena);
    if (request->targeted)
        json_set(json, "target", target_to_json(&request->target));
    return json;
}

void report_queue_timeout(const struct request *request, int64_t now, struct error *error)
{
    const struct turns *turns = &request->broker->turns;
    const struct owner *holder = owner_of(turns->holder);
    long long waited = now - request->arrived;
    if (text_equal(reason_for_waiting(request), "person"))
        error_set(error, ERR_QUEUE_TIMEOUT,
                  "Gave up after %lld ms, and the command never ran: a person is using the keyboard or the mouse.",
                  waited);
    else if (holder && !turns->record.paused_until)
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

    struct arena arena = {0};
    struct coordination coordination = {.waited_ms = time_waited(request, now),
                                        .person_ms = {request->person_ms != 0, request->person_ms},
                                        .waiting = waiting,
                                        .interrupted = interrupted};
    if (request->command.state == TURN_QUEUED)
        coordination.queue_position = some(turns_ahead(turns, &request->command) + 1);
    if (code == ERR_QUEUE_TIMEOUT)
        coordination.holder = describe_holder(&arena, request->broker, now);
    cJSON *json = shape_to_json(&coordination_shape, &coordination);
    arena_free(&arena);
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
    if (request->person_ms)
        json_set_integer(entry, "personMs", request->person_ms);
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

static struct shown_command describe_request(struct arena *arena, const struct request *request, int64_t now)
{
    struct shown_command shown = {
        .who = owner_describe(arena, request->owner, request->client_pid, request->verb ? request->verb->name : NULL),
        .mode = verb_mode_name(request->command.mode),
        .ticket = {request->command.ticket != 0, request->command.ticket}};
    if (turns_may_run(&request->command)) {
        shown.target_pid = some(request->target.process.pid);
        shown.running_ms = some(span_at(now, now - request->started));
    } else {
        shown.reason = request->command.absent ? "reconnecting" : reason_for_waiting(request);
        shown.waited_ms = some(span_at(now, now - request->arrived));
        int64_t person_ms = request->person_ms + (request->person_since ? now - request->person_since : 0);
        if (request->person_ms || request->person_since)
            shown.person_ms = some(span_at(now, person_ms));
    }
    return shown;
}

/* Those in two states, each in the scheduler's order, which after a restart is not the order of arrival. */
static struct shown_command_list list_requests(struct arena *arena, const struct broker *broker, enum turn_state first,
                                               enum turn_state second, int64_t now)
{
    const enum turn_state states[] = {first, second};
    size_t count = 0;
    for (const struct turn_command *command = broker->turns.commands; command; command = command->next)
        count++;
    struct shown_command_list list = {arena_new(arena, count, sizeof *list.items)};
    for (size_t i = 0; i < COUNT_OF(states); i++)
        for (const struct turn_command *command = broker->turns.commands; command; command = command->next)
            for (const struct request *request = broker->requests; command->state == states[i] && request;
                 request = request->next)
                if (&request->command == command)
                    list.items[list.count++] = describe_request(arena, request, now);
    return list;
}

struct broker_status_result report_status(struct arena *arena, const struct broker *broker, int64_t now)
{
    int64_t paused_until = broker->turns.record.paused_until;
    const char *problem =
        broker->ledger.behind ? "The last write failed. Is the disk full?" : broker->ledger.database.refusal.message;
    struct broker_status_result status = {
        .pid = GetCurrentProcessId(),
        .version = WINAPP_UI_VERSION,
        .session = token_own()->session,
        .uptime_ms = span_at(now, now - broker->started),
        .paused = paused_until != 0,
        .pause_left_ms = {paused_until && paused_until != TURN_NEVER, span_at(now, paused_until - now)},
        .person_active = broker->turns.person_active,
        .quiet_in_ms = {broker->turns.person_active, span_at(now, turns_quiet_time(&broker->turns) - now)},
        .store = broker->ledger.database.path,
        .store_problem = text_empty(problem) ? NULL : problem};
    status.holder = describe_holder(arena, broker, now);
    status.running = list_requests(arena, broker, TURN_RUNNING, TURN_DETACHED, now);
    status.waiters = list_requests(arena, broker, TURN_HELD, TURN_QUEUED, now);
    status.queue_depth = (int)status.waiters.count;
    status.workers = pool_describe(arena, &broker->pool);
    return status;
}
