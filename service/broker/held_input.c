#include "service/broker/held_input.h"

#include "common/verbs/mouse.h"
#include "service/broker/ledger.h"

#include <string.h>

enum {
    RELEASE_RETRY_MS = 1000
};

static bool is_release(const struct request *request)
{
    return request && (request->verb->traits & VERB_RELEASES_INPUT);
}

bool held_input_record(struct request *request, const cJSON *held)
{
    request->broker->input_held_by = held ? request : NULL;
    return ledger_record_held_input(request->broker, held);
}

void held_input_abandon(struct request *request, int64_t now)
{
    struct broker *broker = request->broker;
    if (broker->input_held_by != request)
        return;
    broker->input_held_by = NULL;
    broker->release_due = is_release(request) ? now + RELEASE_RETRY_MS : 0;
}

int64_t held_input_wake_time(const struct broker *broker)
{
    return broker->ledger.held_input && !broker->input_held_by ? broker->release_due : TURN_NEVER;
}

bool held_input_is_stray(const struct broker *broker, int64_t now)
{
    return is_release(broker->input_held_by) || held_input_wake_time(broker) <= now;
}

void held_input_tend(struct broker *broker, int64_t now)
{
    if (held_input_wake_time(broker) > now)
        return;
    struct error unused;
    cJSON *held = json_parse(broker->ledger.held_input, strlen(broker->ledger.held_input), &unused);
    if (!held)
        held = cJSON_CreateObject();
    broker->input_held_by = request_internal(broker, &release_verb, held);
}
