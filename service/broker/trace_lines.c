#include "service/broker/trace_lines.h"

#include "common/protocol/framing.h"
#include "common/win/clock.h"
#include "common/win/trace.h"
#include "service/broker/loop.h"

static struct {
    SRWLOCK lock;
    cJSON *entries;
} gathered;

cJSON *trace_lines_entry(unsigned long pid, const char *text)
{
    char time[CLOCK_TEXT_SIZE];
    clock_format(clock_wall(), time);
    cJSON *entry = cJSON_CreateObject();
    json_set_text(entry, "time", time);
    json_set_integer(entry, "pid", pid);
    json_set_text(entry, "text", text);
    return entry;
}

static void gather(void *context, unsigned long pid, const char *text)
{
    const struct broker *broker = context;
    AcquireSRWLockExclusive(&gathered.lock);
    if (!gathered.entries) {
        gathered.entries = cJSON_CreateArray();
        loop_wake(broker->loop);
    }
    cJSON_AddItemToArray(gathered.entries, trace_lines_entry(pid, text));
    ReleaseSRWLockExclusive(&gathered.lock);
}

cJSON *trace_lines_take(void)
{
    AcquireSRWLockExclusive(&gathered.lock);
    cJSON *entries = gathered.entries;
    gathered.entries = NULL;
    ReleaseSRWLockExclusive(&gathered.lock);
    return entries;
}

static void tell_worker(const struct broker *broker, struct pool_worker *worker)
{
    /* A worker that is a thread shares the broker's own switch. */
    if (broker->options.worker_thread || !worker->greeted)
        return;
    cJSON *params = cJSON_CreateObject();
    json_set_flag(params, "on", trace_is_on);
    pool_send(worker, rpc_notification("trace", params));
}

void trace_lines_welcome(const struct broker *broker, struct pool_worker *worker)
{
    if (trace_is_on)
        tell_worker(broker, worker);
}

void trace_lines_switch(struct broker *broker, bool on)
{
    if (on == trace_is_on)
        return;
    if (on) {
        trace_start(gather, broker);
    } else {
        trace_stop(broker);
        cJSON_Delete(trace_lines_take());
    }
    for (struct pool_worker *worker = broker->pool.workers; worker; worker = worker->next)
        tell_worker(broker, worker);
}
