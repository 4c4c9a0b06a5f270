#include "service/broker/submit.h"

#include "common/declare/arguments.h"
#include "common/protocol/run_request.h"
#include "common/win/clock.h"
#include "service/broker/connection_limits.h"
#include "service/broker/finish.h"
#include "service/broker/owners.h"
#include "service/broker/queue.h"
#include "service/broker/start.h"
#include "service/desktop/fence.h"

static struct owner *identify(struct connection *connection, const cJSON *args)
{
    if (json_has(args, "owner"))
        return owner_named(connection->broker, json_text(args, "owner"));
    if (!connection->unnamed_owner)
        connection->unnamed_owner = owner_of_process(connection->broker, connection->pid);
    return owner_retain(connection->unnamed_owner);
}

/* What a resent request had already settled with the last broker. */
static void resume(struct request *request, const cJSON *resend)
{
    int64_t waited = json_integer(resend, "waitedMs");
    request->arrived -= waited > 0 ? waited : 0;
    request->targeted = cJSON_IsObject(json_get(resend, "target")) && (request->verb->traits & VERB_APP);
    if (request->targeted) {
        target_from_json(json_get(resend, "target"), &request->target);
        request->target.by_title &= json_has(request->args, "app");
    }
}

/* What no target can make safe. The target itself is checked when it is known. */
static bool check_fence(const struct request *request, struct error *error)
{
    const struct verb *verb = request->verb;
    const cJSON *fence = request->options->fence;
    char key[KEY_SIZE];
    if (!fence)
        return true;
    if (verb->traits & VERB_CLIPBOARD)
        return fence_refuse(fence, "The clipboard, which all programs share,", error);
    if (!verb_has_owner(verb))
        return fence_refuse(fence, verb->name, error);
    for (const struct option *option = verb->options(); option->name; option++)
        if ((option->traits & OPTION_BEYOND_APP) && json_flag(request->args, option_key(option, key)))
            return fence_refuse(fence, key, error);
    return true;
}

bool submit_request(struct connection *connection, const cJSON *id, cJSON *params, struct error *error)
{
    const struct verb *verb;
    enum verb_mode mode;
    if (!run_request_read(params, &verb, &mode, error)) {
        cJSON_Delete(params);
        return false;
    }
    struct request *request = connection->request = request_new(connection->broker, REQUEST_WAITING);
    request->connection = connection;
    request->client_pid = connection->pid;
    request->id = json_copy(id);
    request->params = params;
    request->args = json_get(params, "args");
    request->verb = verb;
    request_trace(request, "%s by PID %lu, mode %s", json_has(params, "resend") ? "resent" : "sent", connection->pid,
                  verb_mode_name(mode));
    resume(request, json_get(params, "resend"));

    if (verb_has_owner(verb)) {
        request->owner = identify(connection, request->args);
        request->command = (struct turn_command){
            .owner = &request->owner->turn, .mode = mode, .keeps_turn = verb->traits & VERB_RECORDS};
        json_remove(request->args, "owner");
        /* A burst cannot wait for its own pin. */
        if (mode == MODE_NONE || connection->pin.owner != &request->owner->turn)
            connection_unpin_turn(connection);
    }
    struct common_args *options = arguments_decode(verb, request->args, &request->arena);
    options->fence = json_get(params, "onlyApps");
    request->options = options;
    bool may_take_foreground = mode == MODE_EXCLUSIVE || (verb->traits & VERB_TAKES_FOREGROUND);
    request->command.needs_foreground = may_take_foreground && !request->options->background;
    struct error refusal;
    bool is_admitted = check_fence(request, &refusal);
    if (is_admitted)
        is_admitted = connection_limits_admit(request, &refusal);
    if (!is_admitted)
        finish_with_error(request, &refusal);
    else if (mode == MODE_NONE)
        start_request(request, clock_now());
    else
        queue_admit(request);
    return true;
}
