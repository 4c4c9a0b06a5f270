/* Shares out the broker's connections, so that no owner can keep another out, and nobody can keep an operator out. */
#pragma once

#include "service/broker/request.h"

enum {
    CONNECTIONS_USUAL_LIMIT = 256,
    CONNECTIONS_FOR_EVERY_OWNER = 4, /* past the usual limit, an owner may still use this many */
    CONNECTIONS_IN_USE_LIMIT = 448,
    CONNECTIONS_LIMIT = 512, /* the rest are for commands that end at once, such as an operator's */
    CONNECTION_SPARE_MS = 1000
};

/* Fails with too_many_connections if the request would keep a connection that its owner has no claim to. */
bool connection_limits_admit(const struct request *request, struct error *error);

/* The connection that must close to make room, or NULL. It has no command, so its client loses nothing. */
struct connection *connection_limits_surplus(const struct broker *broker, int64_t now);
