#pragma once

#include "service/worker/call.h"

/* Gives the keyboard focus to an element of the foreground window, and confirms that it has it. */
bool focus_element(struct call *call, struct element *element);

/* Its two halves. The first sets call->retire if the application opened a modal dialog meanwhile. */
bool focus_request(struct call *call, struct element *element);
bool focus_confirm(struct call *call, struct element *element);

/* Whether the element or a part of it has the focus. */
bool focus_is_within(struct call *call, struct element *element);
