#include "service/broker/connection.h"

#include "common/win/clock.h"
#include "service/broker/owners.h"

void connection_notify(struct connection *connection, const char *method, cJSON *params, const void *payload,
                       size_t size)
{
    if (connection)
        channel_send(connection->channel, rpc_notification(method, params), payload, size);
    else
        cJSON_Delete(params);
}

void connection_reply(struct connection *connection, const cJSON *id, cJSON *reply)
{
    if (!connection) {
        cJSON_Delete(reply);
        return;
    }
    const char *failure = json_text(json_get(reply, "error"), "message");
    if (failure)
        channel_send(connection->channel, rpc_error(id, RPC_FAILED, failure, reply), NULL, 0);
    else
        channel_send(connection->channel, rpc_result(id, reply), NULL, 0);
}

void connection_refuse(struct connection *connection, const cJSON *id, int code, const struct error *error)
{
    cJSON *data = cJSON_CreateObject();
    json_set(data, "error", error_to_json(error));
    channel_send(connection->channel, rpc_error(id, code, error->message, data), NULL, 0);
}

void connection_pin_turn(struct connection *connection, struct owner *owner)
{
    connection_unpin_turn(connection);
    connection->pin =
        (struct turn_command){.owner = &owner_retain(owner)->turn, .mode = MODE_OBSERVE, .keeps_turn = true};
    turns_admit(&connection->broker->turns, &connection->pin, clock_now());
}

void connection_unpin_turn(struct connection *connection)
{
    if (!connection->pin.owner)
        return;
    turns_finish(&connection->broker->turns, &connection->pin, false, clock_now());
    owner_release(owner_of(connection->pin.owner));
    connection->pin.owner = NULL;
}
