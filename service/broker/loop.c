#include "service/broker/loop.h"

#include "common/base/memory.h"
#include "common/win/clock.h"

#include <stdlib.h>

struct watch {
    struct completion completion;
    HANDLE loop, object;
    PTP_WAIT wait;
    void (*signalled)(void *context);
    void *context;
    bool in_port;
};

HANDLE loop_create(void)
{
    return CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
}

bool loop_attach(HANDLE loop, HANDLE file)
{
    if (!CreateIoCompletionPort(file, loop, 0, 0))
        return false;
    /* A call that completes at once then queues nothing, which spares a trip through the port for each write. */
    return SetFileCompletionNotificationModes(file,
                                              FILE_SKIP_COMPLETION_PORT_ON_SUCCESS | FILE_SKIP_SET_EVENT_ON_HANDLE);
}

void loop_post(HANDLE loop, struct completion *completion)
{
    if (!PostQueuedCompletionStatus(loop, 0, 0, &completion->overlapped))
        abort();
}

void loop_wake(HANDLE loop)
{
    PostQueuedCompletionStatus(loop, 0, 0, NULL);
}

void loop_run_once(HANDLE loop, int64_t until)
{
    DWORD size = 0;
    ULONG_PTR key;
    OVERLAPPED *overlapped = NULL;
    bool succeeded = GetQueuedCompletionStatus(loop, &size, &key, &overlapped, clock_until(until));
    if (overlapped) {
        struct completion *completion = CONTAINING_RECORD(overlapped, struct completion, overlapped);
        completion->callback(completion, size, succeeded);
    }
}

static void deliver(struct completion *completion, DWORD size, bool succeeded)
{
    (void)size;
    (void)succeeded;
    struct watch *watch = CONTAINING_RECORD(completion, struct watch, completion);
    watch->in_port = false;
    if (watch->signalled)
        watch->signalled(watch->context);
    else
        free(watch);
}

static void CALLBACK relay(PTP_CALLBACK_INSTANCE instance, void *context, PTP_WAIT wait, TP_WAIT_RESULT result)
{
    (void)instance;
    (void)wait;
    (void)result;
    struct watch *watch = context;
    watch->in_port = true;
    loop_post(watch->loop, &watch->completion);
}

struct watch *loop_watch(HANDLE loop, HANDLE object, void (*signalled)(void *context), void *context)
{
    struct watch *watch = memory_new(1, sizeof *watch);
    *watch = (struct watch){.completion.callback = deliver, loop, object, NULL, signalled, context};
    watch->wait = CreateThreadpoolWait(relay, watch, NULL);
    if (!watch->wait)
        abort();
    SetThreadpoolWait(watch->wait, object, NULL);
    return watch;
}

void loop_end_watch(struct watch *watch)
{
    if (!watch)
        return;
    SetThreadpoolWait(watch->wait, NULL, NULL);
    WaitForThreadpoolWaitCallbacks(watch->wait, TRUE);
    CloseThreadpoolWait(watch->wait);
    CloseHandle(watch->object);
    watch->signalled = NULL;
    if (!watch->in_port)
        free(watch);
}
