/* A request's end: its reply, its journal entry, and the giving back of its turn and its worker. */
#pragma once

#include "service/broker/request.h"

/* Takes `reply`, which has "value" or "error". */
void finish_request(struct request *request, cJSON *reply);
void finish_with_error(struct request *request, const struct error *error);

/* Gives up a place that was kept for a client of the last broker. */
void finish_kept_place(struct request *request);
