#include "service/broker/request_target.h"

#include "service/broker/owners.h"

static struct target_history *history_of(const struct request *request)
{
    return used_windows_of(&request->broker->used_windows, request->owner->stored.key);
}

bool resolve_target(struct request *request, struct error *error)
{
    bool mutates = request_mutates(request);
    if (!(request->verb->traits & VERB_APP))
        return true;
    if (request->targeted)
        return target_renew(request->options, mutates, &request->target, error);
    request->targeted = true;
    return target_resolve(request->options, mutates, history_of(request), &request->target, error);
}

void remember_result_window(const struct request *request, const cJSON *reply)
{
    HWND window = json_handle(json_get(reply, "value"), "hwnd");
    if (window && request->owner && !request->targeted)
        target_history_add(history_of(request), window);
}
