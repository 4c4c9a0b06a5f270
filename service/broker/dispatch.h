/* A started request's time with a worker: its sending, its deadlines and what the worker says. */
#pragma once

#include "service/broker/request.h"

/* Sends the request once a worker is ready, and enforces its deadlines. Returns when it next needs a look. */
int64_t dispatch_advance(struct request *request, int64_t now);

/* Asks its worker to stop, and starts the grace after which it counts as stuck. */
void dispatch_cancel(struct request *request, int64_t now);

/* Passes the client's answer, which it takes, to the worker that asked. */
void dispatch_answer(struct request *request, cJSON *answer);

void dispatch_receive(struct broker *broker, struct pool_worker *worker, const struct frame *frame);
