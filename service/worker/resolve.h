/* What comes before every handler: the refusals, the desktop lock, and the target that the verb's row names. */
#pragma once

#include "service/worker/call.h"

/* Sets call->target and call->element. */
bool resolve_call(struct call *call);
