#include "service/broker/pool.h"

#include "common/clock.h"
#include "common/memory.h"
#include "common/protocol/limits.h"
#include "service/broker/dispatch.h"
#include "service/broker/worker_start.h"

#include <stdlib.h>

enum {
    START_BUDGET = 3,
    START_BACKOFF_MS = 50, /* doubles with each failure */
    BUDGET_REFILL_MS = 10000,
    SPARE_DELAY_MS = 300 /* lets the command that took the last spare have the processor */
};

static bool is_spare(const struct pool_worker *worker)
{
    return worker->state <= POOL_READY && !worker->target.pid && !worker->dedicated;
}

void pool_send(struct pool_worker *worker, cJSON *message)
{
    if (worker->channel)
        channel_send(worker->channel, message, NULL, 0);
    else
        cJSON_Delete(message);
}

static void hang_up(struct pool_worker *worker)
{
    channel_close(worker->channel);
    worker->channel = NULL;
}

void pool_kill(struct pool_worker *worker, const char *cause)
{
    if (!worker->cause)
        worker->cause = cause;
    worker->state = POOL_LEAVING;
    worker->deadline = TURN_NEVER;
    /* Its pipe stays open: what it wrote before it died tells whether it had begun to act. */
    if (worker->job)
        TerminateJobObject(worker->job, 1);
    else
        hang_up(worker);
}

void pool_condemn(struct pool_worker *worker, const char *cause)
{
    if (worker->state >= POOL_CONDEMNED)
        return;
    worker->state = POOL_CONDEMNED;
    worker->cause = cause;
    if (!worker->mutations)
        pool_kill(worker, cause);
}

/* The end of its input is a worker's cue to exit. */
static void dismiss(struct pool_worker *worker, int64_t now)
{
    worker->state = POOL_LEAVING;
    worker->deadline = now + CANCEL_GRACE_MS;
    hang_up(worker);
}

static void received(void *context, const struct frame *frame)
{
    struct pool_worker *worker = context;
    if (worker->greeted) {
        dispatch_receive(worker, frame);
    } else if (worker->state != POOL_STARTING) {
        return;
    } else if (json_integer(json_get(frame->message, "result"), "brokerProtocol") != PROTOCOL_VERSION) {
        pool_kill(worker, "wrong_version");
    } else {
        worker->greeted = true;
        worker->state = POOL_READY;
        worker->deadline = clock_now() + SNAPSHOT_LIFETIME_MS;
        worker->broker->pool.failed_starts = 0;
    }
}

static void refused(void *worker, const struct error *error)
{
    (void)error;
    pool_kill(worker, "garbled_output");
}

static void ended(void *context)
{
    struct pool_worker *worker = context;
    hang_up(worker);
    pool_kill(worker, "crashed");
}

static void exited(void *context)
{
    struct pool_worker *worker = context;
    worker->exited = true;
    if (worker->state != POOL_LEAVING)
        pool_kill(worker, "crashed");
}

static void target_exited(void *context)
{
    struct pool_worker *worker = context;
    worker->target_exited = true;
}

static void spawned(void *context, const struct started_worker *started)
{
    static const struct channel_events events = {received, refused, ended};
    struct pool_worker *worker = context;
    struct broker *broker = worker->broker;
    if (!started) {
        worker->exited = true;
        pool_kill(worker, "start_failed");
        return;
    }
    worker->job = started->job;
    worker->process = started->process;
    worker->exit_watch = loop_watch(broker->loop, started->exit, exited, worker);
    worker->channel =
        channel_open(broker->loop, started->from_worker, started->to_worker,
                     (struct frame_reader){.limit = FRAME_REPLY_LIMIT, .payloads = true}, &events, worker);
    if (worker->job)
        store_write_worker(&broker->ledger.database, worker->process);
    if (worker->state == POOL_STARTING)
        pool_send(worker, rpc_request(0, "initialize", cJSON_CreateObject()));
    else if (worker->cause)
        pool_kill(worker, worker->cause);
    else
        hang_up(worker);
}

