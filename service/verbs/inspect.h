#pragma once

#include "service/worker/call.h"

/* --diff on a mutating verb. The action has succeeded, so this cannot fail: it says what it could not see. */
void inspect_add_effect(struct call *call);
