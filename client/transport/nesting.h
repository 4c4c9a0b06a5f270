/* Trees cross the pipe flat, and are nested only for the user. */
#pragma once

#include "common/base/json.h"

/* Moves each of `elements`, which it takes, under its `window` and below the last element of lesser `depth`. */
void nest_elements(cJSON *windows, cJSON *elements);
