#include "client/transport/exchange.h"

#include "client/output/file_system.h"
#include "client/transport/launch.h"
#include "common/base/text.h"
#include "common/win/clock.h"

#include <stdio.h>

/* A command that itself brings the broker down must not do so for ever. */
enum {
    MAX_RESENDS = 25,
    BROKER_EXIT_MS = 60000
};

struct exchange {
    struct step *step;
    struct link *link;
    char request_id[64];
    int64_t began;
    cJSON *lists;
    cJSON *resend; /* once any broker may have seen the request */
    bool cancelled;
    struct error output_error;
};

static void make_request_id(char *id, size_t size)
{
    static volatile LONG count;
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    snprintf(id, size, "%lx-%llx-%llx-%lx", GetCurrentProcessId(), (unsigned long long)clock_wall(),
             (unsigned long long)ticks.QuadPart, (unsigned long)InterlockedIncrement(&count));
}

/* A live view has shown the past already. The one entry that it keeps is the new broker's start. */
static void skip_history(const struct step *step, cJSON *args)
{
    char key[KEY_SIZE];
    const struct option *history = verb_option_with(step->verb, OPTION_HISTORY);
    if (history && verb_is_live(step->verb, step->args))
        json_set_integer(args, option_key(history, key), 1);
}

static bool send_request(struct exchange *exchange)
{
    const struct step *step = exchange->step;
    enum verb_mode mode = verb_mode(step->verb, step->args);
    cJSON *params = cJSON_CreateObject();
    json_set_text(params, "verb", step->verb->name);
    json_set_text(params, "mode", verb_mode_name(step->burst && mode == MODE_OBSERVE ? MODE_SHARED : mode));
    json_set(params, "args", arguments_for_pipe(step->verb, step->args));
    json_set_text(params, "requestId", exchange->request_id);
    json_set_text(params, "output", step->output);
    json_set(params, "onlyApps", json_copy(step->only_apps));
    if (step->burst)
        json_set_flag(params, "burst", true);
    if (exchange->resend) {
        json_set_flag(exchange->resend, "cancelled", exchange->cancelled);
        json_set_integer(exchange->resend, "waitedMs", clock_now() - exchange->began);
        json_set(params, "resend", json_copy(exchange->resend));
        skip_history(step, json_get(params, "args"));
    }
    if (!link_send(exchange->link, rpc_request(++exchange->link->last_id, "run", params)))
        return false;
    if (!exchange->resend) {
        exchange->resend = cJSON_CreateObject();
        json_set_text(exchange->resend, "storeId", json_text(exchange->link->hello, "storeId"));
        json_set_integer(exchange->resend, "mark", exchange->link->mark);
    }
    return true;
}

static void cancel(struct exchange *exchange)
{
    if (!exchange->cancelled)
        link_send(exchange->link, rpc_notification("cancel", NULL));
    exchange->cancelled = true;
}

static void tell_listener(struct exchange *exchange, const char *event, const cJSON *details)
{
    if (!exchange->step->listener)
        return;
    if (!exchange->step->listener(exchange->step, event, details))
        cancel(exchange);
}

static void gather_lists(struct exchange *exchange, const cJSON *lists)
{
    cJSON *list;
    cJSON_ArrayForEach (list, lists) {
        const cJSON *entry;
        if (verb_is_live(exchange->step->verb, exchange->step->args)) {
            cJSON_ArrayForEach (entry, list)
                tell_listener(exchange, "entry", entry);
            continue;
        }
        cJSON *gathered = json_get(exchange->lists, list->string);
        if (!gathered)
            gathered = json_set(exchange->lists, list->string, cJSON_CreateArray());
        while (list->child)
            cJSON_AddItemToArray(gathered, cJSON_DetachItemViaPointer(list, list->child));
    }
}

static void start_over(struct exchange *exchange)
{
    cJSON_Delete(exchange->lists);
    exchange->lists = cJSON_CreateObject();
    if (exchange->step->files && !(exchange->step->verb->traits & VERB_RECORDS))
        output_files_restart(exchange->step->files);
}

