/* Turns a client's `run` into a request, and finds out whose it is. */
#pragma once

#include "service/broker/request.h"

/* Takes `params`. False if they are malformed; any other failure is the request's own reply. */
bool submit_request(struct connection *connection, const cJSON *id, cJSON *params, struct error *error);
