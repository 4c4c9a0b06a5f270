/* What the tests of turns, crashes and hangs share: agents at work, and a view of the broker. */
#pragma once

#include "tests/e2e/harness.h"

#define ON(fixture) "-w", (fixture)->handle_text
#define AS(owner) "--owner", owner, "--json"

/* The classic form, whose button "Submit" logs "invoked button" and whose edit is 100. */
struct fixture *form_at(const char *place);

/* Starts `invoke Submit`. */
struct child *start_submit(const struct fixture *fixture, const char *owner);

void hold_turn(const char *owner);
void yield_turn(const char *owner);
void await_waiters(int count);

/* Returns the first running command's entry in the status. */
cJSON *await_running(const char *verb);

DWORD broker_pid(void);

/* 0 if the process has no worker. */
DWORD worker_pid(DWORD target_pid);

/* Waits until it is gone. Only for the test's own broker and workers. */
void end_process(DWORD pid);

cJSON *coordination_of(const struct child *child);

/* How many entries of the journal have this member. */
int journal_count(const char *member, const char *value);

struct snapshot {
    const char *id, *edit, *button;
};

/* With the tokens of the edit and of Submit. */
struct snapshot take_snapshot(const struct fixture *fixture);

/* A bare connection to the test's broker, for speaking the protocol by hand. */
HANDLE pipe_connect(void);
void pipe_write(HANDLE pipe, const char *text);

/* The next reply, skipping notifications. NULL at the end. */
cJSON *pipe_reply(HANDLE pipe);

/* Says hello, and returns the broker's. */
cJSON *pipe_hello(HANDLE pipe);

/* Opens a connection and sends one command, whose `args` are JSON with ' for ". */
HANDLE pipe_run(const char *verb, const char *mode, const char *args);

/* The product's error code in a reply, or NULL. */
const char *reply_code(const cJSON *reply);

/* "drawn" where UI Automation works, so that the default provider is tested; else "classic". */
const char *usual_kind(void);
struct fixture *fixture_usual(const char *scene);

void write_file(const char *path, const char *text);

/* How often the broker's store holds this text, as UTF-8 or as UTF-16. */
int count_in_files(const char *secret);
