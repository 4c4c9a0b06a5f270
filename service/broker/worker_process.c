#include "service/broker/worker_process.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/trace.h"
#include "service/broker/channel.h"
#include "service/broker/dispatch.h"
#include "service/broker/stuck_calls.h"
#include "service/broker/trace_lines.h"
#include "service/broker/worker_start.h"
#include "service/store/journal.h"

#include <stdlib.h>

struct worker_process {
    HANDLE job; /* NULL for a thread */
    struct channel *channel;
    struct watch *exit_watch, *target_watch;
};

static struct broker *broker_of(const struct pool_worker *worker)
{
    return CONTAINING_RECORD(worker->pool, struct broker, pool);
}

static void send_message(struct pool_worker *worker, cJSON *message, const void *bytes, size_t size)
{
    channel_send(worker->handles->channel, message, bytes, size);
}

static void hang_up(struct pool_worker *worker)
{
    channel_close(worker->handles->channel);
    worker->handles->channel = NULL;
    worker->connected = false;
}

static void terminate(struct pool_worker *worker)
{
    /* Its pipe stays open: what it wrote before it died tells whether it had begun to act. */
    if (worker->handles->job)
        TerminateJobObject(worker->handles->job, 1);
    else
        hang_up(worker);
}

static void received(void *context, const struct frame *frame)
{
    struct pool_worker *worker = context;
    if (!worker->greeted) {
        pool_note_greeting(worker, frame->message, clock_now());
        trace_lines_welcome(broker_of(worker), worker);
    } else if (text_equal(json_text(frame->message, "method"), "trace")) {
        trace_relay(worker->process.pid, json_text_or(json_get(frame->message, "params"), "text", ""));
    } else {
        dispatch_receive(broker_of(worker), worker, frame);
    }
}

static void refused(void *worker, const struct error *error)
{
    (void)error;
    pool_kill(worker, "garbled_output");
}

static void ended(void *worker)
{
    hang_up(worker);
    pool_kill(worker, "crashed");
}

static void exited(void *worker)
{
    pool_note_exit(worker, "crashed");
}

static void spawned(void *context, const struct started_worker *started)
{
    static const struct channel_events events = {.received = received, .refused = refused, .ended = ended};
    struct pool_worker *worker = context;
    struct broker *broker = broker_of(worker);
    if (!started) {
        pool_note_exit(worker, "start_failed");
        return;
    }
    struct frame_reader reader = {.limit = FRAME_REPLY_LIMIT, .payloads = true};
    worker->handles->job = started->job;
    worker->handles->exit_watch = loop_watch(broker->loop, started->exit, exited, worker);
    worker->handles->channel =
        channel_open(broker->loop, started->from_worker, started->to_worker, reader, &events, worker);
    worker->process = started->process;
    worker->connected = true;
    if (started->job)
        store_write_worker(&broker->ledger.database, worker->process);
    pool_note_started(worker);
}

static void start(struct pool_worker *worker)
{
    const struct broker *broker = broker_of(worker);
    worker->handles = memory_new(1, sizeof *worker->handles);
    worker_start(broker->loop, broker->options.worker_thread, spawned, worker);
}

static void target_exited(void *context)
{
    struct pool_worker *worker = context;
    worker->target_exited = true;
}

static void watch_target(struct pool_worker *worker)
{
    HANDLE target = process_open(worker->target, 0);
    if (target)
        worker->handles->target_watch = loop_watch(broker_of(worker)->loop, target, target_exited, worker);
}

static void bury(struct pool_worker *worker)
{
    struct broker *broker = broker_of(worker);
    if (worker->cause) {
        cJSON *entry = cJSON_CreateObject();
        json_set_integer(entry, "pid", worker->process.pid);
        json_set_integer(entry, "targetPid", worker->target.pid);
        json_set_text(entry, "cause", worker->cause);
        journal_write(&broker->ledger.database, "worker_killed", entry);
    }
    stuck_calls_worker_gone(broker, worker);
    if (worker->target_exited)
        kept_views_forget(&broker->kept_views, worker->target.pid);
    store_remove_worker(&broker->ledger.database, worker->process.pid);
    loop_end_watch(worker->handles->exit_watch);
    loop_end_watch(worker->handles->target_watch);
    if (worker->handles->job)
        CloseHandle(worker->handles->job);
    free(worker->handles);
}

const struct pool_host worker_process_host = {.start = start,
                                              .watch_target = watch_target,
                                              .send = send_message,
                                              .hang_up = hang_up,
                                              .kill = terminate,
                                              .bury = bury};
