/* Carries out each way of service/elements/ways.h. */
#pragma once

#include "service/elements/ways.h"
#include "service/worker/call.h"

/* Returns once the application has run its handlers, or has opened a modal dialog in one. */
enum delivery delivery_make(struct call *call, struct element *element, const struct action_request *request,
                            enum way way);

/* Real input, for a window that is in front. The click scrolls to the element first. */
enum delivery delivery_press_key(struct call *call, HWND window, uint8_t key);
enum delivery delivery_click(struct call *call, struct element *element, bool right);
