/* Starts the requests whose turn has come, and keeps the others moving. */
#pragma once

#include "service/broker/request.h"

/* Runs it here if it is one of the broker's own verbs. Otherwise it now needs a worker. */
void start_request(struct request *request, int64_t now);

/* Takes every request as far as it can go. Returns when to look again. */
int64_t start_and_advance(struct broker *broker, int64_t now);
