/* One action on one element: commit, deliver it the way that works, and read back. */
#pragma once

#include "service/elements/ways.h"
#include "service/worker/call.h"

/*
 * Returns the outcome, with call->error set for the two that are failures. Only OUTCOME_REFUSED leaves the caller
 * free to try something else. The element has been read afresh afterwards, if it is still there.
 */
enum outcome action_perform(struct call *call, struct element *element, const struct action_request *request,
                            enum way way);

/* Sets call->outcome, and says whether it is a success. */
bool action_settle(struct call *call, enum outcome outcome);

/* Fails with element_disabled or element_hidden. */
bool action_check_usable(struct call *call, struct element *element);
