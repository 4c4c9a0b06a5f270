#include "service/worker/worker.h"

#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/trace.h"
#include "common/win/wide.h"
#include "service/digest.h"
#include "service/helper/helper_methods.h"
#include "service/worker/runner.h"

#include <stdlib.h>

enum {
    END_OF_INPUT_GRACE_MS = 200,
    EXIT_HOST_DEAF = 2,
    DEAF_HOST_MS = 5000
};

static cJSON *cancel(struct worker *worker, const cJSON *params)
{
    cJSON *result = cJSON_CreateObject();
    const cJSON *id = json_get(params, "id");
    AcquireSRWLockExclusive(&worker->lock);
    struct job *job = jobs_find(worker, cJSON_IsNull(id) ? NULL : id);
    if (job)
        call_cancel(&job->call);
    json_set_flag(result, "cancelled", job != NULL);
    json_set(result, "pendingRequestId", job ? json_copy(job->id) : cJSON_CreateNull());
    ReleaseSRWLockExclusive(&worker->lock);
    json_set_text(result, "settlement", "original_request_must_settle");
    json_set_integer(result, "graceMs", CANCEL_GRACE_MS);
    return result;
}

static void pass_answer(struct worker *worker, const struct frame *frame)
{
    cJSON *answer = json_take(frame->message, "params");
    AcquireSRWLockExclusive(&worker->lock);
    struct job *job = json_has(answer, "id") ? jobs_find(worker, json_get(answer, "id")) : NULL;
    if (job)
        call_take_answer(&job->call, answer, frame->payload, frame->payload_size);
    else
        cJSON_Delete(answer);
    ReleaseSRWLockExclusive(&worker->lock);
}

static void send_trace(void *context, unsigned long pid, const char *text)
{
    (void)pid;
    struct worker *worker = context;
    cJSON *params = cJSON_CreateObject();
    json_set_text(params, "text", text);
    stream_write_frame(&worker->out, rpc_notification("trace", params), NULL, 0);
}

static cJSON *start_job(struct worker *worker, const char *method, cJSON *message)
{
    const cJSON *id = json_get(message, "id");
    struct job *job = worker->for_broker && text_equal(method, "verb") ? runner_job(worker, id, message)
                                                                       : helper_job(worker, id, method, message);
    if (job)
        return jobs_submit(job) ? NULL : rpc_error(id, RPC_BUSY, "request_queue_full", NULL);
    char *complaint = text_format("method_not_found: %s", method);
    cJSON *reply = rpc_error(id, RPC_METHOD_NOT_FOUND, complaint, NULL);
    free(complaint);
    return reply;
}

/* Returns the reply that is due at once, if any. */
static cJSON *take_message(struct worker *worker, const struct frame *frame, bool *shutting_down)
{
    cJSON *message = frame->message;
    const cJSON *id = json_get(message, "id");
    const char *method = rpc_method(message);
    cJSON *result = NULL;
    if (!method) {
        bool is_rpc = text_equal(json_text(message, "jsonrpc"), "2.0");
        return rpc_error(id, RPC_INVALID_REQUEST, is_rpc ? "invalid_request_method" : "invalid_request", NULL);
    }
    if (text_equal(method, "initialize")) {
        result = helper_describe(worker);
    } else if (text_equal(method, "$/cancel")) {
        result = cancel(worker, json_get(message, "params"));
    } else if (text_equal(method, "shutdown")) {
        result = cJSON_CreateObject();
        json_set_flag(result, "ok", true);
        *shutting_down = true;
    } else if (text_equal(method, "answer") && worker->for_broker) {
        pass_answer(worker, frame);
    } else if (text_equal(method, "trace") && worker->for_broker) {
        if (json_flag(json_get(message, "params"), "on"))
            trace_start(send_trace, worker);
        else
            trace_stop(worker);
    } else if (id) {
        return start_job(worker, method, message);
    }
    if (id && result)
        return rpc_result(id, result);
    cJSON_Delete(result);
    return NULL;
}

/* Not ExitProcess: that runs DLL detach code, which can wait for a thread that is stuck in the application. */
static void CALLBACK end_process(void *exit_code, BOOLEAN timed_out)
{
    (void)timed_out;
    TerminateProcess(GetCurrentProcess(), (UINT)(uintptr_t)exit_code);
}

/* A host that stops reading must not leave the control thread blind to the end of its input. */
static void reply_at_once(struct worker *worker, cJSON *reply)
{
    HANDLE timer = NULL;
    if (!worker->for_broker)
        CreateTimerQueueTimer(&timer, NULL, end_process, (void *)EXIT_HOST_DEAF, DEAF_HOST_MS, 0, 0);
    stream_write_frame(&worker->out, reply, NULL, 0);
    if (timer)
        (void)DeleteTimerQueueTimer(NULL, timer, NULL);
}

static int serve(HANDLE in, HANDLE out, bool for_broker)
{
    uint8_t generation[8];
    wchar_t *debug = wide_environment(L"MAKA_CU_WINDOWS_ENABLE_DEBUG_ENDPOINTS");
    struct worker *worker = jobs_open(out, for_broker);
    if (for_broker)
        jobs_warm_up(worker);
    worker->debug_endpoints = debug && wcscmp(debug, L"1") == 0;
    digest_random(generation, sizeof generation);
    digest_to_hex(generation, sizeof generation, worker->generation);
    free(debug);

    struct frame_reader reader = {.limit = for_broker ? FRAME_REPLY_LIMIT : FRAME_REQUEST_LIMIT,
                                  .payloads = for_broker};
    struct frame frame;
    struct error error;
    bool shutting_down = false;
    while (!shutting_down) {
        enum frame_status status = stream_read_frame(in, &reader, &frame, &error);
        if (status == FRAME_INCOMPLETE)
            break;
        cJSON *reply;
        if (status == FRAME_READY) {
            reply = take_message(worker, &frame, &shutting_down);
            cJSON_Delete(frame.message);
        } else if (error.code == ERR_REQUEST_TOO_LARGE) {
            reply = rpc_error(NULL, RPC_INVALID_REQUEST, "request_too_large", NULL);
        } else {
            reply = rpc_error(NULL, RPC_PARSE_ERROR, "parse_error", NULL);
        }
        if (reply)
            reply_at_once(worker, reply);
    }
    trace_stop(worker);
    frame_reader_free(&reader);
    CloseHandle(in);
    if (!jobs_close(worker, shutting_down ? HELPER_SHUTDOWN_GRACE_MS : END_OF_INPUT_GRACE_MS) && !for_broker)
        end_process(NULL, FALSE);
    return 0;
}

int worker_serve_broker(HANDLE in, HANDLE out)
{
    return serve(in, out, true);
}

int worker_serve_standalone(HANDLE in, HANDLE out)
{
    /* Another process may have inherited the host's end of our input, and then the input never ends. */
    struct process_id parent;
    HANDLE host = process_parent(GetCurrentProcessId(), &parent) ? process_open(parent, 0) : NULL, wait;
    if (host)
        RegisterWaitForSingleObject(&wait, host, end_process, NULL, INFINITE, WT_EXECUTEONLYONCE);
    return serve(in, out, false);
}
