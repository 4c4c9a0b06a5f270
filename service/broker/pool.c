#include "service/broker/pool.h"

#include "common/base/memory.h"
#include "common/protocol/framing.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "common/win/trace.h"
#include "service/turns/turns.h"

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

void pool_send_bytes(struct pool_worker *worker, cJSON *message, const void *bytes, size_t size)
{
    if (worker->connected)
        worker->pool->host->send(worker, message, bytes, size);
    else
        cJSON_Delete(message);
}

void pool_send(struct pool_worker *worker, cJSON *message)
{
    pool_send_bytes(worker, message, NULL, 0);
}

void pool_retire(struct pool_worker *worker, const char *cause)
{
    if (!worker->retirement)
        worker->retirement = cause;
}

void pool_kill(struct pool_worker *worker, const char *cause)
{
    if (!worker->cause)
        worker->cause = cause;
    worker->state = POOL_LEAVING;
    worker->deadline = TURN_NEVER;
    trace("worker %lld: ending (%s)", (long long)worker->generation, worker->cause);
    worker->pool->host->kill(worker);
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
    /* A thread that is stuck in the application would not let it exit. */
    if (worker->retirement || worker->abandoned) {
        pool_kill(worker, worker->retirement ? worker->retirement : "cancel_ignored");
        return;
    }
    worker->state = POOL_LEAVING;
    worker->deadline = now + CANCEL_GRACE_MS;
    trace("worker %lld: dismissed", (long long)worker->generation);
    worker->pool->host->hang_up(worker);
}

void pool_note_started(struct pool_worker *worker)
{
    /* It may have been killed or dismissed while there was no process yet to tell. */
    if (worker->state == POOL_STARTING)
        pool_send(worker, rpc_request(0, "initialize", cJSON_CreateObject()));
    else if (worker->cause)
        pool_kill(worker, worker->cause);
    else
        worker->pool->host->hang_up(worker);
}

void pool_note_greeting(struct pool_worker *worker, const cJSON *message, int64_t now)
{
    if (worker->state != POOL_STARTING)
        return;
    if (json_integer(json_get(message, "result"), "brokerProtocol") != PROTOCOL_VERSION) {
        pool_kill(worker, "wrong_version");
        return;
    }
    worker->greeted = true;
    worker->state = POOL_READY;
    worker->deadline = now + SNAPSHOT_LIFETIME_MS;
    worker->pool->failed_starts = 0;
    trace("worker %lld: ready, PID %lu", (long long)worker->generation, worker->process.pid);
}

void pool_note_exit(struct pool_worker *worker, const char *cause)
{
    worker->exited = true;
    if (worker->state != POOL_LEAVING)
        pool_kill(worker, cause);
}

static struct pool_worker *start_worker(struct pool *pool, int64_t now)
{
    struct pool_worker *worker = memory_new(1, sizeof *worker);
    pool->last_generation++;
    *worker = (struct pool_worker){.next = pool->workers,
                                   .pool = pool,
                                   .generation = pool->last_generation,
                                   .deadline = pool->watchdogs ? now + HANDSHAKE_MS : TURN_NEVER};
    pool->workers = worker;
    trace("worker %lld: starting", (long long)worker->generation);
    pool->host->start(worker);
    return worker;
}

struct census {
    int alive, in_use;
    int dispensable; /* idle, and without a snapshot */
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
            census.dispensable += !worker->snapshots_expire;
            if (!best || worker->snapshots_expire < best->snapshots_expire ||
                (worker->snapshots_expire == best->snapshots_expire && worker->deadline < best->deadline))
                census.least_missed = worker;
        }
    }
    return census;
}

static struct pool_worker *find_free_worker(struct pool *pool, const struct census *census, int64_t now)
{
    if (census->spare)
        return census->spare;
    if (now < pool->next_start) {
        pool->room_wanted = true;
        return NULL;
    }
    if (census->alive >= POOL_LIMIT && census->least_missed)
        dismiss(census->least_missed, now);
    return start_worker(pool, now);
}

/* A killed worker may still act on its target until it is gone, so no other may begin there. */
static bool is_dying_on(const struct pool *pool, struct process_id target)
{
    for (const struct pool_worker *worker = pool->workers; worker && target.pid; worker = worker->next)
        if (process_same(worker->target, target) && worker->state == POOL_LEAVING && worker->cause)
            return true;
    return false;
}

static struct pool_worker *worker_of(const struct pool *pool, struct process_id target)
{
    for (struct pool_worker *worker = pool->workers; worker && target.pid; worker = worker->next)
        if (process_same(worker->target, target) && worker->state <= POOL_READY && !worker->retirement)
            return worker;
    return NULL;
}

static void assign(struct pool_worker *worker, struct process_id target, int64_t now)
{
    worker->target = target;
    worker->dedicated = !target.pid;
    if (target.pid)
        worker->pool->host->watch_target(worker);
    worker->pool->spare_due = now + SPARE_DELAY_MS;
}

