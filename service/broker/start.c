#include "service/broker/start.h"

#include "common/verbs/list.h"
#include "common/win/clock.h"
#include "service/broker/dispatch.h"
#include "service/broker/finish.h"
#include "service/broker/local_verbs.h"
#include "service/broker/owners.h"
#include "service/broker/queue.h"
#include "service/broker/request_target.h"
#include "service/broker/turn_limit.h"

/* False if the request has ended, or must wait for its application. */
static bool seek_target(struct request *request, int64_t now)
{
    struct error error;
    request->next_seek = 0;
    if (resolve_target(request, &error))
        return true;
    if (target_may_yet_come(request, error.code)) {
        if (target_seek_later(request, now))
            return false;
        error_reword(&error, "%s Waited %lld ms.", error.message, (long long)(now - request->started));
    }
    finish_with_error(request, &error);
    return false;
}

void start_request(struct request *request, int64_t now)
{
    struct error error;
    request->state = REQUEST_STARTED;
    request->started = now;
    request_count_person_time(request, now);
    request_trace(request, "started for owner %lld", (long long)request_owner_number(request));
    request->interrupted = request->owner && turns_interrupted(&request->broker->turns, &request->owner->turn);
    if (request->command.state == TURN_RUNNING) {
        request->owner->last_pid = request->client_pid;
        request->owner->last_verb = request->verb->name;
    }
    if (request->queued)
        connection_notify(request->connection, "started", cJSON_CreateObject(), NULL, 0);

    if (request->interrupted && request->options->if_uninterrupted) {
        error_set(&error, ERR_TURN_INTERRUPTED,
                  "A person or another owner used the desktop since this owner's last turn.");
        error_hint(&error, "Nothing was done. Look at the window again, then repeat the command.");
        finish_with_error(request, &error);
        return;
    }
    request_set_deadline(request);
    if (!seek_target(request, now))
        return;
    if (verb_place(request->verb) == PLACE_BROKER)
        local_verb_run(request);
}

static int64_t advance(struct request *request, int64_t now)
{
    if (request->state == REQUEST_ABSENT && request->command.state == TURN_OUTSIDE)
        request->state = REQUEST_FINISHED;
    if (request->state == REQUEST_WAITING && turns_may_run(&request->command))
        start_request(request, now);
    if (request->state == REQUEST_WAITING)
        return queue_keep_waiting(request, now);
    if (request->state == REQUEST_STARTED && request->next_seek && request->next_seek <= now)
        seek_target(request, now);
    if (request->state == REQUEST_STARTED && request->next_seek)
        return request->next_seek;
    if (request->state == REQUEST_STARTED || request->state == REQUEST_DISPATCHED)
        return dispatch_advance(request, now);
    return TURN_NEVER;
}

int64_t start_and_advance(struct broker *broker, int64_t now)
{
    /* One request's end can start an earlier one, so go round until nothing ends. */
    for (;;) {
        int64_t wake = TURN_NEVER;
        bool ended = false;
        turn_limit_enforce(broker, now);
        for (struct request *request = broker->requests; request; request = request->next) {
            bool was_open = request->state != REQUEST_FINISHED;
            wake = clock_earlier(wake, advance(request, now));
            ended |= was_open && request->state == REQUEST_FINISHED;
        }
        if (!ended)
            return wake;
    }
}
