/* Which kind of control a window is. */
#pragma once

#include "service/elements/win32/win32_node.h"

enum {
    WIN32_CLASS_LENGTH = 257
};

/* Asks the window if its class does not tell. Never NULL. */
const struct kind *win32_recognize(struct link *link, const wchar_t *class_name, LONG style);

/* By its class alone. NULL for no window, and for a class that is not known. */
const struct kind *win32_kind_of(HWND window);
