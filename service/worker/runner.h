/* Runs a verb for the broker: resolves its target, calls its handler, and turns the result into the reply. */
#pragma once

#include "service/worker/jobs.h"

/* NULL if no worker runs that verb. Takes the message's params. */
struct job *runner_job(struct worker *worker, const cJSON *id, cJSON *message);
