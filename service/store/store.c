#include "service/store/store.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

static void read_digest(sqlite3_stmt *row, int column, uint8_t *digest)
{
    if (sqlite3_column_bytes(row, column) == DIGEST_SIZE)
        memcpy(digest, sqlite3_column_blob(row, column), DIGEST_SIZE);
}

static struct process_id read_process(sqlite3_stmt *row, int column)
{
    return (struct process_id){(DWORD)sqlite3_column_int64(row, column),
                               (uint64_t)sqlite3_column_int64(row, column + 1)};
}

void store_read_turn(struct database *database, struct stored_turn *turn)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT store_id, boot, running, holder, number, started_ms, deadline_ms, "
                                       "held_until, paused_until, last_ticket, releasing, disturbed FROM turn",
                                       "");
    while (database_row(database, row)) {
        *turn = (struct stored_turn){
            .boot = sqlite3_column_int64(row, 1),
            .running = sqlite3_column_int(row, 2),
            .holder = sqlite3_column_int64(row, 3),
            .record = {sqlite3_column_int64(row, 4), sqlite3_column_int64(row, 5), sqlite3_column_int64(row, 6),
                       sqlite3_column_int64(row, 7), sqlite3_column_int64(row, 8), sqlite3_column_int64(row, 9),
                       sqlite3_column_int(row, 10), sqlite3_column_int(row, 11)},
        };
        snprintf(turn->store_id, sizeof turn->store_id, "%s", (const char *)sqlite3_column_text(row, 0));
    }
}

void store_write_turn(struct database *database, const struct stored_turn *turn)
{
    static const char sql[] = "UPDATE turn SET boot = ?, running = ?, holder = ?, number = ?, started_ms = ?, "
                              "deadline_ms = ?, held_until = ?, paused_until = ?, last_ticket = ?, releasing = ?, "
                              "disturbed = ?";
    const struct turn_record *record = &turn->record;
    database_change(database, database_query(database, sql, "iiiiiiiiiii", turn->boot, (int64_t)turn->running,
                                             turn->holder, record->number, record->started, record->deadline,
                                             record->held_until, record->paused_until, record->last_ticket,
                                             (int64_t)record->releasing, (int64_t)record->disturbed));
}

char *store_read_held_input(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "SELECT held_input FROM turn", "");
    char *held = database_row(database, row) ? text_copy((const char *)sqlite3_column_text(row, 0)) : NULL;
    sqlite3_reset(row);
    return held;
}

void store_write_held_input(struct database *database, const char *held)
{
    database_change(database, database_query(database, "UPDATE turn SET held_input = ?", "t", held));
}

int64_t store_read_setting(struct database *database, const char *name, int64_t fallback)
{
    static const char sql[] = "SELECT coalesce((SELECT value FROM settings WHERE name = ?), ?)";
    return database_integer(database, database_query(database, sql, "ti", name, fallback));
}

void store_write_setting(struct database *database, const char *name, int64_t value)
{
    database_change(database,
                    database_query(database, "INSERT OR REPLACE INTO settings VALUES (?, ?)", "ti", name, value));
}

bool store_read_owner(struct database *database, struct stored_owner *owner, struct turn_owner *turn)
{
#define OWNER_COLUMNS "SELECT number, key, kind, parent_pid, parent_started, last_turn, interrupted FROM owners "
    sqlite3_stmt *row = owner->number ? database_query(database, OWNER_COLUMNS "WHERE number = ?", "i", owner->number)
                                      : database_query(database, OWNER_COLUMNS "WHERE key = ?", "d", owner->key);
    bool found = database_row(database, row) && (unsigned)sqlite3_column_int(row, 2) <= OWNER_ANONYMOUS;
    if (found) {
        owner->number = sqlite3_column_int64(row, 0);
        read_digest(row, 1, owner->key);
        owner->kind = (enum owner_kind)sqlite3_column_int(row, 2);
        owner->parent = read_process(row, 3);
        turn->last_turn = sqlite3_column_int64(row, 5);
        turn->interrupted = sqlite3_column_int(row, 6);
    }
    sqlite3_reset(row);
    return found;
}

static void prune_owners(struct database *database)
{
    /* Named owners go last, since only they come back. */
    static const char sql[] = "DELETE FROM owners WHERE number IN (SELECT number FROM owners "
                              "WHERE number NOT IN (SELECT holder FROM turn UNION SELECT owner FROM tickets) "
                              "ORDER BY kind = 0 DESC, last_turn DESC, number DESC LIMIT -1 OFFSET ?)";
    database_change(database, database_query(database, sql, "i", (int64_t)STORE_KEPT_OWNERS));
}

