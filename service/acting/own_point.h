/* A point at which a press would reach an element, going by a hit test. Its bounds may hold other elements' points. */
#pragma once

#include "common/grammar/points.h"
#include "service/worker/call.h"

/* Also gives the top-level window that draws it there. Fails with target_covered or no_target. */
bool own_point_find(struct call *call, struct element *element, struct point *point, HWND *window);

bool own_point_holds(struct call *call, struct element *element, struct point point);

/* The top-level window that draws the element. WPF hangs a menu's items under their owner, and draws them in a popup.
 */
HWND own_point_window(struct call *call, struct element *element);
