#include "service/host/tenant.h"

#include "common/win/wide.h"

static void CALLBACK pass_on(void *broker_stop_event, BOOLEAN timed_out)
{
    (void)timed_out;
    SetEvent(broker_stop_event);
}

static bool is_set(HANDLE event)
{
    return WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
}

/* The process ends when this returns, which closes the handles and the wait. */
enum broker_exit tenant_run(const wchar_t *stop_name, const struct broker_options *options, struct error *error)
{
    wchar_t name[ENDPOINT_NAME_SIZE];
    HANDLE service_stop = OpenEventW(SYNCHRONIZE, FALSE, stop_name), relay;
    /* Made here, so that a stop which comes before the broker listens is kept for it. */
    endpoint_object_name("stop", name);
    HANDLE stop = service_stop ? CreateEventW(NULL, FALSE, FALSE, name) : NULL;
    endpoint_object_name("broker", name);
    HANDLE election = stop ? CreateMutexW(NULL, FALSE, name) : NULL;
    if (!election || !RegisterWaitForSingleObject(&relay, service_stop, pass_on, stop, INFINITE, WT_EXECUTEONLYONCE)) {
        wide_fail(error, ERR_COORDINATION_UNAVAILABLE, GetLastError(), "Cannot listen for the service's stop");
        return BROKER_EXIT_FAILED;
    }

    enum broker_exit code = is_set(service_stop) ? BROKER_EXIT_ALREADY_RUNNING : broker_run(options, error);
    if (code != BROKER_EXIT_ALREADY_RUNNING)
        return code;

    /* A broker that stops on purpose releases the mutex. One that crashes abandons it. */
    bool crashed = WaitForSingleObject(election, INFINITE) == WAIT_ABANDONED;
    if (crashed && !is_set(service_stop))
        code = broker_run(options, error);
    else
        code = BROKER_EXIT_STOPPED;
    ReleaseMutex(election);
    return code;
}
