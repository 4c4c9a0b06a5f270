/*
 * The scheduler: who holds the desktop, and which commands may run. It is pure. Each function takes an event and the
 * time, and its decisions are the `state` that it leaves in each command. docs/turns.md has the rules in words.
 */
#pragma once

#include "common/declare/verb.h"

enum {
    TURN_GRACE_MS = 4000,
    TURN_REJOIN_MS = 5000, /* how long a waiter's place is kept after a broker crash */
    TURN_MAX_WAITING_OWNERS = 64,
    TURN_MAX_OWN_WAITERS = 64
};

#define TURN_NEVER INT64_MAX

struct turn_owner {
    bool fleeting;     /* anonymous, or a parent that has exited: it gets no grace */
    int64_t last_turn; /* 0 before its first */
    bool interrupted;  /* others, or the person, came between its last two turns, and no result has said so yet */
};

enum turn_state {
    TURN_OUTSIDE, /* not admitted, or finished */
    TURN_QUEUED,  /* in the global queue */
    TURN_HELD,    /* the holder's, behind its own earlier command, a pause or the person */
    TURN_RUNNING, /* under the turn */
    TURN_DETACHED /* an Observe that runs outside any turn */
};

enum turn_action {
    TURN_NEW,
    TURN_HANDOFF_AFTER_IDLE,
    TURN_CONTINUATION,
    TURN_WAITED,
    TURN_BESIDE
};

/* The caller owns the memory, and sets the first four. */
struct turn_command {
    struct turn_owner *owner;
    enum verb_mode mode;
    bool needs_foreground; /* so it waits while the person is active */
    bool keeps_turn;       /* while it runs, the turn is not ended for its length */
    enum turn_state state;
    enum turn_action action;
    int64_t ticket; /* 0 for an Observe */
    bool absent;    /* restored from the store, and its client is not back yet */
    bool overtaken; /* the person came while it ran, so its result is no news of that */
    struct turn_command *next;
};

/* What the store keeps, besides the holder and the tickets. */
struct turn_record {
    int64_t number, started;
    int64_t deadline;   /* of the idle grace */
    int64_t held_until; /* by `hold` */
    int64_t paused_until;
    int64_t last_ticket;
    bool releasing; /* an operator has ended the turn, which waits for its running commands */
    bool disturbed; /* the person has had the desktop in or since the latest turn, and no result has said so yet */
};

/* 0 turns either off. */
struct turn_limits {
    int64_t quiet_ms; /* how long the person counts as active after each input */
    int64_t max_turn_ms;
};

struct turns {
    struct turn_owner *holder;
    struct turn_record record;
    struct turn_command *commands; /* in order of arrival */
    int64_t rejoin_deadline;
    struct turn_limits limits;
    int64_t person_seen; /* the time of the latest outside input; 0 before the first */
    bool person_active;
    bool over_time; /* the turn is older than its limit */
    bool spared;    /* it goes on all the same, until its next command ends */
};

enum turn_yield {
    TURN_RELEASED,
    TURN_NOT_HELD,
    TURN_BUSY
};

/* Lets time pass. Every other event does this too. */
void turns_advance(struct turns *turns, int64_t now);

/* When turns_advance() next has something to do, or TURN_NEVER. */
int64_t turns_wake_time(const struct turns *turns);

/* False if the queue is full. */
bool turns_admit(struct turns *turns, struct turn_command *command, int64_t now);

/* `completed`: it ran to its own end, whatever its exit code, and was neither cancelled nor abandoned. */
void turns_finish(struct turns *turns, struct turn_command *command, bool completed, int64_t now);

/* Turns a running Observe into an exclusive command. False, leaving it outside, if the queue is full. */
bool turns_escalate(struct turns *turns, struct turn_command *command, int64_t now);

/* A running command has done with the desktop, and only waits: it goes on outside the turn, and earns no grace. */
void turns_step_aside(struct turns *turns, struct turn_command *command, int64_t now);

/* There was input from outside at the time `at`. */
void turns_note_person(struct turns *turns, int64_t at, int64_t now);

/* A running command has met the person before it did anything, and waits again. */
void turns_give_way(struct turns *turns, struct turn_command *command, int64_t now);

void turns_set_limits(struct turns *turns, struct turn_limits limits, int64_t now);

/* Whether the turn is over its limit, wanted by another, and between commands. The caller releases or spares it. */
bool turns_is_spent(const struct turns *turns);
void turns_spare(struct turns *turns, int64_t now);

/* For a running command of the holder. */
void turns_hold(struct turns *turns, int64_t until);
enum turn_yield turns_yield(struct turns *turns, struct turn_owner *owner, int64_t now);
void turns_owner_exited(struct turns *turns, struct turn_owner *owner, int64_t now);

/* `until` 0 resumes. */
void turns_pause(struct turns *turns, int64_t until, int64_t now);
bool turns_release(struct turns *turns, int64_t now);

/* After a restart: set `holder` and `record`, put back each ticket in order, then recover. */
void turns_restore(struct turns *turns, struct turn_command *command, bool was_holders);
void turns_recover(struct turns *turns, bool same_boot, int64_t now);

/* `command` takes the place that `placeholder` kept for it. */
void turns_rejoin(struct turns *turns, struct turn_command *placeholder, struct turn_command *command, int64_t now);

/* The queued command whose owner gets the next free turn, or NULL. */
struct turn_command *turns_next(const struct turns *turns);

/* Whether the person keeps this command waiting, itself or by way of an earlier one of its owner or the holder. */
bool turns_waits_for_person(const struct turns *turns, const struct turn_command *command);

/* When the person stops counting as active. */
int64_t turns_quiet_time(const struct turns *turns);

bool turns_may_run(const struct turn_command *command);
bool turns_interrupted(const struct turns *turns, const struct turn_owner *owner);

/* Queued commands, apart from those of `except`, which may be NULL. */
int turns_queue_depth(const struct turns *turns, const struct turn_owner *except);

/* How many commands in the same state are before this one. */
int turns_ahead(const struct turns *turns, const struct turn_command *command);

/* When an idle holder loses the turn; TURN_NEVER while it has commands. */
int64_t turns_idle_deadline(const struct turns *turns);
const char *turns_action_name(enum turn_action action);
