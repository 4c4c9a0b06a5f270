/* A request's wait for the desktop. The scheduler decides; this tells the store and the client. */
#pragma once

#include "service/broker/request.h"

/* Gives a new request its place, or the one that was kept for it. Else finishes it. */
void queue_admit(struct request *request);

/* Sends a running Observe back to wait for an exclusive turn. */
void queue_escalate(struct request *request);

/* Its worker has met the person before the commit, so it waits for them and then starts again. */
void queue_give_way(struct request *request);

/* Sends the notices that are due, or times the request out. Returns when to look again. */
int64_t queue_keep_waiting(struct request *request, int64_t now);