bool pool_acquire(struct pool *pool, struct pool_need need, int64_t now, struct pool_worker **worker,
                  struct error *error)
{
    static const int slots[] = {[POOL_FOR_BUSY_OWNER] = POOL_BUSY_OWNER_LIMIT,
                                [POOL_FOR_ANYONE] = POOL_LIMIT - 1,
                                [POOL_FOR_HOLDER] = POOL_LIMIT,
                                [POOL_FOR_RELEASE] = POOL_LIMIT + 1};
    *worker = NULL;
    if (is_dying_on(pool, need.target))
        return true;
    struct pool_worker *chosen = worker_of(pool, need.target);
    struct census census = take_census(pool);
    bool takes_a_slot = !chosen || !chosen->requests;
    if (takes_a_slot && census.in_use >= slots[need.rank])
        return true;
    if (!chosen) {
        if (!census.spare && pool->failed_starts >= START_BUDGET && now < pool->next_start) {
            error_set(error, ERR_WORKER_UNAVAILABLE, "A worker failed to start %d times in a row.",
                      pool->failed_starts);
            return error_hint(error, "The broker tries again in 10 s. 'winapp-ui broker log' has the cause.");
        }
        chosen = find_free_worker(pool, &census, now);
        if (!chosen)
            return true;
        assign(chosen, need.target, now);
    }
    chosen->requests++;
    *worker = chosen;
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

void pool_release(struct pool_worker *worker, int64_t now)
{
    worker->requests--;
    worker->dedicated = false;
    if (worker->state == POOL_READY)
        worker->deadline = now + SNAPSHOT_LIFETIME_MS;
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
    if (worker->cause && !worker->greeted)
        count_failed_start(worker->pool, now);
    trace("worker %lld: gone", (long long)worker->generation);
    worker->pool->host->bury(worker);
    free(worker);
}

static bool is_gone(const struct pool_worker *worker)
{
    return worker->exited && !worker->connected;
}

/* NULL also when a release has left the pool over its limit. */
static const struct pool_worker *spare_to_keep(const struct pool *pool)
{
    struct census census = take_census(pool);
    return census.alive > POOL_LIMIT ? NULL : census.spare;
}

static bool is_unwanted(const struct pool_worker *worker, const struct pool_worker *spare)
{
    if (worker->requests || worker->state > POOL_READY)
        return false;
    if (worker->retirement && !worker->snapshots_expire)
        return true;
    return worker->pool->closing || worker->target_exited || (is_spare(worker) && worker != spare);
}

static int64_t deadline_of(const struct pool_worker *worker)
{
    bool timed = worker->state == POOL_READY ? !worker->requests && !is_spare(worker) : worker->state != POOL_CONDEMNED;
    return timed ? worker->deadline : TURN_NEVER;
}

static bool wants_spare(const struct pool *pool, const struct census *census)
{
    return !census->spare && census->alive < POOL_LIMIT && !pool->closing && pool->failed_starts < START_BUDGET;
}

static int64_t spare_time(const struct pool *pool)
{
    return pool->spare_due > pool->next_start ? pool->spare_due : pool->next_start;
}

void pool_tend(struct pool *pool, int64_t now)
{
    const struct pool_worker *spare = spare_to_keep(pool);
    pool->room_wanted = false;
    for (struct pool_worker **link = &pool->workers; *link;) {
        struct pool_worker *worker = *link;
        if (is_gone(worker)) {
            *link = worker->next;
            bury(worker, now);
            continue;
        }
        if (worker->snapshots_expire <= now)
            worker->snapshots_expire = 0;
        bool overdue = deadline_of(worker) <= now;
        if (is_unwanted(worker, spare) || (overdue && worker->state == POOL_READY))
            dismiss(worker, now);
        else if (overdue)
            pool_kill(worker, worker->state == POOL_STARTING ? "handshake_timeout" : "slow_to_exit");
        link = &worker->next;
    }
    struct census census = take_census(pool);
    /* The spare is one of the idle. */
    for (; census.dispensable >= POOL_IDLE_LIMIT; census = take_census(pool))
        dismiss(census.least_missed, now);
    if (wants_spare(pool, &census) && spare_time(pool) <= now)
        start_worker(pool, now);
}

int64_t pool_wake_time(const struct pool *pool)
{
    struct census census = take_census(pool);
    const struct pool_worker *spare = spare_to_keep(pool);
    int64_t wake = wants_spare(pool, &census) ? spare_time(pool) : TURN_NEVER;
    if (census.dispensable >= POOL_IDLE_LIMIT)
        return 0;
    if (pool->room_wanted)
        wake = clock_earlier(wake, pool->next_start);
    for (const struct pool_worker *worker = pool->workers; worker; worker = worker->next)
        wake = clock_earlier(wake, is_gone(worker) || is_unwanted(worker, spare) ? 0 : deadline_of(worker));
    return wake;
}

struct shown_worker_list pool_describe(struct arena *arena, const struct pool *pool)
{
    static const char *const states[] = {"starting", "idle", "condemned", "exiting"};
    size_t count = 0;
    for (const struct pool_worker *worker = pool->workers; worker; worker = worker->next)
        count++;
    struct shown_worker_list list = {arena_new(arena, count, sizeof *list.items)};
    for (const struct pool_worker *worker = pool->workers; worker; worker = worker->next) {
        const char *idle = worker->retirement ? "retired" : "idle";
        const char *ready = worker->requests ? "busy" : (is_spare(worker) ? "spare" : idle);
        list.items[list.count++] =
            (struct shown_worker){.pid = worker->process.pid,
                                  .target_pid = worker->target.pid,
                                  .generation = worker->generation,
                                  .state = worker->state == POOL_READY ? ready : states[worker->state]};
    }
    return list;
}
