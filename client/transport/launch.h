/* The client's half of `launch`: it gives a starter (service/starter/) the caller's command, folder and environment. */
#pragma once

#include "common/base/json.h"

/* Starts `command`, a list of words, unless `expires` has passed, and returns the answer to the worker's question. */
cJSON *launch_program(const cJSON *command, const cJSON *only_apps, int64_t expires);
