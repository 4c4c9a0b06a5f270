#pragma once

#include "service/worker/call.h"

/* Shows an AutomationId in place of the slug wherever it lasts, and is unique in the target's main window. */
void promote_selectors(struct call *call, const struct element_list *elements);
