/* What screenshot and record share: getting a window ready, aiming at an element, and sending bytes. */
#pragma once

#include "service/capture/source.h"
#include "service/worker/call.h"

/* Fails unless the target has a window. Restores it if need be. */
bool picture_prepare(struct call *call, bool to_front);

/* Restores a minimized window, which needs a turn. */
bool picture_restore(struct call *call, HWND window);

enum picture_way {
    PICTURE_AS_IT_IS,
    PICTURE_MAY_ACTIVATE, /* if the window has not painted, it is brought forward for one more try */
    PICTURE_FROM_SCREEN
};

bool picture_open(struct call *call, struct source *source, HWND window, enum picture_way way);

/* The window to capture for an element: the popup that holds it, or the target's. */
HWND picture_window_of(struct call *call, struct element *element);

/* The part of the source's picture that shows the element, in the picture's own pixels. */
bool picture_find_element(struct call *call, const struct source *source, struct element *element, struct box *part);

/* call_send_data() for any size: all messages but the last have "more". Takes `about`. */
void picture_send(struct call *call, cJSON *about, const struct buffer *bytes);

/* An `about` with this "kind". */
cJSON *picture_about(const char *kind);
