/* The parameters of the pipe's `run` method, as the broker must distrust them. */
#pragma once

#include "common/declare/arguments.h"

/* Validates `params`, fills in its arguments' defaults, and gives the verb and the mode to schedule it in. */
bool run_request_read(cJSON *params, const struct verb **verb, enum verb_mode *mode, struct error *error);
