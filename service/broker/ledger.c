#include "service/broker/ledger.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/broker/owners.h"
#include "service/store/folder.h"
#include "service/store/journal.h"

#include <stdlib.h>
#include <string.h>

enum {
    OLD_WORKER_EXIT_MS = 5000
};

void ledger_note(struct broker *broker, const char *event, const char *cause)
{
    cJSON *entry = cJSON_CreateObject();
    json_set_integer(entry, "pid", GetCurrentProcessId());
    json_set_text(entry, "cause", cause);
    journal_write(&broker->ledger.database, event, entry);
}

/* Their jobs closed with the old broker, but a kill takes time, and until it is done one could still act. */
static bool confirm_old_workers_gone(struct database *database, struct error *error)
{
    size_t count;
    struct process_id *workers = store_read_workers(database, &count);
    bool gone = true;
    for (size_t i = 0; i < count && gone; i++) {
        HANDLE worker = process_open(workers[i], PROCESS_TERMINATE);
        if (worker) {
            TerminateProcess(worker, 1);
            gone = WaitForSingleObject(worker, OLD_WORKER_EXIT_MS) == WAIT_OBJECT_0;
            CloseHandle(worker);
        }
        if (gone)
            store_remove_worker(database, workers[i].pid);
        else
            error_set(error, ERR_COORDINATION_UNAVAILABLE, "The last broker's worker, PID %lu, will not exit.",
                      workers[i].pid);
    }
    free(workers);
    return gone;
}

static void restore_turns(struct broker *broker, bool same_boot)
{
    struct ledger *ledger = &broker->ledger;
    struct owner *holder = owner_numbered(broker, ledger->saved.holder);
    broker->turns.record = ledger->saved.record;
    if (holder) {
        broker->turns.holder = &holder->turn;
        owner_watch_parent(holder);
    }
    if (same_boot)
        ledger->saved_holder = holder;
    else
        owner_release(holder);

    size_t count;
    struct stored_ticket *tickets = store_read_tickets(&ledger->database, &count);
    for (size_t i = 0; i < count; i++)
        request_keep_place(broker, &tickets[i]);
    free(tickets);
    turns_recover(&broker->turns, same_boot, clock_now());
}

bool ledger_open(struct broker *broker, struct error *error)
{
    struct ledger *ledger = &broker->ledger;
    struct database *database = &ledger->database;
    folder_open_database(database);
    store_read_turn(database, &ledger->saved);
    if (!confirm_old_workers_gone(database, error))
        return false;

    int64_t boot = folder_boot_identity();
    bool same_boot = ledger->saved.boot == boot;
    const char *cause = ledger->saved.running ? (same_boot ? "after_crash" : "after_reboot") : "clean";
    ledger_note(broker, "broker_started", database->rebuilt ? "store_rebuilt" : cause);
    ledger->mark = store_mark(database);
    ledger->held_input = same_boot ? store_read_held_input(database) : NULL;
    ledger->saved.boot = boot;
    ledger->saved.running = ledger->behind = true;
    restore_turns(broker, same_boot);
    return true;
}

void ledger_close(struct broker *broker, bool stopped_cleanly)
{
    struct error unused;
    if (stopped_cleanly) {
        broker->ledger.saved.running = false;
        broker->ledger.behind = true;
        ledger_commit(broker, &unused);
    }
    database_close(&broker->ledger.database);
}

static bool same_record(const struct turn_record *a, const struct turn_record *b)
{
    /* The idle deadline is left out: a successor grants a fresh one, so it is not worth a write of its own. */
    return a->number == b->number && a->held_until == b->held_until && a->paused_until == b->paused_until &&
           a->last_ticket == b->last_ticket && a->releasing == b->releasing && a->disturbed == b->disturbed;
}

static void journal_turn_end(struct ledger *ledger)
{
    cJSON *entry = cJSON_CreateObject();
    json_set_integer(entry, "owner", ledger->saved_holder->stored.number);
    json_set_text(entry, "ownerKind", owner_kind_name(ledger->saved_holder));
    json_set_integer(entry, "turn", ledger->saved.record.number);
    json_set_integer(entry, "durationMs", clock_now() - ledger->saved.record.started);
    journal_write(&ledger->database, "turn", entry);
}

