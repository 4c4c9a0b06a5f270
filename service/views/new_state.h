/* How a mutation's text ends: its outcome, and what its element has become. */
#pragma once

#include "service/worker/call.h"

/* NULL if the call has no element, or if that cannot be read at once. It has a name only if that has changed. */
const struct brief_line *new_state_read(struct call *call);

const char *new_state_spell(struct arena *arena, const struct aftermath *aftermath);
