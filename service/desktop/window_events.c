#include "service/desktop/window_events.h"

#include "common/base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    SHORTEST_GAP_MS = 5
};

struct listener {
    struct listener *next;
    DWORD pid;
    HANDLE stop;
    struct window_watch *watches;
};

struct window_watch {
    struct window_watch *next;
    struct listener *listener;
    HANDLE event;
};

static SRWLOCK lock = SRWLOCK_INIT;
static struct listener *listeners;

static void CALLBACK only_wake(HWINEVENTHOOK hook, DWORD event, HWND window, LONG object, LONG child, DWORD thread,
                               DWORD time)
{
    (void)hook, (void)event, (void)window, (void)object, (void)child, (void)thread, (void)time;
}

/* An out-of-context hook's events come to the message queue of the thread that set it (SetWinEventHook). */
static DWORD WINAPI listen_to_process(void *context)
{
    struct listener *listener = context;
    MSG message;
    HWINEVENTHOOK hook = SetWinEventHook(EVENT_OBJECT_CREATE, EVENT_OBJECT_VALUECHANGE, NULL, only_wake, listener->pid,
                                         0, WINEVENT_OUTOFCONTEXT);
    while (WaitForSingleObject(listener->stop, 0) == WAIT_TIMEOUT) {
        while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
        }
        AcquireSRWLockShared(&lock);
        for (const struct window_watch *watch = listener->watches; watch; watch = watch->next)
            SetEvent(watch->event);
        ReleaseSRWLockShared(&lock);
        Sleep(SHORTEST_GAP_MS);
        MsgWaitForMultipleObjectsEx(1, &listener->stop, INFINITE, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    }
    if (hook)
        UnhookWinEvent(hook);
    CloseHandle(listener->stop);
    free(listener);
    return 0;
}

static struct listener **link_to_listener(DWORD pid)
{
    struct listener **link = &listeners;
    while (*link && (*link)->pid != pid)
        link = &(*link)->next;
    return link;
}

static struct listener *start_listener(DWORD pid)
{
    struct listener *listener = memory_new(1, sizeof *listener);
    *listener = (struct listener){.pid = pid, .stop = CreateEventW(NULL, TRUE, FALSE, NULL)};
    HANDLE thread = listener->stop ? CreateThread(NULL, 0, listen_to_process, listener, 0, NULL) : NULL;
    if (thread) {
        CloseHandle(thread);
        return listener;
    }
    if (listener->stop)
        CloseHandle(listener->stop);
    free(listener);
    return NULL;
}

struct window_watch *window_events_watch(DWORD pid, HANDLE event)
{
    struct window_watch *watch = NULL;
    AcquireSRWLockExclusive(&lock);
    struct listener **link = link_to_listener(pid);
    if (*link)
        SetEvent(event);
    else
        *link = start_listener(pid);
    if (*link) {
        watch = memory_new(1, sizeof *watch);
        *watch = (struct window_watch){(*link)->watches, *link, event};
        (*link)->watches = watch;
    }
    ReleaseSRWLockExclusive(&lock);
    return watch;
}

void window_events_unwatch(struct window_watch *watch)
{
    if (!watch)
        return;
    struct listener *listener = watch->listener;
    AcquireSRWLockExclusive(&lock);
    struct window_watch **link = &listener->watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    bool was_last = !listener->watches;
    if (was_last)
        *link_to_listener(listener->pid) = listener->next;
    ReleaseSRWLockExclusive(&lock);
    if (was_last)
        SetEvent(listener->stop);
    free(watch);
}
