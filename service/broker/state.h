/* What the broker knows. One thread owns all of it. The files that work on it are in docs/architecture.md. */
#pragma once

#include "service/broker/kept_views.h"
#include "service/broker/owner_memory.h"
#include "service/broker/pool.h"
#include "service/broker/stalling_windows.h"
#include "service/store/store.h"

struct broker_options {
    int64_t idle_exit_ms; /* 0 stays for good */
    bool watchdogs;       /* off under a debugger */

    /* If set, each worker is a thread that runs this, and not a process. */
    int (*worker_thread)(HANDLE in, HANDLE out);
};

/* The store, and what it was last told. */
struct ledger {
    struct database database;
    struct stored_turn saved;
    bool behind;  /* a commit failed, so the next one writes everything */
    int64_t mark; /* see store_mark() */
    struct owner *saved_holder;
    char *held_input; /* JSON that names what is pressed; NULL if nothing is */
};

struct broker {
    struct broker_options options;
    HANDLE loop;
    int64_t started, last_used;
    bool stopping;

    struct turns turns;
    struct ledger ledger;
    struct pool pool;
    struct stalling_window *stalling_windows;
    struct owner_memories owner_memories;
    struct kept_view *kept_views;
    struct survey survey; /* shared by the commands that wait for an application to come */
    int64_t survey_taken, survey_expires;

    struct request *input_held_by; /* NULL once it is the broker's job to let go */
    int64_t release_due;

    struct input_listener *input_listener;
    int64_t listen_until;

    struct listener *listener;
    struct connection *connections;
    struct request *requests; /* in order of arrival */
    struct owner *owners;
    int64_t last_request_number, last_call_id;
};
