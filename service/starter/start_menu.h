/* What the Start menu lists under a name, in any case. Both return NULL if there is none, and need COM. */
#pragma once

#include "common/base/arena.h"

/* The path of a shortcut: the user's own before those of all users. */
const char *start_menu_shortcut(struct arena *arena, const char *name);

/* An AppUserModelID. This also finds packaged apps, and shortcuts by their translated names. */
const char *start_menu_app(struct arena *arena, const char *name);
