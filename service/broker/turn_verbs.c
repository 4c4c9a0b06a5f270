/* hold and yield. */
#include "common/win/clock.h"
#include "service/broker/local_call.h"
#include "service/broker/owners.h"

bool handle_hold(struct local_call *call, const struct hold_args *args, struct hold_result *result)
{
    if (call->request->owner->turn.fleeting) {
        error_set(&call->error, ERR_INVALID_OWNER, "This command has no lasting owner that could hold the turn.");
        return error_hint(&call->error, "Name one with --owner or WINAPP_UI_OWNER_ID.");
    }
    *result = (struct hold_result){.held = true, .for_ms = args->seconds * 1000};
    turns_hold(&call->broker->turns, clock_now() + result->for_ms);
    return true;
}

void show_hold(const struct hold_args *args, const struct hold_result *result, struct lines *out)
{
    (void)result;
    lines_note(out, "Holding the turn for %d s, or until yield", args->seconds);
}

bool handle_yield(struct local_call *call, const struct yield_args *args, struct yield_result *result)
{
    (void)args;
    enum turn_yield answer = turns_yield(&call->broker->turns, &call->request->owner->turn, clock_now());
    if (answer == TURN_BUSY) {
        error_set(&call->error, ERR_TURN_BUSY, "This owner still has commands running or waiting.");
        return error_hint(&call->error, "Let them end, or stop the recording, then yield.");
    }
    result->released = answer == TURN_RELEASED;
    return true;
}

void show_yield(const struct yield_args *args, const struct yield_result *result, struct lines *out)
{
    (void)args;
    lines_note(out, "%s", result->released ? "Released the turn" : "This owner does not hold the turn");
}
