/* `winapp-ui mcp`: reads requests, and gives each tool call a thread with a warm connection of its own. */
#include "client/cli/program.h"
#include "client/mcp/mcp_call.h"
#include "client/mcp/mcp_protocol.h"
#include "client/transport/step_run.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"

#include <stdlib.h>

enum {
    MAX_CONCURRENT_CALLS = 32,
    WIND_DOWN_MS = 3000
};

struct slot {
    struct mcp_call call; /* its request is NULL while the slot is free */
    CONDITION_VARIABLE woken;
    bool cancelled;
};

static struct {
    struct stream_writer out;
    char *owner;
    SRWLOCK lock;
    CONDITION_VARIABLE freed;
    struct slot slots[MAX_CONCURRENT_CALLS];
    int busy;
} server;

static DWORD WINAPI serve_slot(void *context)
{
    struct slot *slot = context;
    AcquireSRWLockExclusive(&server.lock);
    for (;;) {
        if (!slot->call.request) {
            if (!SleepConditionVariableSRW(&slot->woken, &server.lock, INFINITE, 0))
                break;
            continue;
        }
        ReleaseSRWLockExclusive(&server.lock);
        cJSON *reply = mcp_call_run(&slot->call);

        /* The slot is free before the reply is out, so that the next call finds this warm one. */
        AcquireSRWLockExclusive(&server.lock);
        bool cancelled = slot->cancelled;
        if (cancelled)
            ResetEvent(slot->call.cancel);
        cJSON_Delete(slot->call.request);
        slot->call.request = NULL;
        slot->cancelled = false;
        ReleaseSRWLockExclusive(&server.lock);
        /* MCP gives a cancelled request no reply. */
        if (cancelled)
            cJSON_Delete(reply);
        else
            stream_write_frame(&server.out, reply, NULL, 0);
        AcquireSRWLockExclusive(&server.lock);
        server.busy--;
        WakeAllConditionVariable(&server.freed);
    }
    ReleaseSRWLockExclusive(&server.lock);
    return 0;
}

static bool open_slot(struct slot *slot)
{
    if (slot->call.cancel)
        return true;
    HANDLE thread = CreateThread(NULL, 0, serve_slot, slot, 0, NULL);
    if (!thread)
        return false;
    CloseHandle(thread);
    slot->call =
        (struct mcp_call){.owner = server.owner, .out = &server.out, .cancel = CreateEventW(NULL, TRUE, FALSE, NULL)};
    return true;
}

/* Takes the request if it returns true. */
static bool start_call(cJSON *request)
{
    AcquireSRWLockExclusive(&server.lock);
    struct slot *slot = server.slots;
    while (slot < server.slots + MAX_CONCURRENT_CALLS && slot->call.request)
        slot++;
    bool started = false;
    if (slot < server.slots + MAX_CONCURRENT_CALLS)
        started = open_slot(slot);
    if (started) {
        slot->call.request = request;
        slot->call.progress = 0;
        server.busy++;
    }
    ReleaseSRWLockExclusive(&server.lock);
    if (started)
        WakeConditionVariable(&slot->woken);
    return started;
}

/* A NULL `id` cancels them all. */
static void cancel_calls(const cJSON *id)
{
    AcquireSRWLockExclusive(&server.lock);
    for (struct slot *slot = server.slots; slot < server.slots + MAX_CONCURRENT_CALLS; slot++) {
        if (slot->call.request && (!id || cJSON_Compare(json_get(slot->call.request, "id"), id, true))) {
            slot->cancelled = true;
            SetEvent(slot->call.cancel);
        }
    }
    ReleaseSRWLockExclusive(&server.lock);
}

static cJSON *take_message(cJSON *message)
{
    bool is_call;
    const cJSON *cancelled = json_get(json_get(message, "params"), "requestId");
    cJSON *reply = mcp_answer(message, &is_call);
    if (is_call) {
        if (start_call(message))
            return NULL;
        reply = rpc_error(json_get(message, "id"), RPC_BUSY, "Too many tool calls are running at once", NULL);
    } else if (cancelled && text_equal(rpc_method(message), "notifications/cancelled")) {
        cancel_calls(cancelled);
    }
    cJSON_Delete(message);
    return reply;
}

static DWORD WINAPI read_requests(void *input)
{
    struct frame_reader reader = {.limit = FRAME_REQUEST_LIMIT};
    struct frame frame;
    struct error error;
    for (enum frame_status status; (status = stream_read_frame(input, &reader, &frame, &error)) != FRAME_INCOMPLETE;) {
        cJSON *reply;
        if (status == FRAME_READY)
            reply = take_message(frame.message);
        else
            reply = rpc_error(NULL, RPC_PARSE_ERROR, error.message, NULL);
        if (reply)
            stream_write_frame(&server.out, reply, NULL, 0);
    }
    frame_reader_free(&reader);
    return 0;
}

static void await_calls(int64_t until)
{
    AcquireSRWLockExclusive(&server.lock);
    while (server.busy)
        if (!SleepConditionVariableSRW(&server.freed, &server.lock, clock_until(until), 0))
            break;
    ReleaseSRWLockExclusive(&server.lock);
}

/* Nobody can use this server's own owner again, so nobody should wait out its grace or its hold. */
static void yield_for_good(void)
{
    struct link link = {0};
    struct error error;
    struct step yield = {.verb = &yield_verb, .args = cJSON_CreateObject(), .output = "json"};
    if (link_open(&link, false, &error)) {
        if (step_prepare(&yield, server.owner))
            step_run(&yield, &link);
    }
    link_close(&link);
    step_free(&yield);
}

int mcp_main(const struct command *command, HANDLE interrupt)
{
    struct error error;
    if (!step_owner_from_environment(&server.owner, &error))
        return program_fail(command, &error);
    bool own_owner = !server.owner;
    if (own_owner)
        server.owner = text_format("mcp-%lu-%lld", GetCurrentProcessId(), (long long)clock_wall());
    server.out.stream = GetStdHandle(STD_OUTPUT_HANDLE);

    HANDLE waits[] = {interrupt, CreateThread(NULL, 0, read_requests, GetStdHandle(STD_INPUT_HANDLE), 0, NULL)};
    DWORD ending = WaitForMultipleObjects(COUNT_OF(waits), waits, FALSE, INFINITE);
    /* The end of the input is the host's way to shut down. Only calls that are nearly done may still answer. */
    await_calls(clock_now() + (ending == WAIT_OBJECT_0 ? 0 : WIND_DOWN_MS / 3));
    cancel_calls(NULL);
    await_calls(clock_now() + WIND_DOWN_MS);
    if (own_owner)
        yield_for_good();
    return ending == WAIT_OBJECT_0 ? EXIT_CANCELLED : 0;
}
