/* Whether input and pixels would reach the user's own desktop. */
#pragma once

#include "common/base/error.h"

/* Fails with no_interactive_desktop when the session is disconnected or locked, or a secure desktop is showing. */
bool desktop_check_interactive(struct error *error);

bool desktop_is_remote(void);
