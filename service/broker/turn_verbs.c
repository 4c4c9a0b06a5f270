/* hold and yield. */
#include "common/win/clock.h"
#include "service/broker/local_call.h"
#include "service/broker/owners.h"

bool handle_hold(struct local_call *call)
{
    struct request *request = call->request;
    int64_t seconds = json_integer(call->args, "for");
    if (request->owner->turn.fleeting) {
        error_set(&call->error, ERR_INVALID_OWNER, "This command has no lasting owner that could hold the turn.");
        return error_hint(&call->error, "Name one with --owner or WINAPP_UI_OWNER_ID.");
    }
    turns_hold(&request->broker->turns, clock_now() + seconds * 1000);
    json_set_flag(call->result, "held", true);
    json_set_integer(call->result, "forMs", seconds * 1000);
    local_say(call, LINE_NOTE, "Holding the turn for %lld s, or until yield", (long long)seconds);
    return true;
}

bool handle_yield(struct local_call *call)
{
    struct request *request = call->request;
    enum turn_yield answer = turns_yield(&request->broker->turns, &request->owner->turn, clock_now());
    if (answer == TURN_BUSY) {
        error_set(&call->error, ERR_TURN_BUSY, "This owner still has commands running or waiting.");
        return error_hint(&call->error, "Let them end, or stop the recording, then yield.");
    }
    json_set_flag(call->result, "released", answer == TURN_RELEASED);
    local_say(call, LINE_NOTE, answer == TURN_RELEASED ? "Released the turn" : "This owner does not hold the turn");
    return true;
}
