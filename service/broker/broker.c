#include "service/broker/broker.h"

#include "common/win/clock.h"
#include "service/broker/cancel.h"
#include "service/broker/conversation.h"
#include "service/broker/held_input.h"
#include "service/broker/ledger.h"
#include "service/broker/listener.h"
#include "service/broker/live_views.h"
#include "service/broker/owners.h"
#include "service/broker/person_watch.h"
#include "service/broker/settings.h"
#include "service/broker/start.h"
#include "service/broker/worker_process.h"
#include "service/desktop/board.h"

static void post_wait_count(const struct broker *broker)
{
    LONG waits = 0;
    for (const struct request *request = broker->requests; request; request = request->next)
        waits += request->parked;
    board()->waits = waits;
}

/* Carries out whatever the last event has made possible. Returns when to do so again, if nothing happens first. */
static int64_t settle(struct broker *broker)
{
    int64_t now = clock_now();
    if (broker->turns.person_active)
        person_watch_look(broker, now);
    else
        person_watch_report(broker, now);
    person_watch_tend(broker, now);
    pool_tend(&broker->pool, now);
    held_input_tend(broker, now);
    int64_t wake = start_and_advance(broker, now);
    wake = clock_earlier(wake, person_watch_tend(broker, now));
    wake = clock_earlier(wake, listener_tend(broker, now));
    wake = clock_earlier(wake, conversations_tend(broker, now));

    struct error retried_later;
    ledger_commit(broker, &retried_later);
    wake = clock_earlier(wake, live_views_feed(broker, now));
    requests_sweep(broker);
    owners_sweep(broker);
    post_wait_count(broker);
    wake = clock_earlier(wake, pool_wake_time(&broker->pool));
    wake = clock_earlier(wake, held_input_wake_time(broker));
    return clock_earlier(wake, turns_wake_time(&broker->turns));
}

static int64_t stop_if_idle(struct broker *broker, int64_t wake)
{
    if (!broker->options.idle_exit_ms || broker->connections || broker->requests || broker->turns.holder ||
        broker->stopping)
        return wake;
    int64_t limit = broker->last_used + broker->options.idle_exit_ms;
    if (limit <= clock_now())
        cancel_and_stop(broker, "idle");
    return clock_earlier(wake, limit);
}

static void announce_ready(void)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("ready", name);
    HANDLE ready = OpenEventW(EVENT_MODIFY_STATE, FALSE, name);
    if (ready) {
        SetEvent(ready);
        CloseHandle(ready);
    }
}

static void stop_on_request(void *broker)
{
    cancel_and_stop(broker, "signal");
}

static void serve(struct broker *broker)
{
    /* The service, and Ctrl+C in a console, stop the broker through this event. */
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("stop", name);
    HANDLE stop = CreateEventW(NULL, FALSE, FALSE, name);
    struct watch *stop_watch = stop ? loop_watch(broker->loop, stop, stop_on_request, broker) : NULL;

    announce_ready();
    for (;;) {
        int64_t wake = stop_if_idle(broker, settle(broker));
        if (broker->stopping && !broker->requests && !broker->pool.workers)
            break;
        loop_run_once(broker->loop, wake);
    }
    loop_end_watch(stop_watch);
}

enum broker_exit broker_run(const struct broker_options *options, struct error *error)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("broker", name);
    HANDLE election = CreateMutexW(NULL, FALSE, name);
    /* A predecessor closes its pipe a moment before it lets go of this. */
    DWORD elected = election ? WaitForSingleObject(election, 250) : WAIT_FAILED;
    if (elected != WAIT_OBJECT_0 && elected != WAIT_ABANDONED) {
        error_set(error, ERR_COORDINATION_UNAVAILABLE, "Another broker already serves this session.");
        error_hint(error, "Run 'winapp-ui broker stop' first.");
        return BROKER_EXIT_ALREADY_RUNNING;
    }

    struct broker broker = {.options = *options, .loop = loop_create(), .started = clock_now()};
    broker.last_used = broker.started;
    broker.pool = (struct pool){.host = &worker_process_host, .watchdogs = options->watchdogs};
    /* The first worker starts while the store opens. Nothing is heard of it until the loop runs. */
    pool_tend(&broker.pool, broker.started);
    bool serving = ledger_open(&broker, error);
    if (serving) {
        board()->listening = false;
        settings_load(&broker);
        serving = listener_open(&broker, error);
    }
    if (serving)
        serve(&broker);
    person_watch_close(&broker);
    listener_close(&broker);
    conversations_close(&broker);
    ledger_close(&broker, serving);
    ReleaseMutex(election);
    CloseHandle(election);
    return serving ? BROKER_EXIT_STOPPED : BROKER_EXIT_FAILED;
}