void store_write_owner(struct database *database, struct stored_owner *owner, const struct turn_owner *turn)
{
    enum {
        PRUNE_EVERY = 100
    };
    static const char sql[] = "INSERT OR REPLACE INTO owners VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?)";
    database_change(database, database_query(database, sql, "idiiiii", owner->number, owner->key, (int64_t)owner->kind,
                                             (int64_t)owner->parent.pid, (int64_t)owner->parent.started,
                                             turn->last_turn, (int64_t)turn->interrupted));
    if (!owner->number && !database->failure) {
        owner->number = sqlite3_last_insert_rowid(database->handle);
        if (owner->number % PRUNE_EVERY == 0)
            prune_owners(database);
    }
}

struct stored_ticket *store_read_tickets(struct database *database, size_t *count)
{
    static const char sql[] = "SELECT ticket, request, owner, mode, holders FROM tickets ORDER BY ticket";
    struct stored_ticket *tickets = NULL;
    size_t capacity = 0;
    sqlite3_stmt *row = database_query(database, sql, "");
    for (*count = 0; database_row(database, row); ++*count) {
        tickets = memory_grow(tickets, *count, &capacity, sizeof *tickets);
        tickets[*count] = (struct stored_ticket){
            .ticket = sqlite3_column_int64(row, 0),
            .owner = sqlite3_column_int64(row, 2),
            .mode = sqlite3_column_int(row, 3) == MODE_SHARED ? MODE_SHARED : MODE_EXCLUSIVE,
            .holders = sqlite3_column_int(row, 4),
        };
        read_digest(row, 1, tickets[*count].request);
    }
    return tickets;
}

void store_write_ticket(struct database *database, const struct stored_ticket *ticket)
{
    database_change(database, database_query(database, "INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?, ?)", "idiii",
                                             ticket->ticket, ticket->request, ticket->owner, (int64_t)ticket->mode,
                                             (int64_t)ticket->holders));
}

void store_remove_ticket(struct database *database, int64_t ticket)
{
    database_change(database, ticket ? database_query(database, "DELETE FROM tickets WHERE ticket = ?", "i", ticket)
                                     : database_query(database, "DELETE FROM tickets", ""));
}

int64_t store_mark(struct database *database)
{
    return database_integer(database, database_query(database, "SELECT max(sequence) FROM dispatches", ""));
}

bool store_was_dispatched(struct database *database, const uint8_t *request)
{
    return database_integer(database,
                            database_query(database, "SELECT 1 FROM dispatches WHERE request = ?", "d", request)) != 0;
}

bool store_forgot_since(struct database *database, int64_t mark)
{
    int64_t oldest = database_integer(database, database_query(database, "SELECT min(sequence) FROM dispatches", ""));
    return oldest > mark + 1 || store_mark(database) < mark;
}

int64_t store_write_dispatch(struct database *database, const uint8_t *request)
{
    database_change(database, database_query(database, "INSERT INTO dispatches (request) VALUES (?)", "d", request));
    int64_t mark = sqlite3_last_insert_rowid(database->handle);
    if (!database->failure)
        database_change(database, database_query(database, "DELETE FROM dispatches WHERE sequence <= ?", "i",
                                                 mark - STORE_KEPT_DISPATCHES));
    return mark;
}

struct process_id *store_read_workers(struct database *database, size_t *count)
{
    struct process_id *workers = NULL;
    size_t capacity = 0;
    sqlite3_stmt *row = database_query(database, "SELECT pid, started FROM workers", "");
    for (*count = 0; database_row(database, row); ++*count) {
        workers = memory_grow(workers, *count, &capacity, sizeof *workers);
        workers[*count] = read_process(row, 0);
    }
    return workers;
}

void store_write_worker(struct database *database, struct process_id worker)
{
    database_change(database, database_query(database, "INSERT OR REPLACE INTO workers VALUES (?, ?)", "ii",
                                             (int64_t)worker.pid, (int64_t)worker.started));
}

void store_remove_worker(struct database *database, DWORD pid)
{
    database_change(database, database_query(database, "DELETE FROM workers WHERE pid = ?", "i", (int64_t)pid));
}
