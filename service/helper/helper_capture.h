/* The standalone helper's `capture`. */
#pragma once

#include "service/worker/call.h"

/* call->target has been checked. Fills the method's result. */
bool helper_capture(struct call *call, cJSON *result);
