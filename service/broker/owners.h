/* Who a command belongs to. An owner stays in memory while it holds the turn or something refers to it. */
#pragma once

#include "service/broker/loop.h"
#include "service/broker/state.h"

struct owner {
    struct turn_owner turn;
    struct stored_owner stored;
    struct turn_owner saved; /* `turn` as the store has it */
    struct owner *next;
    struct broker *broker;
    int references;
    struct watch *parent_exit;
    DWORD last_pid; /* of the client that last ran under its turn */
    const char *last_verb;
};

/* These return a reference. The name is hashed at once, and kept nowhere. */
struct owner *owner_named(struct broker *broker, const char *name);
struct owner *owner_of_process(struct broker *broker, DWORD client_pid);
struct owner *owner_numbered(struct broker *broker, int64_t number); /* NULL if the store has none */
struct owner *owner_retain(struct owner *owner);

/* Both accept NULL. */
void owner_release(struct owner *owner);
struct owner *owner_of(struct turn_owner *turn);

/* From now on, the exit of a parent owner ends its grace. */
void owner_watch_parent(struct owner *owner);

struct owner_memory *owner_remembered(const struct owner *owner);

const char *owner_kind_name(const struct owner *owner);

/* An owner as operators and other owners may see it: a number, a kind, a PID and a verb. */
const struct shown_owner *owner_describe(struct arena *arena, const struct owner *owner, DWORD pid, const char *verb);

void owners_sweep(struct broker *broker);