static struct pool_worker *start_worker(struct broker *broker, int64_t now)
{
    struct pool *pool = &broker->pool;
    struct pool_worker *worker = memory_new(1, sizeof *worker);
    *worker = (struct pool_worker){pool->workers, broker, ++pool->last_generation};
    worker->deadline = broker->options.watchdogs ? now + HANDSHAKE_MS : TURN_NEVER;
    pool->workers = worker;
    worker_start(broker->loop, broker->options.worker_thread, spawned, worker);
    return worker;
}

struct census {
    int alive, in_use;
    struct pool_worker *spare, *least_missed;
};

static struct census take_census(const struct pool *pool)
{
    struct census census = {0};
    for (struct pool_worker *worker = pool->workers; worker; worker = worker->next) {
        census.alive += worker->state != POOL_LEAVING;
        census.in_use += worker->state != POOL_LEAVING && worker->requests;
        if (is_spare(worker)) {
            if (!census.spare || worker->state > census.spare->state)
                census.spare = worker;
        } else if (worker->state == POOL_READY && !worker->requests) {
            const struct pool_worker *best = census.least_missed;
            if (!best || worker->snapshots_expire < best->snapshots_expire ||
                (worker->snapshots_expire == best->snapshots_expire && worker->deadline < best->deadline))
                census.least_missed = worker;
        }
    }
    return census;
}

static struct pool_worker *find_free_worker(struct broker *broker, const struct census *census, int64_t now)
{
    if (census->spare)
        return census->spare;
    if (now < broker->pool.next_start) {
        broker->pool.room_wanted = true;
        return NULL;
    }
    if (census->alive >= POOL_LIMIT && census->least_missed)
        dismiss(census->least_missed, now);
    return start_worker(broker, now);
}

bool pool_acquire(struct broker *broker, struct pool_need need, struct pool_worker **worker, struct error *error)
{
    struct pool *pool = &broker->pool;
    int64_t now = clock_now();
    *worker = NULL;
    for (struct pool_worker *other = pool->workers; other && need.target.pid; other = other->next) {
        if (process_same(other->target, need.target) && other->state == POOL_LEAVING && other->cause) {
            *worker = NULL;
            return true;
        }
        if (process_same(other->target, need.target) && other->state <= POOL_READY && !*worker)
            *worker = other;
    }

    struct census census = take_census(pool);
    if (!(*worker && (*worker)->requests) && census.in_use >= POOL_LIMIT - !need.for_holder) {
        *worker = NULL;
        return true;
    }
    if (!*worker) {
        if (!census.spare && pool->failed_starts >= START_BUDGET && now < pool->next_start) {
            error_set(error, ERR_WORKER_UNAVAILABLE, "A worker failed to start %d times in a row.",
                      pool->failed_starts);
            return error_hint(error, "The broker tries again in 10 s. 'winapp-ui broker log' has the cause.");
        }
        *worker = find_free_worker(broker, &census, now);
        if (!*worker)
            return true;
        (*worker)->target = need.target;
        (*worker)->dedicated = !need.target.pid;
        HANDLE target = need.target.pid ? process_open(need.target, 0) : NULL;
        (*worker)->target_watch = target ? loop_watch(broker->loop, target, target_exited, *worker) : NULL;
        pool->spare_due = now + SPARE_DELAY_MS;
    }
    (*worker)->requests++;
    return true;
}

struct pool_worker *pool_acquire_generation(struct pool *pool, int64_t generation)
{
    for (struct pool_worker *worker = pool->workers; worker; worker = worker->next) {
        if (worker->generation == generation && worker->state == POOL_READY && worker->target.pid) {
            worker->requests++;
            return worker;
        }
    }
    return NULL;
}

void pool_release(struct pool_worker *worker)
{
    worker->requests--;
    worker->dedicated = false;
    if (worker->state == POOL_READY)
        worker->deadline = clock_now() + SNAPSHOT_LIFETIME_MS;
    if (worker->state == POOL_CONDEMNED && !worker->mutations)
        pool_kill(worker, worker->cause);
}

