/* The client's half of `launch`: the program must inherit the caller's folder, environment and token. */
#pragma once

#include "common/base/json.h"

/* Starts `command`, a list of words, once the turn has come, and returns the answer to the worker's "launch" question.
 */
cJSON *launch_program(const cJSON *command, int64_t expires);