/* Loading user32 doubles a command's run time, so it happens only when the broker asks for this. */
static cJSON *allow_foreground(DWORD pid)
{
    cJSON *answer = cJSON_CreateObject();
    json_set_flag(answer, "allowed", AllowSetForegroundWindow(pid));
    return answer;
}

static cJSON *look_for_file(const char *path)
{
    cJSON *answer = cJSON_CreateObject();
    json_set_flag(answer, "exists", file_name_is_taken(path));
    return answer;
}

static void answer_question(struct exchange *exchange, const cJSON *question)
{
    const char *topic = json_text(question, "topic");
    const cJSON *program = verb_given(exchange->step->verb, exchange->step->full_args, OPTION_PROGRAM);
    const cJSON *path = verb_given(exchange->step->verb, exchange->step->full_args, OPTION_PATH);
    cJSON *answer;
    if (text_equal(topic, "allowForeground"))
        answer = allow_foreground((DWORD)json_integer(question, "pid"));
    else if (text_equal(topic, "launch") && program)
        answer = launch_program(program, exchange->step->only_apps, json_integer(question, "expires"));
    else if (text_equal(topic, "fileExists") && path)
        answer = look_for_file(path->valuestring);
    else
        answer = cJSON_CreateObject();
    json_set_integer(answer, "question", json_integer(question, "question"));
    link_send(exchange->link, rpc_notification("answer", answer));
}

static void take_data(struct exchange *exchange, const cJSON *about, const struct frame *frame)
{
    cJSON *event = NULL;
    if (!exchange->step->files || exchange->output_error.code)
        return;
    if (!output_files_receive(exchange->step->files, about, frame->payload, frame->payload_size, &event,
                              &exchange->output_error))
        cancel(exchange);
    if (event)
        tell_listener(exchange, "output", event);
    cJSON_Delete(event);
}

static void take_event(struct exchange *exchange, const char *method, const struct frame *frame)
{
    cJSON *params = json_get(frame->message, "params");
    if (text_equal(method, "items")) {
        gather_lists(exchange, params);
    } else if (text_equal(method, "data")) {
        take_data(exchange, json_get(params, "about"), frame);
    } else if (text_equal(method, "ask")) {
        answer_question(exchange, params);
    } else if (text_equal(method, "restarted")) {
        start_over(exchange);
    } else {
        json_set(exchange->resend, "target", json_take(params, "target"));
        tell_listener(exchange, method, params);
    }
}

static cJSON *take_or_empty(cJSON *object, const char *name)
{
    if (json_has(object, name))
        return json_take(object, name);
    return cJSON_CreateObject();
}

static void take_reply(struct exchange *exchange, const cJSON *message)
{
    struct step *step = exchange->step;
    cJSON *reply =
        json_has(message, "result") ? json_get(message, "result") : json_get(json_get(message, "error"), "data");
    if (json_has(reply, "mark"))
        exchange->link->mark = json_integer(reply, "mark");
    gather_lists(exchange, json_get(reply, "lists"));
    step->coordination = json_take(reply, "coordination");
    if (json_has(message, "result")) {
        step->value = take_or_empty(reply, "value");
        step->exit_code = json_int(reply, "exitCode");
    } else {
        step->error = take_or_empty(reply, "error");
        step->exit_code = error_from_name(json_text(step->error, "code")) == ERR_CANCELLED ? EXIT_CANCELLED : 1;
    }
}

/* False if the broker went away first. */
static bool await_reply(struct exchange *exchange)
{
    for (bool answered = false; !answered;) {
        struct frame frame;
        enum link_wait wait =
            link_receive(exchange->link, exchange->cancelled ? NULL : exchange->step->cancel, INFINITE, &frame);
        if (wait == LINK_ENDED)
            return false;
        if (wait == LINK_INTERRUPTED) {
            cancel(exchange);
            continue;
        }
        const char *method = json_text(frame.message, "method");
        answered = !method;
        if (answered)
            take_reply(exchange, frame.message);
        else
            take_event(exchange, method, &frame);
        cJSON_Delete(frame.message);
    }
    return true;
}

static bool send_and_await(struct exchange *exchange)
{
    if (!send_request(exchange))
        return false;
    return await_reply(exchange);
}

