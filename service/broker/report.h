/* What the broker says about a request: to its client, to the journal, and to operators. Never any window text. */
#pragma once

#include "service/broker/request.h"

/* The `queued` and `waiting` events. */
cJSON *report_wait(const struct request *request, int64_t now);
void report_queue_timeout(const struct request *request, int64_t now, struct error *error);

/* NULL when there is nothing to say. */
cJSON *report_coordination(const struct request *request, enum error_code code, int64_t now);
void report_to_journal(const struct request *request, const cJSON *reply, int64_t now);

/* `broker status`. With `now` 0 all its times are 0, so that two can be compared. */
struct broker_status_result report_status(struct arena *arena, const struct broker *broker, int64_t now);
