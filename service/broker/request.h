/* A command as the broker holds it. Each step of its life has a file: submit, queue, start, dispatch and finish. */
#pragma once

#include "common/protocol/limits.h"
#include "common/win/trace.h"
#include "service/broker/connection.h"

enum {
    /* A worker that can still speak reports a missed deadline itself. */
    DEADLINE_SLACK_MS = HEALTH_PROBE_MS + 250
};

enum request_state {
    REQUEST_ABSENT,     /* a place kept for a client of the last broker */
    REQUEST_WAITING,    /* for the scheduler */
    REQUEST_STARTED,    /* may run, and needs a worker */
    REQUEST_DISPATCHED, /* a worker has it */
    REQUEST_WATCHING,   /* an operator's open-ended view */
    REQUEST_FINISHED
};

enum cancel_reason {
    CANCEL_NONE,
    CANCEL_BY_CLIENT,
    CANCEL_CLIENT_GONE,
    CANCEL_BY_OPERATOR,
    CANCEL_BY_STOP,
    CANCEL_DEADLINE
};

struct request {
    struct request *next;
    struct broker *broker;
    struct connection *connection; /* NULL once the client has gone */
    DWORD client_pid;
    cJSON *id, *params, *args;
    const struct common_args *options; /* `args`, decoded into the verb's own struct */
    struct arena arena;
    const struct verb *verb;
    uint8_t key[DIGEST_SIZE]; /* of its request id */
    enum request_state state;
    enum cancel_reason cancelled;

    struct owner *owner;
    struct turn_command command;
    struct stored_ticket saved;
    bool recorded; /* as dispatched, in the store */
    bool queued;   /* it has had to wait */
    bool interrupted;
    int deepest_queue;
    int64_t arrived, started, next_notice, gives_up;
    int64_t person_ms, person_since; /* its wait for the person; the second is 0 unless that goes on now */

    struct target target;
    bool targeted;
    bool has_sought;   /* it has waited for its application to come */
    int64_t next_seek; /* 0 unless it is waiting for that now */

    struct pool_worker *worker;
    int64_t call_id, deadline, grace_ends;
    int attempts, crashes;  /* how often a worker has had it, and has lately crashed with it */
    bool parked;            /* it is waiting in its worker */
    struct kept_view *view; /* what it shows, to be kept if its client hears of it */
    bool stuck;             /* the application kept it past its deadline */
    bool committed;         /* the worker has begun to change the application */
    cJSON *parked_reply;    /* waits for its worker to be gone */

    DWORD clipboard_before; /* the sequence number when it was dispatched */
    bool tells_of_clipboard;

    char *last_shown; /* a watcher's last status */
    int64_t last_sequence, lines_lost;

    int64_t number;      /* names it in a trace */
    double traced_since; /* by trace_clock(); 0 before its first line */
};

/* As trace(), for one step of a request, with the time since its first. */
#define request_trace(request, ...)                                                                                    \
    do {                                                                                                               \
        if (trace_is_on)                                                                                               \
            request_trace_write(request, __VA_ARGS__);                                                                 \
    } while (0)
void request_trace_write(struct request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds it to the end of the broker's list, where it stays until a sweep finds it finished. */
struct request *request_new(struct broker *broker, enum request_state state);
void request_keep_place(struct broker *broker, const struct stored_ticket *ticket);

/* The broker's own work, outside any turn. Takes `args`. */
struct request *request_internal(struct broker *broker, const struct verb *verb, cJSON *args);

/* 0 for the broker's own work and an operator's. */
int64_t request_owner_number(const struct request *request);

bool request_mutates(const struct request *request);

/* Whether it may touch an application, so that the turn must not pass while it can still run. */
bool request_may_act(const struct request *request);

/* Brings `person_ms` up to date. */
void request_count_person_time(struct request *request, int64_t now);

/* Counts from `started`. */
void request_set_deadline(struct request *request);

/* It has no further use for its worker, if it has one. */
void request_leave_worker(struct request *request);

/* As the journal names it. NULL if it was not cancelled. */
const char *request_cancel_cause(const struct request *request);

/* Why a cancelled request that changed nothing has ended. */
void request_explain_cancel(const struct request *request, struct error *error);

/* Why a stopping broker runs nothing more. Returns false. */
bool request_explain_stop(struct error *error);

void requests_sweep(struct broker *broker);
