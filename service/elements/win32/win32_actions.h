/* Carries out an action: by the element's kind, or in the way that is common to all windows. */
#pragma once

#include "service/elements/element.h"

enum delivery win32_act(struct element *element, const struct action_request *request, struct error *error);