static void count_failed_start(struct pool *pool, int64_t now)
{
    pool->failed_starts++;
    pool->next_start =
        now + (pool->failed_starts < START_BUDGET ? START_BACKOFF_MS << (pool->failed_starts - 1) : BUDGET_REFILL_MS);
}

static void bury(struct pool_worker *worker, int64_t now)
{
    struct broker *broker = worker->broker;
    if (worker->cause) {
        cJSON *entry = cJSON_CreateObject();
        json_set_integer(entry, "pid", worker->process.pid);
        json_set_integer(entry, "targetPid", worker->target.pid);
        json_set_text(entry, "cause", worker->cause);
        journal_write(&broker->ledger.database, "worker_killed", entry);
        if (!worker->greeted)
            count_failed_start(&broker->pool, now);
    }
    dispatch_worker_gone(worker);
    store_remove_worker(&broker->ledger.database, worker->process.pid);
    loop_end_watch(worker->exit_watch);
    loop_end_watch(worker->target_watch);
    if (worker->job)
        CloseHandle(worker->job);
    free(worker);
}

static bool is_gone(const struct pool_worker *worker)
{
    return worker->exited && !worker->channel;
}

static bool is_unwanted(const struct pool_worker *worker, const struct pool_worker *spare)
{
    if (worker->requests || worker->state > POOL_READY)
        return false;
    return worker->broker->stopping || worker->target_exited || (is_spare(worker) && worker != spare);
}

static int64_t deadline_of(const struct pool_worker *worker)
{
    bool timed = worker->state == POOL_READY ? !worker->requests && !is_spare(worker) : worker->state != POOL_CONDEMNED;
    return timed ? worker->deadline : TURN_NEVER;
}

static bool wants_spare(const struct broker *broker, const struct census *census)
{
    return !census->spare && census->alive < POOL_LIMIT && !broker->stopping &&
           broker->pool.failed_starts < START_BUDGET;
}

static int64_t spare_time(const struct pool *pool)
{
    return pool->spare_due > pool->next_start ? pool->spare_due : pool->next_start;
}

void pool_tend(struct broker *broker, int64_t now)
{
    struct pool *pool = &broker->pool;
    const struct pool_worker *spare = take_census(pool).spare;
    pool->room_wanted = false;
    for (struct pool_worker **link = &pool->workers; *link;) {
        struct pool_worker *worker = *link;
        if (is_gone(worker)) {
            *link = worker->next;
            bury(worker, now);
            continue;
        }
        bool overdue = deadline_of(worker) <= now;
        if (is_unwanted(worker, spare) || (overdue && worker->state == POOL_READY))
            dismiss(worker, now);
        else if (overdue)
            pool_kill(worker, worker->state == POOL_STARTING ? "handshake_timeout" : "slow_to_exit");
        link = &worker->next;
    }
    struct census census = take_census(pool);
    if (wants_spare(broker, &census) && spare_time(pool) <= now)
        start_worker(broker, now);
}

int64_t pool_wake_time(const struct broker *broker)
{
    const struct pool *pool = &broker->pool;
    struct census census = take_census(pool);
    int64_t wake = wants_spare(broker, &census) ? spare_time(pool) : TURN_NEVER;
    if (pool->room_wanted)
        wake = earlier(wake, pool->next_start);
    for (const struct pool_worker *worker = pool->workers; worker; worker = worker->next)
        wake = earlier(wake, is_gone(worker) || is_unwanted(worker, census.spare) ? 0 : deadline_of(worker));
    return wake;
}

cJSON *pool_describe(const struct pool *pool)
{
    static const char *const states[] = {"starting", "idle", "condemned", "exiting"};
    cJSON *list = cJSON_CreateArray();
    for (const struct pool_worker *worker = pool->workers; worker; worker = worker->next) {
        const char *ready = worker->requests ? "busy" : (is_spare(worker) ? "spare" : "idle");
        cJSON *item = json_add_object(list);
        json_set_integer(item, "pid", worker->process.pid);
        json_set_integer(item, "targetPid", worker->target.pid);
        json_set_integer(item, "generation", worker->generation);
        json_set_text(item, "state", worker->state == POOL_READY ? ready : states[worker->state]);
    }
    return list;
}
