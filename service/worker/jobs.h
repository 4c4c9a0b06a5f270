/* A worker's jobs, on the system's thread pool. Any of them may get stuck in an application. */
#pragma once

#include "common/win/stream.h"
#include "service/views/snapshot_store.h"

/* Each lane is a thread pool of its own. */
enum lane {
    LANE_VERBS,    /* the broker's commands, all at once */
    LANE_RESUMED,  /* parked commands, a few at a time, since one event may wake hundreds */
    LANE_ELEMENTS, /* the standalone protocol's requests, one at a time and in order */
    LANE_CAPTURE,  /* the same, so that a hung provider does not hold up a capture */
    LANE_COUNT
};

struct job;

/* Gives the reply, or NULL if the call has parked and is to be run again. */
typedef cJSON *job_function(struct job *job);

/* A request, from its arrival to its reply. */
struct job {
    struct call call;
    struct worker *worker;
    struct job *next;
    cJSON *id, *params;
    enum lane lane;
    bool started, rested;
    job_function *run;
    PTP_WAIT alarm;
};

struct worker {
    struct stream_writer out;
    bool for_broker, debug_endpoints;
    char generation[17];
    struct snapshots snapshots;
    TP_CALLBACK_ENVIRON lanes[LANE_COUNT];
    PTP_POOL pools[LANE_COUNT];
    void *apartment;

    SRWLOCK lock;                /* of the rest */
    struct job *jobs;            /* oldest first */
    struct reader *idle_readers; /* the most recently used first, since its caches are warm */
    int references;
    HANDLE gone;
};

/* Takes `out`. */
struct worker *jobs_open(HANDLE out, bool for_broker);

/* Loads UI Automation on another thread, so that a spare's first command need not. Call it before any job. */
void jobs_warm_up(struct worker *worker);

/* Takes `params`. */
struct job *job_new(struct worker *worker, const cJSON *id, enum lane lane, job_function *run, cJSON *params);

/* Takes the job. False if its lane is full. */
bool jobs_submit(struct job *job);

/* With the worker's lock held. A NULL `id` finds the oldest job. */
struct job *jobs_find(struct worker *worker, const cJSON *id);

/* Cancels every job. The worker is freed once the last has ended. False if one is still stuck after `wait_ms`. */
bool jobs_close(struct worker *worker, unsigned long wait_ms);
