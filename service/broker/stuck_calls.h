/* What becomes of a request, and of its worker's other requests, when a call is stuck or the worker is lost. */
#pragma once

#include "service/broker/request.h"

/* Whether its window has lately kept its owner, or anyone as patient, waiting in vain. */
bool stuck_calls_was_hung(const struct request *request);
void stuck_calls_note_hung(struct request *request, int64_t now);

/* Asks the request's worker to stop it. */
void stuck_calls_send_cancel(const struct request *request);

/* The request has ignored that for the whole grace. */
void stuck_calls_give_up(struct request *request, int64_t now);

/* The worker's reads move to a new one, and it stays only for its snapshots. */
void stuck_calls_retire(struct broker *broker, struct pool_worker *worker, const char *cause);

/* The worker is confirmed dead, and everything that it wrote has been read. */
void stuck_calls_worker_gone(struct broker *broker, struct pool_worker *worker);
