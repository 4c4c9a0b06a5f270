/* Carries out each way of service/elements/ways.h. */
#pragma once

#include "service/elements/ways.h"
#include "service/worker/call.h"

/* Returns once the application has run its handlers, or has opened a modal dialog in one. */
enum delivery delivery_make(struct call *call, struct element *element, const struct action_request *request,
                            enum way way);
