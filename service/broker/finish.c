#include "service/broker/finish.h"

#include "common/protocol/outcome.h"
#include "common/win/clock.h"
#include "service/broker/clipboard_marks.h"
#include "service/broker/held_input.h"
#include "service/broker/person_watch.h"
#include "service/broker/report.h"
#include "service/broker/request_target.h"

void finish_request(struct request *request, cJSON *reply)
{
    struct broker *broker = request->broker;
    struct connection *connection = request->connection;
    int64_t now = clock_now();
    cJSON *failure = json_get(reply, "error");
    enum error_code code = failure ? error_from_name(json_text(failure, "code")) : ERR_NONE;
    if (failure && request_mutates(request) && !json_has(failure, "outcome"))
        json_set_text(failure, "outcome",
                      outcome_name(code == ERR_OUTCOME_UNKNOWN ? OUTCOME_UNKNOWN : OUTCOME_REFUSED));
    if (request->owner) {
        person_watch_report(broker, now);
        request_count_person_time(request, now);
        json_set(reply, "coordination", report_coordination(request, code, now));
        report_to_journal(request, reply, now);
    }
    remember_reply_windows(request, reply);
    if (request->view && connection && !failure) {
        kept_views_put(&broker->kept_views, request->view);
        request->view = NULL;
    }
    clipboard_marks_end(request, !failure);
    if (request->recorded)
        json_set_integer(reply, "mark", broker->ledger.mark);

    /* A recording that its caller stops has completed. Anything else that was cut short has not. */
    bool stopped_recording = request->cancelled == CANCEL_BY_CLIENT && (request->verb->traits & VERB_RECORDS);
    bool completed = (!request->cancelled || (stopped_recording && !failure)) && code != ERR_TARGET_NOT_RESPONDING &&
                     !request->stuck;
    if (connection && request->command.state == TURN_RUNNING && json_flag(request->params, "burst"))
        connection_pin_turn(connection, request->owner);
    turns_finish(&broker->turns, &request->command, completed, now);

    request_trace(request, "finished: %s", failure ? error_name(code) : "ok");
    request->state = REQUEST_FINISHED;
    request->connection = NULL;
    if (connection) {
        connection->request = NULL;
        connection->last_used = now;
    }
    connection_reply(connection, request->id, reply);
    request_leave_worker(request);
    held_input_abandon(request, now);
}

void finish_with_error(struct request *request, const struct error *error)
{
    cJSON *reply = cJSON_CreateObject();
    json_set(reply, "error", error_to_json(error));
    finish_request(request, reply);
}

void finish_kept_place(struct request *request)
{
    turns_finish(&request->broker->turns, &request->command, false, clock_now());
    request->state = REQUEST_FINISHED;
}
