/* The machine's Windows sessions. Loads wtsapi32 on demand, because that DLL brings user32 with it. */
#pragma once

#include "common/win/admission.h"

/* The sessions that a user is logged on to, connected or not, for the caller to free. NULL on failure. */
uint32_t *sessions_with_users(size_t *count, struct error *error);

/* The SID of the user who is logged on to a session. */
bool sessions_user(uint32_t session, char sid[SID_TEXT_SIZE], struct error *error);
