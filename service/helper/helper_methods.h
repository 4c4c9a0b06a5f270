/* The methods of maka.cu.windows/0, in that protocol's own words. docs/helper.md describes them. */
#pragma once

#include "service/worker/jobs.h"

/* The result of `initialize`. */
cJSON *helper_describe(const struct worker *worker);

/* NULL if there is no such method. Takes the message's params. */
struct job *helper_job(struct worker *worker, const cJSON *id, const char *method, cJSON *message);
