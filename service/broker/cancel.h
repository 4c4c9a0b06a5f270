/* Ending requests early, in whatever state they are. */
#pragma once

#include "service/broker/request.h"

/* A request that a worker has goes on until that worker has settled it, or is gone. */
void cancel_request(struct request *request, enum cancel_reason reason);

/* Fails the waiters and ends open-ended commands. The broker exits once the rest have settled. */
void cancel_and_stop(struct broker *broker, const char *cause);