/* `broker stop` returns when the broker has gone, so that the next command starts a new one. */
static bool stop_broker(struct exchange *exchange)
{
    HANDLE broker = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)json_integer(exchange->link->hello, "pid"));
    bool answered = send_and_await(exchange);
    link_close(exchange->link);
    if (broker && exchange->step->value && WaitForSingleObject(broker, BROKER_EXIT_MS) != WAIT_OBJECT_0) {
        struct error error;
        error_set(&error, ERR_COORDINATION_UNAVAILABLE, "The broker is still waiting for a running command.");
        error_hint(&error, "It exits when that has settled. 'winapp-ui broker cancel' can hasten it.");
        step_fail(exchange->step, &error);
    }
    if (broker)
        CloseHandle(broker);
    return answered;
}

static bool converse(struct exchange *exchange, struct error *error)
{
    const struct step *step = exchange->step;
    bool stopping = step->verb->traits & VERB_STOPS_BROKER;
    for (int attempt = 0; attempt <= MAX_RESENDS; attempt++) {
        if (!exchange->link->pipe) {
            if (!link_open(exchange->link, !(step->verb->traits & VERB_OPERATOR), error))
                return false;
        }
        if (!stopping && !link_check_protocol(exchange->link, error))
            return false;
        if (step->only_apps && !json_flag(exchange->link->hello, "onlyApps")) {
            error_set(error, ERR_BROKER_INCOMPATIBLE, "The running broker is too old to keep to --only-app.");
            link_close(exchange->link);
            return error_hint(error, "Run 'winapp-ui broker stop' and try again.");
        }
        if (!exchange->resend && step->cancel && WaitForSingleObject(step->cancel, 0) == WAIT_OBJECT_0)
            return error_set(error, ERR_CANCELLED, "'%s' was cancelled. Nothing was changed.", step->verb->name);
        bool answered;
        if (stopping)
            answered = stop_broker(exchange);
        else
            answered = send_and_await(exchange);
        if (answered)
            return true;
        link_close(exchange->link);
        start_over(exchange);
        if (exchange->cancelled && step->verb->mode == MODE_NONE)
            return error_set(error, ERR_CANCELLED, "'%s' was cancelled.", step->verb->name);
    }
    error_set(error, ERR_COORDINATION_UNAVAILABLE, "The broker went away %d times during this command.",
              MAX_RESENDS + 1);
    return error_hint(error, "See 'winapp-ui broker log'.");
}

/* The client has checked the request, so a broker that finds fault with it has other verbs or options than ours. */
static void blame_other_version(cJSON *failure, const cJSON *hello)
{
    struct error error;
    const char *version = json_text_or(hello, "version", WINAPP_UI_VERSION);
    if (!failure || text_equal(version, WINAPP_UI_VERSION))
        return;
    error_from_json(&error, failure);
    if (error.code != ERR_INVALID_REQUEST && error.code != ERR_INVALID_ARGUMENTS && error.code != ERR_MISSING_APP &&
        error.code != ERR_MISSING_SELECTOR)
        return;
    error_hint(&error,
               "The running broker is version %s, and this client " WINAPP_UI_VERSION
               ". Run 'winapp-ui broker stop' and try again.",
               version);
    json_set_text(failure, "recoveryHint", error.hint);
}

cJSON *exchange_run(struct step *step, struct link *link)
{
    struct exchange exchange = {.step = step, .link = link, .began = clock_now(), .lists = cJSON_CreateObject()};
    struct error error;
    make_request_id(exchange.request_id, sizeof exchange.request_id);
    if (!converse(&exchange, &error)) {
        bool mutates = step->verb->traits & VERB_MUTATES;
        if (mutates && exchange.resend) {
            error_set(&error, ERR_OUTCOME_UNKNOWN, "The broker went away while '%s' may have been running. %s",
                      step->verb->name, error.message);
            error_hint(&error, "Look at the application to see whether it took effect.");
        }
        step_fail(step, &error);
        if (mutates)
            json_set_text(step->error, "outcome", exchange.resend ? "unknown" : "refused");
    }
    blame_other_version(step->error, link->hello);
    if (exchange.output_error.code)
        step_fail(step, &exchange.output_error);
    cJSON_Delete(exchange.resend);
    return exchange.lists;
}
