#include "service/worker/call.h"

#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "common/win/endpoint.h"
#include "common/win/wide.h"
#include "service/desktop/fine_timing.h"
#include "service/desktop/presence.h"

#include <stdlib.h>

enum phase {
    PHASE_OPEN,
    PHASE_COMMITTED,
    PHASE_CANCELLED
};
enum {
    FOREGROUND_GRANT_MS = 250,
    PROGRESS_NOTES_PER_TIMEOUT = 10
};

const char *call_own(struct call *call, char *text)
{
    return arena_adopt(&call->arena, text);
}

const char *call_one_line(struct call *call, const char *text)
{
    return arena_one_line(&call->arena, text);
}

void call_warn(struct call *call, const char *format, ...)
{
    struct texts *warnings = &call->remarks.warnings;
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    bool is_new = true;
    for (size_t i = 0; i < warnings->count; i++)
        is_new &= !text_equal(warnings->items[i], text.data);
    if (is_new)
        texts_add(&call->arena, warnings, arena_text(&call->arena, text.data));
    buffer_free(&text);
}

HANDLE call_wake_event(struct call *call)
{
    AcquireSRWLockExclusive(&call->lock);
    if (!call->wake_event)
        call->wake_event = CreateEventW(NULL, FALSE, FALSE, NULL);
    ReleaseSRWLockExclusive(&call->lock);
    return call->wake_event;
}

void call_send_data(struct call *call, cJSON *about, const void *bytes, size_t size)
{
    cJSON *params = cJSON_CreateObject();
    json_set(params, "about", about);
    call->sink(call, "data", params, bytes, size);
}

static bool fail_cancelled(struct call *call)
{
    return error_set(&call->error, ERR_CANCELLED, "'%s' was cancelled.", call->verb->name);
}

/* Until the commit, this sends the command back to wait for the person. */
static bool check_nobody_there(struct call *call)
{
    if (!call->envelope.needs_foreground || call->phase != PHASE_OPEN)
        return true;
    return presence_check(&call->error);
}

bool call_commit(struct call *call)
{
    if (!check_nobody_there(call))
        return false;
    LONG before = InterlockedCompareExchange(&call->phase, PHASE_COMMITTED, PHASE_OPEN);
    /* This is in the pipe before the action begins, so its absence proves that a killed worker did nothing. */
    if (before == PHASE_OPEN)
        call->sink(call, "committed", cJSON_CreateObject(), NULL, 0);
    if (before != PHASE_CANCELLED)
        return true;
    return fail_cancelled(call);
}

bool call_cancel(struct call *call)
{
    LONG before = InterlockedCompareExchange(&call->phase, PHASE_CANCELLED, PHASE_OPEN);
    SetEvent(call->cancel_event);
    AcquireSRWLockShared(&call->lock);
    if (call->wake_event)
        SetEvent(call->wake_event);
    ReleaseSRWLockShared(&call->lock);
    return before != PHASE_COMMITTED;
}

bool call_committed(const struct call *call)
{
    return call->phase == PHASE_COMMITTED;
}

void call_note_progress(struct call *call)
{
    int64_t now = clock_now(), timeout = call->args->request_timeout;
    if (call->deadline - now > timeout - timeout / PROGRESS_NOTES_PER_TIMEOUT)
        return;
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "timeoutMs", timeout);
    call->sink(call, "progress", params, NULL, 0);
    call->deadline = now + timeout;
}

bool call_sleep(struct call *call, unsigned long ms)
{
    if (WaitForSingleObject(call->cancel_event, ms) != WAIT_OBJECT_0)
        return true;
    return fail_cancelled(call);
}

bool call_rest(struct call *call, unsigned long ms)
{
    int64_t until = clock_now() + ms;
    do {
        if (!call_sleep(call, min(clock_until(until), PRESENCE_POLL_MS)))
            return false;
        if (!presence_check(&call->error))
            return false;
    } while (clock_until(until));
    return true;
}

bool call_fail_midway(struct call *call, size_t sent, size_t total, const char *parts)
{
    call->failure.actions_sent = some((long long)sent);
    return error_reword(&call->error, "%s Stopped after %zu of %zu %s.", call->error.message, sent, total, parts);
}

bool call_cancelled(struct call *call)
{
    /* Before a commit the flag tells, without a system call. */
    if (call->phase == PHASE_OPEN)
        return false;
    if (call->phase == PHASE_CANCELLED) {
        fail_cancelled(call);
        return true;
    }
    return !call_sleep(call, 0);
}

static BOOL CALLBACK create_desktop_lock(INIT_ONCE *once, void *lock, void **unused)
{
    (void)once;
    (void)unused;
    wchar_t name[ENDPOINT_NAME_SIZE];
    endpoint_object_name("desktop", name);
    *(HANDLE *)lock = CreateMutexW(NULL, FALSE, name);
    return TRUE;
}

/* A kernel mutex, because the system lets go of it exactly when a killed worker is gone. */
static HANDLE desktop_lock(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static HANDLE lock;
    InitOnceExecuteOnce(&once, create_desktop_lock, (void *)&lock, NULL);
    return lock;
}

