/* The view for a model: one line for each control that can be used or that says something, at any depth. */
#pragma once

#include "service/views/view.h"

/* The window whose view takes in the target: the one that a modal dialog blocks, or else the target itself. */
HWND brief_anchor(HWND target);

/* NULL on failure. The call holds a reference until it ends. A blocked window keeps its lines of `earlier`, unseen. */
struct view *brief_read(struct call *call, HWND anchor, const struct view_options *options, const struct view *earlier);
