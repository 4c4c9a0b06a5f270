#include "service/broker/cancel.h"

#include "common/win/clock.h"
#include "service/broker/dispatch.h"
#include "service/broker/finish.h"
#include "service/broker/ledger.h"

void cancel_request(struct request *request, enum cancel_reason reason)
{
    struct error error;
    if (request->cancelled || request->state == REQUEST_FINISHED)
        return;
    request->cancelled = reason;
    request_trace(request, "cancelled (%s)", request_cancel_cause(request));
    if (request->state == REQUEST_ABSENT) {
        finish_kept_place(request);
    } else if (request->state == REQUEST_DISPATCHED) {
        dispatch_cancel(request, clock_now());
    } else if (request->state == REQUEST_WATCHING) {
        finish_request(request, cJSON_CreateObject());
    } else {
        request_explain_cancel(request, &error);
        finish_with_error(request, &error);
    }
}

static void cancel_for_stop(struct request *request)
{
    bool internal = !request->owner && !request->connection;
    bool open_ended = request->state != REQUEST_DISPATCHED || (request->verb->traits & VERB_RECORDS) ||
                      (!request_mutates(request) && verb_duration(request->verb, request->args));
    /* `broker stop` itself is the one started request without a turn. */
    if (open_ended && !internal && (request->owner || request->state == REQUEST_WATCHING))
        cancel_request(request, CANCEL_BY_STOP);
}

void cancel_and_stop(struct broker *broker, const char *cause)
{
    if (broker->stopping)
        return;
    broker->stopping = true;
    broker->pool.closing = true;
    ledger_note(broker, "broker_stopped", cause);
    for (struct request *request = broker->requests; request; request = request->next)
        cancel_for_stop(request);
}
