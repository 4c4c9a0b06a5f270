#include "service/worker/jobs.h"

#include "common/base/memory.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/finding/reader.h"

#include <objbase.h>
#include <stdlib.h>

enum {
    TICKS_PER_MS = 10000
};

struct lane_ticket {
    struct worker *worker;
    enum lane lane;
};

static const DWORD most_threads[LANE_COUNT] = {
    [LANE_VERBS] = 256, [LANE_RESUMED] = 8, [LANE_ELEMENTS] = 1, [LANE_CAPTURE] = 1};

struct worker *jobs_open(HANDLE out, bool for_broker)
{
    struct worker *worker = memory_new(1, sizeof *worker);
    *worker = (struct worker){.out = {out}, .for_broker = for_broker, .references = 1};
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        worker->pools[lane] = CreateThreadpool(NULL);
        /* Only a lack of memory makes it fail, which ends the process here as it does anywhere. */
        if (!worker->pools[lane])
            abort();
        SetThreadpoolThreadMaximum(worker->pools[lane], most_threads[lane]);
        InitializeThreadpoolEnvironment(&worker->lanes[lane]);
        SetThreadpoolCallbackPool(&worker->lanes[lane], worker->pools[lane]);
        SetThreadpoolCallbackRunsLong(&worker->lanes[lane]);
    }
    return worker;
}

static void notify_broker(struct call *call, const char *method, cJSON *params, const void *bytes, size_t size)
{
    struct job *job = CONTAINING_RECORD(call, struct job, call);
    if (job->lane != LANE_VERBS) {
        cJSON_Delete(params);
        return;
    }
    json_set(params, "id", json_copy(job->id));
    stream_write_frame(&job->worker->out, rpc_notification(method, params), bytes, size);
}

struct job *job_new(struct worker *worker, const cJSON *id, enum lane lane, job_function *run, cJSON *params)
{
    struct job *job = memory_new(1, sizeof *job);
    *job = (struct job){.worker = worker, .id = json_copy(id), .params = params, .lane = lane, .run = run};
    job->call = (struct call){.cancel_event = CreateEventW(NULL, TRUE, FALSE, NULL),
                              .sink = notify_broker,
                              .for_broker = worker->for_broker,
                              .snapshots = &worker->snapshots};
    return job;
}

static void job_free(struct job *job)
{
    if (job->alarm)
        CloseThreadpoolWait(job->alarm);
    call_release(&job->call);
    cJSON_Delete(job->params);
    cJSON_Delete(job->id);
    free(job);
}

struct job *jobs_find(struct worker *worker, const cJSON *id)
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

/* On a pool thread, since letting go of an element may wait for its application. */
static void CALLBACK free_worker(PTP_CALLBACK_INSTANCE instance, void *context)
{
    (void)instance;
    struct worker *worker = context;
    snapshots_clear(&worker->snapshots);
    while (worker->idle_readers) {
        struct reader *reader = worker->idle_readers;
        worker->idle_readers = reader->next;
        reader_free(reader);
    }
    if (worker->apartment)
        CoDecrementMTAUsage(worker->apartment);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        CloseThreadpool(worker->pools[lane]);
    CloseHandle(worker->out.stream);
    SetEvent(worker->gone);
    CloseHandle(worker->gone);
    free(worker);
}

static void leave(struct worker *worker)
{
    AcquireSRWLockExclusive(&worker->lock);
    int left = --worker->references;
    ReleaseSRWLockExclusive(&worker->lock);
    if (!left)
        TrySubmitThreadpoolCallback(free_worker, worker, NULL);
}

static struct reader *borrow_reader(struct worker *worker)
{
    AcquireSRWLockExclusive(&worker->lock);
    /* Readers and snapshots outlive the threads that made them, and so must their apartment. */
    if (!worker->apartment)
        CoIncrementMTAUsage((CO_MTA_USAGE_COOKIE *)&worker->apartment);
    /* One that a call behind a dialog is still using is passed over. */
    struct reader **link = &worker->idle_readers;
    while (*link && (*link)->borrowers)
        link = &(*link)->next;
    struct reader *reader = *link;
    if (reader)
        *link = reader->next;
    ReleaseSRWLockExclusive(&worker->lock);
    return reader ? reader : memory_new(1, sizeof *reader);
}

static void return_reader(struct worker *worker, struct reader *reader)
{
    AcquireSRWLockExclusive(&worker->lock);
    reader->next = worker->idle_readers;
    worker->idle_readers = reader;
    ReleaseSRWLockExclusive(&worker->lock);
}

static void CALLBACK prepare_reader(PTP_CALLBACK_INSTANCE instance, void *context)
{
    (void)instance;
    struct worker *worker = context;
    HRESULT apartment = CoInitializeEx(NULL, COINIT_MULTITHREADED | COINIT_DISABLE_OLE1DDE);
    struct reader *reader = borrow_reader(worker);
    reader_open_uia(reader);
    /* It goes last, since a command may have come meanwhile and left a reader that remembers its element. */
    AcquireSRWLockExclusive(&worker->lock);
    struct reader **link = &worker->idle_readers;
    while (*link)
        link = &(*link)->next;
    *link = reader;
    reader->next = NULL;
    ReleaseSRWLockExclusive(&worker->lock);
    if (SUCCEEDED(apartment))
        CoUninitialize();
    leave(worker);
}

