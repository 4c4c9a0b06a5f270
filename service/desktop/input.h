/* The one caller of SendInput, and the mouse. Callers have already checked where the input will land. */
#pragma once

#include "common/base/error.h"
#include "service/desktop/pointer.h"

#include <windows.h>

/*
 * Sends events that nothing can come between. If only some go through, what they pressed is released. While a person
 * is active it sends nothing but releases.
 */
bool input_send(INPUT *events, size_t count, struct error *error);

/* An event that changes nothing, except that this process sent the last input. */
bool input_send_nothing(void);

/* Fails with no_target unless the point is on a monitor. */
bool input_check_reachable(struct point point, struct error *error);

bool input_move(struct point to, struct error *error);

/* input_move(), and confirms that the cursor arrived. */
bool input_place(struct point to, struct error *error);

/* Each of these carries its position, so a hand on the mouse cannot divert it. */
bool input_click(struct point at, enum pointer_button physical, int count, struct error *error);
bool input_button(struct point at, enum pointer_button physical, bool down, struct error *error);
bool input_wheel(struct point at, bool forwards, bool horizontal, struct error *error); /* one notch */

/* Does nothing if the button is up. */
bool input_release(struct point at, enum pointer_button physical, struct error *error);

enum pointer_button input_physical_button(enum pointer_button logical);

enum {
    SIGN_OF_LIFE_MS = 500 /* how long a window that may be hung is given to answer */
};

/* Whether the window's thread takes a message within `limit` milliseconds. */
bool input_responds(HWND window, int limit);

/*
 * Waits, `limit` milliseconds at most, until the window's thread has worked through the input sent so far, and says
 * whether it has. A window that always repaints never seems to.
 */
bool input_settle(HWND window, int limit);
