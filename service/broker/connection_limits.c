#include "service/broker/connection_limits.h"

#include "service/broker/owners.h"

static bool is_in_use(const struct connection *connection)
{
    return connection->request || connection->pin.owner;
}

/* NULL for an operator's live view. Those share the claim of one owner. */
static const struct owner *user_of(const struct connection *connection)
{
    return connection->request ? connection->request->owner : owner_of(connection->pin.owner);
}

bool connection_limits_admit(const struct request *request, struct error *error)
{
    bool is_watcher = verb_is_live(request->verb, request->args) || request->verb->view == VIEW_JOURNAL;
    bool ends_soon = request->verb->mode == MODE_NONE && !is_watcher;
    if (ends_soon || request->connection->pin.owner)
        return true;
    int in_use = 0, own = 0;
    for (const struct connection *other = request->broker->connections; other; other = other->next) {
        if (other == request->connection || !is_in_use(other))
            continue;
        in_use++;
        own += user_of(other) == request->owner;
    }
    if (in_use < (own < CONNECTIONS_FOR_EVERY_OWNER ? CONNECTIONS_IN_USE_LIMIT : CONNECTIONS_USUAL_LIMIT))
        return true;
    error_set(error, ERR_TOO_MANY_CONNECTIONS, "The broker has %d commands under way, and %d are this owner's.", in_use,
              own);
    return error_hint(error, "Wait for some of them to end. 'winapp-ui broker status' lists them.");
}

struct connection *connection_limits_surplus(const struct broker *broker, int64_t now)
{
    int count = 0;
    struct connection *idlest = NULL;
    for (struct connection *connection = broker->connections; connection; connection = connection->next) {
        count++;
        if (!is_in_use(connection) && (!idlest || connection->last_used <= idlest->last_used))
            idlest = connection;
    }
    bool is_spare = idlest && idlest->last_used + CONNECTION_SPARE_MS <= now;
    return count > (is_spare ? CONNECTIONS_USUAL_LIMIT : CONNECTIONS_LIMIT) ? idlest : NULL;
}
