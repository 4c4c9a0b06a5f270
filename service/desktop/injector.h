/* Hands gesture frames to a synthetic touch screen or pen. Windows lifts its contacts when the device or the process
 * goes. */
#pragma once

#include "common/base/error.h"
#include "service/desktop/gesture.h"

#include <windows.h>

struct pen_state {
    double pressure; /* 0 to 1 */
    int tilt_x, tilt_y;
    bool eraser;
};

struct injector {
    const struct pen_state *pen; /* NULL for touch */
    int contacts;
    HSYNTHETICPOINTERDEVICE device;
};

/* Fails with injection_unsupported where the system has no such devices. */
bool injector_open(struct injector *injector, struct error *error);
bool injector_send(const struct injector *injector, const struct gesture_frame *frame, struct error *error);

/* Withdraws the contacts of the last frame sent, so that the application does not take them for a tap. */
void injector_cancel(const struct injector *injector, const struct gesture_frame *last);
void injector_close(struct injector *injector);

/* What injector_send() passes to Windows for one contact. `origin` is the corner of the virtual desktop. */
POINTER_TYPE_INFO injector_describe(const struct injector *injector, const struct gesture_frame *frame, int contact,
                                    POINT origin);
