/* A provider call that may open a modal dialog, and then does not return until the dialog closes. */
#pragma once

#include "service/worker/call.h"

/* element_act(). If it is still blocked when a new window shows, it counts as done and sets call->retire. */
enum delivery side_call_act(struct call *call, struct element *element, const struct action_request *request);
