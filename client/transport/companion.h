/* Starting winapp-broker.exe, in any of its roles, so that it keeps nothing of this caller's. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

/* Starts zeroed. */
struct companion {
    HANDLE ending; /* signalled when it has exited */
    bool is_in_job;
    enum {
        COMPANION_UNTRIED,
        COMPANION_BY_UNIX,
        COMPANION_BY_WINDOWS
    } route;
};

/*
 * `words` ends with NULL. If the program then fails, call this again: Wine has a second way to start it, which also
 * tells the whole exit code. With no way left it returns false, and leaves `error` as it was.
 */
bool companion_start(struct companion *companion, const char *const *words, struct error *error);

DWORD companion_exit_code(const struct companion *companion);
void companion_close(struct companion *companion);

/* For BROKER_EXIT_ELEVATED. Returns false. */
bool companion_fail_elevated(enum error_code code, struct error *error);
