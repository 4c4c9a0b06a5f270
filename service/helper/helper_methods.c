#include "service/helper/helper_methods.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/helper/helper_capture.h"

#include <objbase.h>
#include <stdlib.h>
#include <string.h>

#define PROTOCOL_NAME "maka.cu.windows/0"

enum {
    MAX_DEBUG_SLEEP_MS = 5000,
    MAX_DEBUG_DELAY_MS = 3000,
    HOST_DEADLINE_MARGIN_MS = 10000
};

/* This protocol has its own words, so its methods read and write JSON directly. */
struct method_call {
    struct call *call;
    const cJSON *params;
    cJSON *result;
    bool debug_endpoints;
};

cJSON *helper_describe(const struct worker *worker)
{
    struct error unused;
    char *text = text_format(
        "{\"protocol\":\"" PROTOCOL_NAME "\",\"version\":\"" WINAPP_UI_VERSION "\","
        "\"executor\":{\"name\":\"winapp-broker\",\"language\":\"c\",\"stage\":\"" WINAPP_UI_VERSION "\"},"
        "\"capabilities\":{\"observation\":{\"uia\":true,\"wgc\":true},"
        "\"semanticActions\":[\"set_value\",\"click_element\"],"
        "\"input\":{\"foreground\":false,\"globalPointer\":false,\"postMessage\":false,\"sendInput\":false},"
        "\"capture\":{\"targetWindowWgc\":true,\"screenRect\":false},\"debugEndpoints\":%s},"
        "\"limits\":{\"maxTreeNodes\":%d,\"maxTreeDepth\":%d,\"maxTreeMillis\":%d,\"maxResponseBytes\":%d,"
        "\"shutdownGraceMs\":%d,\"maxSnapshots\":%d,\"snapshotLifetimeMs\":%d},"
        "\"deadlines\":{\"handshake\":%d,\"request\":%d,\"cancelGrace\":%d},"
        "\"generation\":\"%s\",\"signature\":\"none\",\"distributionReady\":false,\"runtime\":\"native\"}",
        worker->debug_endpoints ? "true" : "false", SNAPSHOT_MAX_NODES, SNAPSHOT_MAX_DEPTH, SNAPSHOT_MAX_MS,
        HELPER_MAX_REPLY, HELPER_SHUTDOWN_GRACE_MS, SNAPSHOT_LIMIT, SNAPSHOT_LIFETIME_MS, HANDSHAKE_MS / 1000,
        REQUEST_DEADLINE_MS / 1000, CANCEL_GRACE_MS / 1000, worker->generation);
    cJSON *result = json_parse(text, strlen(text), &unused);
    json_set_integer(result, "pid", GetCurrentProcessId());
    if (worker->for_broker)
        json_set_integer(result, "brokerProtocol", PROTOCOL_VERSION);
    free(text);
    return result;
}

/* The protocol's errors are bare words, which go out as they are. */
static bool fail(struct call *call, const char *word)
{
    return error_set(&call->error, ERR_INVALID_REQUEST, "%s", word);
}

static bool list_windows(struct method_call *method)
{
    struct call *call = method->call;
    struct window_list shown = windows_shown();
    cJSON *windows = json_set(method->result, "windows", cJSON_CreateArray());
    for (size_t i = 0; i < shown.count && i < HELPER_MAX_WINDOWS; i++) {
        cJSON *item = json_add_object(windows);
        json_set_handle(item, "hwnd", shown.items[i]);
        json_set_integer(item, "pid", window_app_pid(shown.items[i]));
        json_set_text(item, "title", call_own(call, window_title(shown.items[i])));
        json_set_text(item, "className", call_own(call, window_class(shown.items[i])));
        json_set_flag(item, "isOffscreen", IsIconic(shown.items[i]) || window_cloaked(shown.items[i]));
    }
    json_set_flag(method->result, "truncated", shown.count > HELPER_MAX_WINDOWS);
    window_list_free(&shown);
    return !call_cancelled(call);
}

static bool bind_window(struct method_call *method)
{
    struct call *call = method->call;
    if (json_integer(method->params, "hwnd") <= 0 || json_integer(method->params, "hwnd") > UINT32_MAX)
        return fail(call, "explicit_hwnd_required");
    if (!target_from_window(json_handle(method->params, "hwnd"), &call->target, &call->error))
        return fail(call, "target_window_not_found");
    if (!call->target.process.started)
        return fail(call, "target_process_start_time_unavailable");
    if (call->target.generation)
        return true;
    return fail(call, "target_window_generation_unavailable");
}

