#include "service/broker/conversation.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/list.h"
#include "common/win/clock.h"
#include "service/broker/cancel.h"
#include "service/broker/client_check.h"
#include "service/broker/connection_limits.h"
#include "service/broker/dispatch.h"
#include "service/broker/owners.h"
#include "service/broker/submit.h"

#include <stdlib.h>

enum {
    HELLO_TIMEOUT_MS = 10000,
    UNREAD_REPLY_LIMIT = 1024 * 1024
};

static void close_connection(struct connection *connection)
{
    struct broker *broker = connection->broker;
    if (connection->request) {
        connection->request->connection = NULL;
        cancel_request(connection->request, CANCEL_CLIENT_GONE);
    }
    connection_unpin_turn(connection);
    owner_release(connection->unnamed_owner);
    channel_close(connection->channel);

    struct connection **link = &broker->connections;
    while (*link != connection)
        link = &(*link)->next;
    *link = connection->next;
    free(connection);
    broker->last_used = clock_now();
}

static void greet(struct connection *connection, const cJSON *id, const cJSON *params)
{
    struct error error;
    connection->admission = client_check(connection, &error);
    if (connection->admission == ADMIT_NOBODY) {
        connection_refuse(connection, id, RPC_FAILED, &error);
        close_connection(connection);
        return;
    }
    /* Any version may say hello, so that it can report the mismatch and stop this broker. */
    cJSON *hello = cJSON_CreateObject();
    connection->greeted = true;
    if (json_integer(params, "protocol") != PROTOCOL_VERSION && connection->admission == ADMIT_FULLY)
        connection->admission = ADMIT_NOBODY;
    json_set_integer(hello, "protocol", PROTOCOL_VERSION);
    json_set_text(hello, "version", WINAPP_UI_VERSION);
    json_set_integer(hello, "pid", GetCurrentProcessId());
    json_set_text(hello, "storeId", connection->broker->ledger.saved.store_id);
    json_set_flag(hello, "onlyApps", true);
    json_set_integer(hello, "mark", connection->broker->ledger.mark);
    connection_reply(connection, id, hello);
}

static bool may_run(const struct connection *connection, const cJSON *params, struct error *error)
{
    const struct verb *verb = verb_find(json_text(params, "verb"));
    unsigned traits = verb ? verb->traits : 0;
    if (!connection->greeted)
        return error_set(error, ERR_INVALID_REQUEST, "The first request must be 'hello'.");
    if (connection->request)
        return error_set(error, ERR_INVALID_REQUEST, "A connection runs one command at a time. Open another.");
    if (connection->admission == ADMIT_STATUS_ONLY && !(traits & VERB_ANY_SESSION))
        return error_set(error, ERR_ACCESS_DENIED, "From another session, only 'broker status' is allowed.");
    if (connection->admission == ADMIT_NOBODY && !(traits & VERB_STOPS_BROKER))
        return error_set(error, ERR_BROKER_INCOMPATIBLE, "This broker speaks protocol %d.", PROTOCOL_VERSION);
    return true;
}

static bool run(struct connection *connection, cJSON *message, struct error *error)
{
    if (!may_run(connection, json_get(message, "params"), error))
        return false;
    return submit_request(connection, json_get(message, "id"), json_take(message, "params"), error);
}

static void take_notification(struct connection *connection, const char *method, cJSON *message)
{
    if (text_equal(method, "cancel") && connection->request)
        cancel_request(connection->request, CANCEL_BY_CLIENT);
    else if (text_equal(method, "answer") && connection->request)
        dispatch_answer(connection->request, json_take(message, "params"));
    else if (text_equal(method, "endBurst"))
        connection_unpin_turn(connection);
}

/* A client that sends on and on without reading is not waiting for its answers. */
static bool drop_if_deaf(struct connection *connection)
{
    bool deaf = channel_backlog(connection->channel) > UNREAD_REPLY_LIMIT;
    if (deaf)
        close_connection(connection);
    return deaf;
}

static void received(void *context, const struct frame *frame)
{
    struct connection *connection = context;
    const char *method = rpc_method(frame->message);
    const cJSON *id = json_get(frame->message, "id");
    struct error error;
    if (method && !id) {
        take_notification(connection, method, frame->message);
    } else if (drop_if_deaf(connection)) {
        return;
    } else if (!method) {
        error_set(&error, ERR_INVALID_REQUEST, "This is not a JSON-RPC 2.0 request.");
        connection_refuse(connection, id, RPC_INVALID_REQUEST, &error);
    } else if (text_equal(method, "hello") && !connection->request) {
        greet(connection, id, json_get(frame->message, "params"));
    } else if (!text_equal(method, "run")) {
        error_set(&error, ERR_INVALID_REQUEST, "There is no method '%s' here.", method);
        connection_refuse(connection, id, RPC_METHOD_NOT_FOUND, &error);
    } else if (!run(connection, frame->message, &error)) {
        connection_refuse(connection, id, RPC_INVALID_PARAMS, &error);
    }
}

static void refused(void *connection, const struct error *error)
{
    if (!drop_if_deaf(connection))
        connection_refuse(connection, NULL, error->code == ERR_REQUEST_TOO_LARGE ? RPC_TOO_LARGE : RPC_PARSE_ERROR,
                          error);
}

static void ended(void *connection)
{
    close_connection(connection);
}

void conversation_open(struct broker *broker, HANDLE pipe)
{
    static const struct channel_events events = {.received = received, .refused = refused, .ended = ended};
    struct connection *connection = memory_new(1, sizeof *connection);
    *connection =
        (struct connection){.next = broker->connections, .broker = broker, .pipe = pipe, .last_used = clock_now()};
    broker->connections = connection;
    GetNamedPipeClientProcessId(pipe, &connection->pid);
    connection->channel = channel_open(broker->loop, pipe, pipe, (struct frame_reader){.limit = FRAME_REQUEST_LIMIT},
                                       &events, connection);

    /* A client that finds its connection closed opens another, as it does after a restart of the broker. */
    struct connection *surplus = connection_limits_surplus(broker, clock_now());
    for (; surplus; surplus = connection_limits_surplus(broker, clock_now()))
        close_connection(surplus);
}

int64_t conversations_tend(struct broker *broker, int64_t now)
{
    int64_t wake = TURN_NEVER;
    for (struct connection *connection = broker->connections, *next; connection; connection = next) {
        next = connection->next;
        if (connection->greeted || !broker->options.watchdogs)
            continue;
        if (connection->last_used + HELLO_TIMEOUT_MS <= now)
            close_connection(connection);
        else
            wake = clock_earlier(wake, connection->last_used + HELLO_TIMEOUT_MS);
    }
    return wake;
}

void conversations_close(struct broker *broker)
{
    while (broker->connections)
        close_connection(broker->connections);
}