void jobs_warm_up(struct worker *worker)
{
    worker->references++;
    if (!TrySubmitThreadpoolCallback(prepare_reader, worker, &worker->lanes[LANE_VERBS]))
        worker->references--;
}

static void finish(struct job *job, cJSON *reply)
{
    struct worker *worker = job->worker;
    AcquireSRWLockExclusive(&worker->lock);
    *link_to(worker, job) = job->next;
    ReleaseSRWLockExclusive(&worker->lock);
    stream_write_frame(&worker->out, reply, NULL, 0);
    job_free(job);
}

static void set_alarm(struct job *job, HANDLE event, int64_t until)
{
    /* A negative time is relative. */
    ULARGE_INTEGER span = {.QuadPart = (ULONGLONG)(-(LONGLONG)clock_until(until) * TICKS_PER_MS)};
    SetThreadpoolWait(job->alarm, event, &(FILETIME){span.LowPart, span.HighPart});
}

static void CALLBACK wake(PTP_CALLBACK_INSTANCE instance, void *context, PTP_WAIT wait, TP_WAIT_RESULT result);

static void park(struct job *job)
{
    if (!job->alarm)
        job->alarm = CreateThreadpoolWait(wake, job, &job->worker->lanes[LANE_RESUMED]);
    if (!job->alarm)
        abort();
    job->rested = false;
    set_alarm(job, job->call.cancel_event, job->call.parking.not_before);
}

static void run_job(struct job *job)
{
    struct worker *worker = job->worker;
    HRESULT apartment = CoInitializeEx(NULL, COINIT_MULTITHREADED | COINIT_DISABLE_OLE1DDE);
    struct reader *reader = borrow_reader(worker);
    job->call.reader = reader;
    job->call.parking = (struct parking){0};
    cJSON *reply = job->run(job);
    /* Before the reply, so that the caller's next command finds this reader and what it remembers. */
    return_reader(worker, reader);
    if (reply)
        finish(job, reply);
    if (SUCCEEDED(apartment))
        CoUninitialize();
    if (reply)
        leave(worker);
    else
        park(job);
}

static void CALLBACK wake(PTP_CALLBACK_INSTANCE instance, void *context, PTP_WAIT wait, TP_WAIT_RESULT result)
{
    (void)instance, (void)wait;
    struct job *job = context;
    if (job->rested || result == WAIT_OBJECT_0) {
        run_job(job);
        return;
    }
    job->rested = true;
    set_alarm(job, call_wake_event(&job->call), job->call.parking.until);
}

/* The pool promises no order, so each callback takes the oldest job of its lane, whichever job it was made for. */
static void CALLBACK run_oldest(PTP_CALLBACK_INSTANCE instance, void *context)
{
    (void)instance;
    struct lane_ticket *ticket = context;
    struct worker *worker = ticket->worker;
    AcquireSRWLockExclusive(&worker->lock);
    struct job *job = worker->jobs;
    while (job->started || job->lane != ticket->lane)
        job = job->next;
    job->started = true;
    ReleaseSRWLockExclusive(&worker->lock);
    free(ticket);
    run_job(job);
}

static int count_queued(const struct worker *worker, enum lane lane)
{
    int count = 0;
    for (const struct job *job = worker->jobs; job; job = job->next)
        count += job->lane == lane && !job->started;
    return count;
}

bool jobs_submit(struct job *job)
{
    struct worker *worker = job->worker;
    struct lane_ticket *ticket = memory_new(1, sizeof *ticket);
    *ticket = (struct lane_ticket){worker, job->lane};
    AcquireSRWLockExclusive(&worker->lock);
    bool accepted = job->lane == LANE_VERBS || count_queued(worker, job->lane) < HELPER_MAX_QUEUED;
    if (accepted)
        accepted = TrySubmitThreadpoolCallback(run_oldest, ticket, &worker->lanes[job->lane]);
    if (accepted) {
        *link_to(worker, NULL) = job;
        worker->references++;
    }
    ReleaseSRWLockExclusive(&worker->lock);
    if (!accepted) {
        free(ticket);
        job_free(job);
    }
    return accepted;
}

bool jobs_close(struct worker *worker, unsigned long wait_ms)
{
    HANDLE gone = CreateEventW(NULL, TRUE, FALSE, NULL), process = GetCurrentProcess();
    DuplicateHandle(process, gone, process, &worker->gone, 0, FALSE, DUPLICATE_SAME_ACCESS);
    AcquireSRWLockExclusive(&worker->lock);
    for (struct job *job = worker->jobs; job; job = job->next)
        call_cancel(&job->call);
    ReleaseSRWLockExclusive(&worker->lock);
    leave(worker);
    bool all_ended = WaitForSingleObject(gone, wait_ms) == WAIT_OBJECT_0;
    CloseHandle(gone);
    return all_ended;
}
