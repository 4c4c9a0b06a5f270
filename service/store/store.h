/* What the broker keeps across a crash. Changes join the open transaction; see database_commit(). */
#pragma once

#include "service/desktop/process.h"
#include "service/store/database.h"
#include "service/turns/turns.h"

enum {
    STORE_KEPT_DISPATCHES = 20000,
    STORE_KEPT_OWNERS = 2000
};

enum owner_kind {
    OWNER_EXPLICIT,
    OWNER_PARENT,
    OWNER_ANONYMOUS
};

struct stored_turn {
    char store_id[33];
    int64_t boot;
    bool running;
    int64_t holder;
    struct turn_record record;
};

struct stored_owner {
    int64_t number;
    uint8_t key[DIGEST_SIZE];
    enum owner_kind kind;
    struct process_id parent;
};

struct stored_ticket {
    int64_t ticket;
    uint8_t request[DIGEST_SIZE];
    int64_t owner;
    enum verb_mode mode;
    bool holders;
};

void store_read_turn(struct database *database, struct stored_turn *turn);
void store_write_turn(struct database *database, const struct stored_turn *turn);

/* For the caller to free; NULL if nothing is held. */
char *store_read_held_input(struct database *database);
void store_write_held_input(struct database *database, const char *held);

int64_t store_read_setting(struct database *database, const char *name, int64_t fallback);
void store_write_setting(struct database *database, const char *name, int64_t value);

/* Looks the owner up by number if it has one, else by key. */
bool store_read_owner(struct database *database, struct stored_owner *owner, struct turn_owner *turn);

/* Gives an owner without a number the next one. */
void store_write_owner(struct database *database, struct stored_owner *owner, const struct turn_owner *turn);

/* In ticket order, for the caller to free. */
struct stored_ticket *store_read_tickets(struct database *database, size_t *count);
void store_write_ticket(struct database *database, const struct stored_ticket *ticket);

/* 0 removes them all. */
void store_remove_ticket(struct database *database, int64_t ticket);

/* The newest dispatch's sequence number. A client notes it before it sends, and quotes it if it resends. */
int64_t store_mark(struct database *database);
bool store_was_dispatched(struct database *database, const uint8_t *request);

/* True if a dispatch after `mark` may have been pruned, or lost with the end of the file. */
bool store_forgot_since(struct database *database, int64_t mark);

/* Returns the new mark. */
int64_t store_write_dispatch(struct database *database, const uint8_t *request);

/* For the caller to free. */
struct process_id *store_read_workers(struct database *database, size_t *count);
void store_write_worker(struct database *database, struct process_id worker);
void store_remove_worker(struct database *database, DWORD pid);
