/* A host for the pool that starts no process. It notes what it is asked, and the test says what each worker does. */
#pragma once

#include "common/base/memory.h"
#include "common/protocol/framing.h"
#include "service/broker/pool.h"
#include "tests/unit/testing.h"

struct worker_process {
    cJSON *received;
    bool killed;
};

/* Each test program defines this. */
static void on_burial(struct pool_worker *worker);

static void pretend_start(struct pool_worker *worker)
{
    worker->handles = memory_new(1, sizeof *worker->handles);
    worker->handles->received = cJSON_CreateArray();
}

static void pretend_watch_target(struct pool_worker *worker)
{
    assert_int_not_equal(worker->target.pid, 0);
}

static void pretend_send(struct pool_worker *worker, cJSON *message, const void *bytes, size_t size)
{
    assert_true(bytes || !size);
    cJSON_AddItemToArray(worker->handles->received, message);
}

static void pretend_hang_up(struct pool_worker *worker)
{
    worker->connected = false;
}

static void pretend_kill(struct pool_worker *worker)
{
    worker->handles->killed = true;
}

static void pretend_bury(struct pool_worker *worker)
{
    on_burial(worker);
    cJSON_Delete(worker->handles->received);
    free(worker->handles);
}

static const struct pool_host pretend_host = {.start = pretend_start,
                                              .watch_target = pretend_watch_target,
                                              .send = pretend_send,
                                              .hang_up = pretend_hang_up,
                                              .kill = pretend_kill,
                                              .bury = pretend_bury};

static void pretend_greeting(struct pool_worker *worker, int protocol, int64_t now)
{
    cJSON *message = cJSON_CreateObject();
    json_set_integer(json_set(message, "result", cJSON_CreateObject()), "brokerProtocol", protocol);
    worker->connected = true;
    pool_note_started(worker);
    pool_note_greeting(worker, message, now);
    cJSON_Delete(message);
}

/* The pool's next tending buries it. */
static void pretend_death(struct pool_worker *worker)
{
    worker->connected = false;
    pool_note_exit(worker, "crashed");
}