static bool observe(struct method_call *method)
{
    struct call *call = method->call;
    struct snapshot_result snapshot;
    if (call_cancelled(call) || !bind_window(method) || !snapshot_take(call, &snapshot))
        return false;
    shape_write(&snapshot_result_shape, &snapshot, method->result, NULL);
    APTTYPE apartment;
    APTTYPEQUALIFIER qualifier;
    bool multithreaded = SUCCEEDED(CoGetApartmentType(&apartment, &qualifier)) && apartment == APTTYPE_MTA;
    json_set_text(method->result, "protocol", PROTOCOL_NAME);
    json_set_text(method->result, "provider", call->provider->ops->name);
    json_set_text(method->result, "apartment", multithreaded ? "MTA" : "other");
    cJSON *capture = json_set(method->result, "capture", cJSON_CreateObject());
    json_set_text(capture, "path", "capture_rpc");
    json_set_text(capture, "status", "separate");
    return true;
}

static bool check_act_params(struct method_call *method)
{
    struct call *call = method->call;
    const char *op = json_text(method->params, "op");
    if (!cJSON_IsObject(method->params))
        return fail(call, "invalid_params");
    if (text_empty(op) || text_empty(json_text(method->params, "snapshotId")) ||
        text_empty(json_text(method->params, "elementToken")))
        return fail(call, "missing_required_param");
    if (text_equal(op, "set_value")) {
        if (json_text(method->params, "value"))
            return true;
        return fail(call, "invalid_value");
    }
    if (text_equal(op, "click_element"))
        return true;
    return error_set(&call->error, ERR_INVALID_REQUEST, "unsupported_op:%s", op);
}

static unsigned long debug_time(const struct method_call *method, const char *name, int64_t limit)
{
    int64_t time = method->debug_endpoints ? json_integer(method->params, name) : 0;
    return (unsigned long)max(0, min(time, limit));
}

static void report_outcome(struct method_call *method, bool sets_value, enum outcome outcome, const char *detail)
{
    /* This protocol has no `delivered`: a bare Invoke counts as verified, and any other doubt as unknown. */
    bool verified = outcome == OUTCOME_VERIFIED || (outcome == OUTCOME_DELIVERED && text_starts_with(detail, "invoke"));
    bool refused = outcome == OUTCOME_REFUSED;
    cJSON *json = json_set(method->result, "outcome", cJSON_CreateObject());
    json_set_text(json, "tier", "uia-pattern");
    json_set_text(json, "path", sets_value ? "value_pattern" : "invoke_toggle_selection");
    json_set_text(json, "status", verified ? "verified" : (refused ? "refused" : "unknown"));
    json_set(json, "reason", verified ? cJSON_CreateNull() : cJSON_CreateString(detail));
    if (verified)
        json_set_text(json, "effect", sets_value ? "value_set" : "invoked");
    else
        json_set_text(json, "effect", refused ? "none" : "possibly_dispatched");
    json_set_flag(json, "snapshotSpent", true);
    json_set_text(json, "verification", refused ? "no_mutation" : detail);
}

static bool act(struct method_call *method)
{
    struct call *call = method->call;
    static const char *const denials[] = {[CLAIM_NO_SNAPSHOT] = "snapshot_spent_or_unknown",
                                          [CLAIM_TARGET_STALE] = "stale_target_revalidate_failed",
                                          [CLAIM_NO_TOKEN] = "element_token_unknown_in_snapshot"};
    struct element *element;
    if (!check_act_params(method))
        return false;
    enum claim claim = snapshot_claim(call, json_text(method->params, "snapshotId"),
                                      json_text(method->params, "elementToken"), &element);
    if (claim != CLAIM_GRANTED) {
        if (claim == CLAIM_FAILED)
            return false;
        return fail(call, denials[claim]);
    }

    const char *detail;
    const char *text =
        text_equal(json_text(method->params, "op"), "set_value") ? json_text(method->params, "value") : NULL;
    enum outcome outcome = snapshot_act(call, element, text, &detail);
    if (call_committed(call))
        Sleep(debug_time(method, "debugPostDispatchDelayMs", MAX_DEBUG_DELAY_MS));
    report_outcome(method, text != NULL, outcome, detail);
    return true;
}