bool call_enter_desktop(struct call *call)
{
    HANDLE waits[] = {desktop_lock(), call->cancel_event};
    DWORD woken = WaitForMultipleObjects(2, waits, FALSE, clock_until(call->deadline));
    if (woken == WAIT_OBJECT_0 + 1)
        return fail_cancelled(call);
    if (woken != WAIT_OBJECT_0 && woken != WAIT_ABANDONED_0)
        return error_set(&call->error, ERR_COORDINATION_UNAVAILABLE, "Another command kept the desktop lock too long.");
    call->desktop_depth++;
    fine_timing_begin();
    if (!check_nobody_there(call))
        return false;
    if (!call->target.process.pid)
        return true;
    return target_check(&call->target, &call->error);
}

void call_leave_desktop(struct call *call)
{
    if (call->desktop_depth > 0) {
        call->desktop_depth--;
        fine_timing_end();
        ReleaseMutex(desktop_lock());
    }
}

void call_leave_desktop_wholly(struct call *call)
{
    while (call->desktop_depth)
        call_leave_desktop(call);
}

bool call_require_turn(struct call *call)
{
    if (call->envelope.granted_mode != MODE_OBSERVE)
        return true;
    return error_set(&call->error, ERR_NEEDS_EXCLUSIVE, "'%s' needs the desktop to itself.", call->verb->name);
}

void call_step_aside(struct call *call)
{
    call_leave_desktop_wholly(call);
    call->sink(call, "stepAside", cJSON_CreateObject(), NULL, 0);
}

void call_take_answer(struct call *call, cJSON *answer, const void *bytes, size_t size)
{
    AcquireSRWLockExclusive(&call->lock);
    /* An answer that comes too late must not pass for the next question's. */
    if (call->question && json_int(answer, "question") == call->question && !call->arriving_answer) {
        call->arriving_answer = answer;
        answer = NULL;
        buffer_clear(&call->answer_bytes);
        buffer_append(&call->answer_bytes, bytes, size);
        SetEvent(call->answer_event);
    }
    ReleaseSRWLockExclusive(&call->lock);
    cJSON_Delete(answer);
}

static cJSON *swap_answer(struct call *call, int next_question)
{
    AcquireSRWLockExclusive(&call->lock);
    cJSON *answer = call->arriving_answer;
    call->arriving_answer = NULL;
    call->question = next_question;
    ResetEvent(call->answer_event);
    ReleaseSRWLockExclusive(&call->lock);
    return answer;
}

static const cJSON *ask(struct call *call, const char *topic, cJSON *params, unsigned long timeout_ms, bool cancellable)
{
    static volatile LONG last_question;
    int question = InterlockedIncrement(&last_question);
    if (!call->answer_event)
        call->answer_event = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!params)
        params = cJSON_CreateObject();
    json_set_text(params, "topic", topic);
    json_set_integer(params, "question", question);
    cJSON_Delete(swap_answer(call, question));
    call->sink(call, "ask", params, NULL, 0);

    HANDLE waits[] = {call->answer_event, call->cancel_event};
    WaitForMultipleObjects(cancellable ? 2 : 1, waits, FALSE, timeout_ms);
    cJSON_Delete(call->answer);
    call->answer = swap_answer(call, 0);
    return call->answer;
}

const cJSON *call_ask(struct call *call, const char *topic, cJSON *params, unsigned long timeout_ms)
{
    return ask(call, topic, params, timeout_ms, true);
}

void call_ask_for_foreground(struct call *call)
{
    cJSON *params = cJSON_CreateObject();
    json_set_integer(params, "pid", GetCurrentProcessId());
    call_ask(call, "allowForeground", params, FOREGROUND_GRANT_MS);
}

bool call_hold_input(struct call *call, cJSON *held)
{
    cJSON *params = cJSON_CreateObject();
    json_set(params, "held", held);
    if (json_flag(ask(call, "hold", params, REQUEST_DEADLINE_MS, false), "stored") || !held)
        return true;
    error_set(&call->error, ERR_COORDINATION_UNAVAILABLE, "The broker cannot record the press, so none was made.");
    return error_hint(&call->error, "Free some space on the disk that holds the state folder.");
}

enum outcome call_settle_outcome(struct call *call, bool succeeded)
{
    if (!(call->verb->traits & VERB_MUTATES))
        return OUTCOME_NONE;
    if (succeeded && !call->outcome)
        call->outcome = OUTCOME_DELIVERED;
    if (!succeeded && call->outcome != OUTCOME_REFUSED)
        call->outcome = call_committed(call) ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
    /* These two codes promise that nothing was changed. */
    bool misleading = call->error.code == ERR_CANCELLED || call->error.code == ERR_TARGET_NOT_RESPONDING;
    if (call->outcome == OUTCOME_UNKNOWN && misleading) {
        error_set(&call->error, ERR_OUTCOME_UNKNOWN, "%s '%s' had already begun, so it may have taken effect.",
                  call->error.message, call->verb->name);
        error_hint(&call->error, "Look at the application before you try again.");
    }
    return call->outcome;
}

void call_release(struct call *call)
{
    arena_free(&call->arena);
    element_list_free(&call->kept);
    window_list_free(&call->earlier_windows);
    free((void *)call->roots.items);
    cJSON_Delete(call->answer);
    buffer_free(&call->answer_bytes);
    CloseHandle(call->cancel_event);
    if (call->wake_event)
        CloseHandle(call->wake_event);
    if (call->answer_event)
        CloseHandle(call->answer_event);
}
