/* `winapp-ui mcp`: reads requests, and gives each tool call a thread with a warm connection of its own. */
#include "client/cli/program.h"
#include "client/mcp/mcp_call.h"
#include "client/mcp/mcp_line.h"
#include "client/mcp/mcp_protocol.h"
#include "client/transport/step_run.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/list.h"
#include "common/win/clock.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CONCURRENT_CALLS = 32,
    WIND_DOWN_MS = 3000,
    SPARE_CONNECTION_MS = 2000,
    TOO_MANY_CALLS = 429 /* MCP reserves JSON-RPC's own range for a server's errors ("Error Codes") */
};

/* The replies to a JSON-RPC batch, which leave as one array. Revision 2025-03-26 requires that a server takes those. */
struct bundle {
    cJSON *replies;
    int awaited;
};

struct slot {
    struct mcp_call call;  /* its request is NULL while the slot is free */
    struct bundle *bundle; /* NULL for a request that came alone */
    CONDITION_VARIABLE woken;
    bool cancelled;
};

static struct {
    struct stream_writer out;
    char *owner;
    const struct mcp_args *args;
    SRWLOCK lock;
    CONDITION_VARIABLE freed;
    struct slot slots[MAX_CONCURRENT_CALLS];
    int busy;
} server;

/* Call once for each message, with NULL if no reply is due. Takes `reply`, and with the last one the bundle. */
static void send_reply(struct bundle *bundle, cJSON *reply)
{
    if (bundle) {
        AcquireSRWLockExclusive(&server.lock);
        cJSON_AddItemToArray(bundle->replies, reply);
        bundle->awaited--;
        bool is_whole = !bundle->awaited;
        ReleaseSRWLockExclusive(&server.lock);
        if (!is_whole)
            return;
        reply = bundle->replies;
        free(bundle);
    }
    if (reply && reply->child)
        stream_write_frame(&server.out, reply, NULL, 0);
    else
        cJSON_Delete(reply);
}

/* With the lock held. Only the first slot keeps its connection warm for good. */
static void await_request(struct slot *slot)
{
    bool has_spare = slot != server.slots && slot->call.link.pipe;
    if (!SleepConditionVariableSRW(&slot->woken, &server.lock, has_spare ? SPARE_CONNECTION_MS : INFINITE, 0))
        link_close(&slot->call.link);
}

static DWORD WINAPI serve_slot(void *context)
{
    struct slot *slot = context;
    AcquireSRWLockExclusive(&server.lock);
    for (;;) {
        if (!slot->call.request) {
            await_request(slot);
            continue;
        }
        ReleaseSRWLockExclusive(&server.lock);
        cJSON *reply = mcp_call_run(&slot->call);

        /* The slot is free before the reply is out, so that the next call finds this warm one. */
        AcquireSRWLockExclusive(&server.lock);
        bool cancelled = slot->cancelled;
        struct bundle *bundle = slot->bundle;
        if (cancelled)
            ResetEvent(slot->call.cancel);
        cJSON_Delete(slot->call.request);
        slot->call.request = NULL;
        slot->cancelled = false;
        ReleaseSRWLockExclusive(&server.lock);
        /* MCP gives a cancelled request no reply. */
        if (cancelled)
            cJSON_Delete(reply);
        send_reply(bundle, cancelled ? NULL : reply);
        AcquireSRWLockExclusive(&server.lock);
        server.busy--;
        WakeAllConditionVariable(&server.freed);
    }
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
    slot->call = (struct mcp_call){.owner = server.owner,
                                   .structured = server.args->structured,
                                   .only_apps = server.args->only_app,
                                   .out = &server.out,
                                   .cancel = CreateEventW(NULL, TRUE, FALSE, NULL)};
    return true;
}

/* Takes the request if it returns true. */
static bool start_call(cJSON *request, struct bundle *bundle)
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
        slot->bundle = bundle;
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

static void take_message(cJSON *message, const struct error *refusal, struct bundle *bundle)
{
    bool is_call;
    const cJSON *cancelled = json_get(json_get(message, "params"), "requestId");
    cJSON *reply = mcp_answer(message, refusal, &is_call);
    if (is_call) {
        if (start_call(message, bundle))
            return;
        reply = rpc_error(json_get(message, "id"), TOO_MANY_CALLS, "Too many tool calls are running at once", NULL);
    } else if (cancelled && text_equal(rpc_method(message), "notifications/cancelled")) {
        cancel_calls(cancelled);
    }
    cJSON_Delete(message);
    send_reply(bundle, reply);
}

static void take_line(struct mcp_line *line)
{
    struct error refusal;
    cJSON *message = mcp_line_take(line, &refusal);
    if (cJSON_IsArray(message) && message->child) {
        struct bundle *bundle = memory_new(1, sizeof *bundle);
        *bundle = (struct bundle){cJSON_CreateArray(), cJSON_GetArraySize(message)};
        while (message->child)
            take_message(cJSON_DetachItemViaPointer(message, message->child), &refusal, bundle);
        cJSON_Delete(message);
    } else if (message) {
        take_message(message, &refusal, NULL);
    } else if (refusal.code) {
        send_reply(NULL, rpc_error(NULL, RPC_PARSE_ERROR, refusal.message, NULL));
    }
}

static DWORD WINAPI read_requests(void *input)
{
    struct buffer piece = {0};
    struct mcp_line line = {0};
    for (; stream_read(input, &piece); buffer_clear(&piece)) {
        for (const char *at = piece.data, *end = at + piece.size; at < end;) {
            const char *line_end = memchr(at, '\n', (size_t)(end - at));
            mcp_line_add(&line, at, (size_t)((line_end ? line_end : end) - at));
            if (line_end)
                take_line(&line);
            at = line_end ? line_end + 1 : end;
        }
    }
    take_line(&line);
    buffer_free(&piece);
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
    server.args = (const struct mcp_args *)command->options;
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