static bool is_observed_window(struct method_call *method)
{
    struct call *call = method->call;
    cJSON *actual = shape_to_json(&snapshot_target_shape, snapshot_describe_target(&call->arena, &call->target));
    const cJSON *claimed;
    bool same = json_has(method->params, "windowGeneration");
    cJSON_ArrayForEach (claimed, method->params)
        if (json_has(actual, claimed->string) && !text_equal(claimed->string, "title"))
            same &= cJSON_Compare(claimed, json_get(actual, claimed->string), true) != 0;
    cJSON_Delete(actual);
    if (same)
        return true;
    return fail(call, "stale_target_window_generation");
}

static bool capture(struct method_call *method)
{
    struct call *call = method->call;
    if (call_cancelled(call))
        return false;
    if (bind_window(method) && is_observed_window(method) && helper_capture(call, method->result) &&
        target_check(&call->target, &call->error))
        return true;
    if (call->error.code == ERR_CANCELLED)
        return false;
    cJSON_Delete(method->result);
    method->result = cJSON_CreateObject();
    json_set_text(method->result, "status", "unavailable");
    json_set_text(method->result, "path", "none");
    json_set_text(method->result, "reason",
                  call_own(call, text_format("capture_unavailable:%s", call->error.code == ERR_STALE_ELEMENT
                                                                           ? "stale_target_window_generation"
                                                                           : call->error.message)));
    return true;
}

static bool debug_sleep(struct method_call *method)
{
    struct call *call = method->call;
    unsigned long time = debug_time(method, "ms", MAX_DEBUG_SLEEP_MS);
    if (call_cancelled(call))
        return false;
    Sleep(time);
    json_set_integer(method->result, "sleptMs", time);
    return true;
}

/* Takes `result`. */
static cJSON *reply(struct job *job, bool succeeded, cJSON *result)
{
    struct call *call = &job->call;
    if (!succeeded) {
        cJSON_Delete(result);
        const char *word = call->error.code == ERR_CANCELLED ? "cancelled" : call->error.message;
        bool bare = call->error.code == ERR_CANCELLED || call->error.code == ERR_INVALID_REQUEST;
        return rpc_error(job->id, RPC_FAILED, bare ? word : call_own(call, text_format("uia_error: %s", word)), NULL);
    }
    struct buffer measured = {0};
    cJSON *message = rpc_result(job->id, result);
    json_write(&measured, message, JSON_WIRE);
    if (measured.size >= HELPER_MAX_REPLY) {
        cJSON_Delete(message);
        message = rpc_error(job->id, RPC_TOO_LARGE, "response_too_large", NULL);
    }
    buffer_free(&measured);
    return message;
}

static const struct method {
    struct verb verb;
    bool (*handler)(struct method_call *method);
    enum lane lane;
} methods[] = {
    {{"list_windows"}, list_windows, LANE_CAPTURE},
    {{"observe"}, observe, LANE_ELEMENTS},
    {{"act"}, act, LANE_ELEMENTS},
    {{"capture"}, capture, LANE_CAPTURE},
    {{"debug_sleep"}, debug_sleep, LANE_ELEMENTS},
};

/* Deadlines are the host's, so a provider call gives up only well after the host would have. */
static cJSON *run_method(struct job *job)
{
    struct call *call = &job->call;
    struct method_call method = {call, job->params, cJSON_CreateObject(), job->worker->debug_endpoints};
    call->deadline = clock_now() + REQUEST_DEADLINE_MS + HOST_DEADLINE_MARGIN_MS;
    bool succeeded = CONTAINING_RECORD(call->verb, struct method, verb)->handler(&method);
    return reply(job, succeeded, method.result);
}

struct job *helper_job(struct worker *worker, const cJSON *id, const char *name, cJSON *message)
{
    for (const struct method *method = methods; method < methods + COUNT_OF(methods); method++) {
        if (!text_equal(name, method->verb.name) || (method->handler == debug_sleep && !worker->debug_endpoints))
            continue;
        struct job *job = job_new(worker, id, method->lane, run_method, json_take(message, "params"));
        job->call.verb = &method->verb;
        job->call.args = arena_new(&job->call.arena, 1, sizeof *job->call.args);
        job->call.filters.provider = json_text(job->params, "provider");
        return job;
    }
    return NULL;
}
