/* One client's end of the pipe, and what the broker sends to it. conversation.h has what comes from it. */
#pragma once

#include "common/win/admission.h"
#include "service/broker/channel.h"
#include "service/broker/state.h"

struct connection {
    struct connection *next;
    struct broker *broker;
    struct channel *channel;
    HANDLE pipe;
    DWORD pid;
    int64_t last_used; /* when it opened, or its last command ended */
    bool greeted;
    enum admission admission;
    struct request *request;
    struct owner *unnamed_owner; /* who this client is when it names nobody */
    struct turn_command pin;     /* keeps the turn between the steps of a burst */
};

/* Both take their JSON, and accept a NULL connection: its client has gone. `reply` has "value" or "error". */
void connection_notify(struct connection *connection, const char *method, cJSON *params, const void *payload,
                       size_t size);
void connection_reply(struct connection *connection, const cJSON *id, cJSON *reply);

/* Answers a message that never became a request. `code` is JSON-RPC's. */
void connection_refuse(struct connection *connection, const cJSON *id, int code, const struct error *error);

void connection_pin_turn(struct connection *connection, struct owner *owner);
void connection_unpin_turn(struct connection *connection);
