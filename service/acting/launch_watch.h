/* Watches the desktop from before a program is started until it is clear which window that has led to. */
#pragma once

#include "service/desktop/kin.h"
#include "service/desktop/launch_choice.h"
#include "service/worker/call.h"

/* What the starter has said. */
struct started_program {
    DWORD pid;
    const char *name; /* of its process, or NULL */
    bool indirect, has_console;
};

struct launch_outcome {
    enum launch_finding finding;
    HWND window;
    DWORD pid;       /* the program's own, whoever hosts its window */
    bool shared;     /* the window's process was there before, or hosts other programs' windows too */
    DWORD exit_code; /* STILL_ACTIVE while anything of the program runs */
};

bool launch_exit_is_failure(const struct started_program *program, DWORD exit_code);

/* Notes the windows that are there already. It lasts as long as the call. */
struct launch_watch *launch_watch_begin(struct call *call);

/* Gives up the turn if the wait is long. False if the call is cancelled. */
bool launch_watch_await(struct launch_watch *watch, const struct started_program *program, int timeout,
                        struct launch_outcome *outcome);
