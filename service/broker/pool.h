/*
 * Which workers there are: one for each target process, a warm spare, and one for each recording. This only decides:
 * it is given the time, and acts through a `struct pool_host`.
 */
#pragma once

#include "common/base/json.h"
#include "common/verbs/operator.h"
#include "service/desktop/process.h"

enum {
    POOL_LIMIT = 96,
    POOL_BUSY_OWNER_LIMIT = 64, /* an owner that has several commands at work fills it no further */
    POOL_IDLE_LIMIT = 16        /* not counting those that hold snapshots */
};

enum pool_state {
    POOL_STARTING,
    POOL_READY,
    POOL_CONDEMNED, /* takes no new work, and is killed once no mutation is running in it */
    POOL_LEAVING    /* told to exit or killed, and not yet confirmed gone */
};

struct pool_worker {
    struct pool_worker *next;
    struct pool *pool;
    int64_t generation; /* no two workers of one broker share it */
    enum pool_state state;
    struct process_id target;
    bool dedicated, greeted;
    int requests, mutations;
    int abandoned;          /* reads that were given up, and that it has not come back from */
    const char *retirement; /* why it serves only its snapshots any more; else NULL */
    int64_t deadline;       /* of its handshake, its idleness or its exit */
    int64_t snapshots_expire;
    const char *cause; /* of its kill */

    /* The host keeps these. */
    struct worker_process *handles;
    struct process_id process;
    bool connected; /* its pipes are open, so there may be more to read */
    bool exited, target_exited;
};

struct pool_host {
    /* Calls pool_note_started() or pool_note_exit() later, and never from inside. */
    void (*start)(struct pool_worker *worker);
    void (*watch_target)(struct pool_worker *worker);

    /* Takes `message`. Only for a worker that is connected. */
    void (*send)(struct pool_worker *worker, cJSON *message, const void *bytes, size_t size);

    /* Both accept a worker that has not started yet, or has exited. */
    void (*hang_up)(struct pool_worker *worker);
    void (*kill)(struct pool_worker *worker);

    /* It has exited, all that it wrote has been read, and it is about to be freed. */
    void (*bury)(struct pool_worker *worker);
};

/* Set the first two, and zero the rest. */
struct pool {
    const struct pool_host *host;
    bool watchdogs;

    bool closing; /* each worker is dismissed once it is idle */
    struct pool_worker *workers;
    int64_t last_generation;
    int failed_starts;  /* in a row */
    int64_t next_start; /* backoff */
    int64_t spare_due;
    bool room_wanted;
};

enum pool_rank {
    POOL_FOR_BUSY_OWNER,
    POOL_FOR_ANYONE, /* may not take the last slot */
    POOL_FOR_HOLDER,
    POOL_FOR_RELEASE /* may exceed the limit, since those that fill the pool may be waiting for it */
};

struct pool_need {
    struct process_id target; /* PID 0 asks for a worker of its own */
    enum pool_rank rank;
};

/* Leaves *worker NULL if the request must wait for one. It may still be starting. False: none can be started. */
bool pool_acquire(struct pool *pool, struct pool_need need, int64_t now, struct pool_worker **worker,
                  struct error *error);

/* The ready worker of that generation, acquired; else NULL. */
struct pool_worker *pool_acquire_generation(struct pool *pool, int64_t generation);
void pool_release(struct pool_worker *worker, int64_t now);

/* Takes `message`. */
void pool_send(struct pool_worker *worker, cJSON *message);
void pool_send_bytes(struct pool_worker *worker, cJSON *message, const void *bytes, size_t size);

/* Its target gets another worker. This one is killed once it has no request and no snapshot. */
void pool_retire(struct pool_worker *worker, const char *cause);
void pool_condemn(struct pool_worker *worker, const char *cause);
void pool_kill(struct pool_worker *worker, const char *cause);

/* What the host has seen. A greeting is the worker's first message. `cause` counts only if the exit is a surprise. */
void pool_note_started(struct pool_worker *worker);
void pool_note_greeting(struct pool_worker *worker, const cJSON *message, int64_t now);
void pool_note_exit(struct pool_worker *worker, const char *cause);

/* Buries the dead, enforces deadlines and keeps a spare. */
void pool_tend(struct pool *pool, int64_t now);
int64_t pool_wake_time(const struct pool *pool);
struct shown_worker_list pool_describe(struct arena *arena, const struct pool *pool);
