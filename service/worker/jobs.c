#include "service/worker/jobs.h"

#include "common/base/memory.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/finding/reader.h"

#include <objbase.h>
#include <stdlib.h>

enum {
    MAX_VERB_THREADS = 256
};

struct lane_thread {
    struct lane_thread *next_idle;
    struct worker *worker;
    enum lane_id lane;
    CONDITION_VARIABLE woken;
    bool idle;
};

static void notify_broker(struct call *call, const char *method, cJSON *params, const void *bytes, size_t size)
{
    struct job *job = call->sink_context;
    if (job->lane != LANE_VERBS) {
        cJSON_Delete(params);
        return;
    }
    json_set(params, "id", json_copy(job->id));
    stream_write_frame(&call->worker->out, rpc_notification(method, params), bytes, size);
}

struct job *job_new(struct worker *worker, const cJSON *id, const struct verb *verb, cJSON *request)
{
    struct job *job = memory_new(1, sizeof *job);
    call_init(&job->call, verb, request, notify_broker, job);
    job->call.worker = worker;
    job->call.cancel_event = CreateEventW(NULL, TRUE, FALSE, NULL);
    job->id = json_copy(id);
    return job;
}

static void job_free(struct job *job)
{
    CloseHandle(job->call.cancel_event);
    call_release(&job->call);
    cJSON_Delete(job->id);
    free(job);
}

struct job *lanes_find(struct worker *worker, const cJSON *id)
{
    struct job *job = worker->jobs;
    while (job && id && !cJSON_Compare(job->id, id, true))
        job = job->next;
    return job;
}

static struct job **link_to(struct worker *worker, const struct job *job)
{
    struct job **link = &worker->jobs;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

/* With the lock held. NULL once the worker is closing. */
static struct job *next_job(struct lane_thread *thread)
{
    struct worker *worker = thread->worker;
    struct lane *lane = &worker->lanes[thread->lane];
    while (!worker->closing) {
        for (struct job *job = worker->jobs; job && !thread->idle; job = job->next) {
            if (job->lane == thread->lane && !job->running) {
                job->running = true;
                lane->queued--;
                return job;
            }
        }
        if (!thread->idle) {
            thread->idle = true;
            thread->next_idle = lane->idle;
            lane->idle = thread;
        }
        SleepConditionVariableSRW(&thread->woken, &worker->lock, INFINITE, 0);
    }
    return NULL;
}

static bool wake_idle_thread(struct lane *lane)
{
    struct lane_thread *thread = lane->idle;
    if (thread) {
        lane->idle = thread->next_idle;
        thread->idle = false;
        WakeConditionVariable(&thread->woken);
    }
    return thread != NULL;
}

/* With the lock held, which it releases. */
static void leave(struct worker *worker)
{
    bool last = --worker->references == 0;
    ReleaseSRWLockExclusive(&worker->lock);
    if (!last)
        return;
    while (worker->jobs) {
        struct job *job = worker->jobs;
        worker->jobs = job->next;
        job_free(job);
    }
    baselines_free(&worker->baselines);
    CloseHandle(worker->out.stream);
    free(worker);
}

static DWORD WINAPI run_lane(void *context)
{
    struct lane_thread *thread = context;
    struct worker *worker = thread->worker;
    struct reader reader = {0};
    HRESULT apartment = CoInitializeEx(NULL, COINIT_MULTITHREADED | COINIT_DISABLE_OLE1DDE);

    AcquireSRWLockExclusive(&worker->lock);
    for (struct job *job; (job = next_job(thread)) != NULL;) {
        ReleaseSRWLockExclusive(&worker->lock);
        job->call.reader = &reader;
        cJSON *reply = job->reply(job, job->handler(&job->call));

        AcquireSRWLockExclusive(&worker->lock);
        *link_to(worker, job) = job->next;
        ReleaseSRWLockExclusive(&worker->lock);
        stream_write_frame(&worker->out, reply, NULL, 0);
        job_free(job);
        AcquireSRWLockExclusive(&worker->lock);
    }
    ReleaseSRWLockExclusive(&worker->lock);

    snapshots_clear(&worker->snapshots);
    reader_free(&reader);
    if (SUCCEEDED(apartment))
        CoUninitialize();
    free(thread);
    AcquireSRWLockExclusive(&worker->lock);
    leave(worker);
    return 0;
}

static bool add_thread(struct worker *worker, enum lane_id lane)
{
    struct lane_thread *thread = memory_new(1, sizeof *thread);
    *thread = (struct lane_thread){.worker = worker, .lane = lane};
    HANDLE handle = CreateThread(NULL, 0, run_lane, thread, 0, NULL);
    if (!handle) {
        free(thread);
        return false;
    }
    CloseHandle(handle);
    worker->lanes[lane].threads++;
    worker->references++;
    return true;
}

bool lanes_submit(struct job *job)
{
    struct worker *worker = job->call.worker;
    struct lane *lane = &worker->lanes[job->lane];
    AcquireSRWLockExclusive(&worker->lock);
    bool accepted = job->lane == LANE_VERBS || lane->queued < HELPER_MAX_QUEUED;
    if (accepted && !wake_idle_thread(lane) && lane->threads < (job->lane == LANE_VERBS ? MAX_VERB_THREADS : 1))
        accepted = add_thread(worker, job->lane) || lane->threads;
    if (accepted) {
        *link_to(worker, NULL) = job;
        lane->queued++;
    }
    ReleaseSRWLockExclusive(&worker->lock);
    if (!accepted)
        job_free(job);
    return accepted;
}

/* With the lock held. This runs once, on the way out, so it is not worth a condition variable. */
static void let_threads_run(struct worker *worker)
{
    ReleaseSRWLockExclusive(&worker->lock);
    Sleep(1);
    AcquireSRWLockExclusive(&worker->lock);
}

bool lanes_close(struct worker *worker, unsigned long wait_ms)
{
    int64_t until = clock_now() + wait_ms;
    AcquireSRWLockExclusive(&worker->lock);
    for (struct job *job = worker->jobs; job; job = job->next)
        call_cancel(&job->call);
    /* Jobs get a moment to reply, then threads to let go of the application. A stuck one is left behind. */
    while (worker->jobs && clock_now() < until)
        let_threads_run(worker);
    worker->closing = true;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        while (wake_idle_thread(&worker->lanes[lane])) {
        }
    while (worker->references > 1 && clock_now() < until)
        let_threads_run(worker);
    bool all_left = worker->references == 1;
    leave(worker);
    return all_left;
}
