/* The broker: one per user and session. One thread owns all of its state, and never waits for anyone. */
#pragma once

#include "common/endpoint.h"
#include "service/broker/ledger.h"
#include "service/broker/pool.h"
#include "service/broker/trouble.h"
#include "service/broker/used_windows.h"

struct broker_options {
    int64_t idle_exit_ms; /* 0 stays for good */
    bool watchdogs;       /* off under a debugger */

    /* If set, each worker is a thread that runs this, and not a process. */
    int (*worker_thread)(HANDLE in, HANDLE out);
};

struct broker {
    struct broker_options options;
    HANDLE loop;
    int64_t started, last_used;
    bool stopping;

    struct turns turns;
    struct ledger ledger;
    struct pool pool;
    struct trouble *troubles;

    struct used_windows used_windows;
    struct listener *listener;
    struct connection *connections;
    struct request *requests; /* in order of arrival */
    struct owner *owners;
    int64_t last_call_id;
};

/* Serves until it is stopped. */
enum broker_exit broker_run(const struct broker_options *options, struct error *error);

/* Fails the waiters and ends open-ended commands. The broker exits once the rest have settled. */
void broker_stop(struct broker *broker, const char *cause);
bool broker_fail_stopping(struct error *error);

static inline int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}
