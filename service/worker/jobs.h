/* The threads that run a worker's jobs. */
#pragma once

#include "service/worker/worker.h"

/* Takes `request`. */
struct job *job_new(struct worker *worker, const cJSON *id, const struct verb *verb, cJSON *request);

/* Takes the job. False if its lane is full. */
bool lanes_submit(struct job *job);

/* With the worker's lock held. A NULL `id` finds the oldest job. */
struct job *lanes_find(struct worker *worker, const cJSON *id);

/* Cancels every job and gives up the control thread's reference. The last thread to leave frees the worker. False if
 * some thread is stuck. */
bool lanes_close(struct worker *worker, unsigned long wait_ms);
