/* A worker: a control thread that always answers, and lanes of MTA threads that may get stuck in an application. */
#pragma once

#include "service/views/baselines.h"
#include "service/views/snapshot_store.h"

#include "common/win/stream.h"

enum lane_id {
    LANE_VERBS,    /* the broker's commands, each on a thread of its own */
    LANE_ELEMENTS, /* the standalone protocol's one thread */
    LANE_CAPTURE,  /* so that a hung provider does not hold up a capture */
    LANE_COUNT
};

/* A request, from its arrival to its reply. */
struct job {
    struct call call;
    struct job *next;
    cJSON *id;
    enum lane_id lane;
    bool running;
    call_handler *handler;
    cJSON *(*reply)(struct job *job, bool succeeded);
};

struct lane {
    int threads, queued;
    struct lane_thread *idle; /* the most recently used first, since its caches are warm */
};

struct worker {
    struct stream_writer out;
    bool for_broker, debug_endpoints;
    char generation[17];
    struct snapshots snapshots;
    struct baselines baselines;

    SRWLOCK lock; /* of the rest */
    struct job *jobs;
    struct lane lanes[LANE_COUNT];
    int references;
    bool closing;
};

/* Serve until the input ends or `shutdown` comes, and return the exit code without waiting for stuck threads. */
int worker_serve_standalone(HANDLE in, HANDLE out);
int worker_serve_broker(HANDLE in, HANDLE out);