static void save_turn(struct broker *broker)
{
    struct ledger *ledger = &broker->ledger;
    struct owner *holder = owner_of(broker->turns.holder);
    bool same_turn = holder == ledger->saved_holder && broker->turns.record.number == ledger->saved.record.number;
    if (!same_turn) {
        if (ledger->saved_holder)
            journal_turn_end(ledger);
        owner_release(ledger->saved_holder);
        ledger->saved_holder = holder ? owner_retain(holder) : NULL;
    }
    if (!same_turn || ledger->behind || !same_record(&broker->turns.record, &ledger->saved.record)) {
        ledger->saved.holder = holder ? holder->stored.number : 0;
        ledger->saved.record = broker->turns.record;
        store_write_turn(&ledger->database, &ledger->saved);
    }
}

static void save_owner(struct ledger *ledger, struct owner *owner)
{
    if (ledger->behind || owner->saved.last_turn != owner->turn.last_turn ||
        owner->saved.interrupted != owner->turn.interrupted) {
        owner->saved = owner->turn;
        store_write_owner(&ledger->database, &owner->stored, &owner->turn);
    }
}

static void save_ticket(struct ledger *ledger, struct request *request)
{
    const struct turn_command *command = &request->command;
    struct stored_ticket *saved = &request->saved;
    /* A dispatched mutation is never run again, so it has no place to keep. */
    int64_t ticket = command->state == TURN_OUTSIDE || request->recorded ? 0 : command->ticket;
    bool holders = command->state != TURN_QUEUED;
    if (saved->ticket && saved->ticket != ticket)
        store_remove_ticket(&ledger->database, saved->ticket);
    if (ticket && (ledger->behind || saved->ticket != ticket || saved->holders != holders)) {
        *saved = (struct stored_ticket){
            .ticket = ticket, .owner = request->owner->stored.number, .mode = command->mode, .holders = holders};
        memcpy(saved->request, request->key, DIGEST_SIZE);
        store_write_ticket(&ledger->database, saved);
    }
    saved->ticket = ticket;
}

bool ledger_commit(struct broker *broker, struct error *error)
{
    struct ledger *ledger = &broker->ledger;
    if (ledger->behind) {
        store_remove_ticket(&ledger->database, 0);
        store_write_held_input(&ledger->database, ledger->held_input);
    }
    for (struct owner *owner = broker->owners; owner; owner = owner->next)
        save_owner(ledger, owner);
    save_turn(broker);
    for (struct request *request = broker->requests; request; request = request->next)
        save_ticket(ledger, request);
    ledger->behind = !database_commit(&ledger->database, error);
    return !ledger->behind;
}

bool ledger_record_dispatch(struct request *request, struct error *error)
{
    struct ledger *ledger = &request->broker->ledger;
    int64_t mark = store_write_dispatch(&ledger->database, request->key);
    /* Already, so that this same commit drops its ticket. */
    request->recorded = true;
    request->recorded = ledger_commit(request->broker, error);
    if (request->recorded)
        ledger->mark = mark;
    return request->recorded;
}

bool ledger_record_held_input(struct broker *broker, const cJSON *held)
{
    struct ledger *ledger = &broker->ledger;
    struct buffer text = {0};
    struct error unused;
    if (held)
        json_write(&text, held, JSON_WIRE);
    free(ledger->held_input);
    ledger->held_input = text.data;
    store_write_held_input(&ledger->database, ledger->held_input);
    return ledger_commit(broker, &unused);
}

bool ledger_may_have_dispatched(struct request *request)
{
    struct ledger *ledger = &request->broker->ledger;
    const cJSON *resend = json_get(request->params, "resend");
    return store_was_dispatched(&ledger->database, request->key) ||
           (resend && (!text_equal(json_text(resend, "storeId"), ledger->saved.store_id) ||
                       store_forgot_since(&ledger->database, json_integer(resend, "mark"))));
}
