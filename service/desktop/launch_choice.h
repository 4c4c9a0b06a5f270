/* Which window a launch has led to, if any yet. Pure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum launch_relation {
    LAUNCH_STRANGER,
    LAUNCH_NAMESAKE, /* another process of the same program */
    LAUNCH_KIN       /* the process that was started, or a descendant */
};

enum launch_look {
    LAUNCH_LASTING,
    LAUNCH_SPLASH, /* it has nothing to move, size or close it by */
    LAUNCH_CONSOLE
};

enum launch_change {
    LAUNCH_UNCHANGED,
    LAUNCH_STIRRED, /* it has come to the front, or has a new title */
    LAUNCH_NEW
};

struct launch_candidate {
    enum launch_relation relation;
    enum launch_look look;
    enum launch_change change;
    int64_t changed_ms; /* how long ago */
    bool attributable;  /* it changed in our turn, and is not the first window of a program that was already starting */
    bool enabled;
};

struct launch_progress {
    bool indirect;    /* the shell did not say which process it started */
    bool has_console; /* as an interpreter has, whose namesakes run other scripts */
    bool saw_splash;
    enum {
        LAUNCH_RUNNING,
        LAUNCH_ENDED,
        LAUNCH_ENDED_BADLY, /* with an exit code */
        LAUNCH_CRASHED
    } state;
    int64_t ended_ms, quiet_ms; /* for how long nothing of it has run, and has used the processor */
    bool out_of_time;
};

/* The findings are in rising order of certainty. */
enum launch_finding {
    LAUNCH_NOT_YET,
    LAUNCH_NOTHING,
    LAUNCH_PRESUMED_COPY, /* a running copy is there, but showed no sign of the hand-over */
    LAUNCH_PRESUMED_HEIR, /* another program's window came up as this one ended */
    LAUNCH_ITS_CONSOLE,
    LAUNCH_ONLY_SPLASH,
    LAUNCH_STIRRED_COPY,
    LAUNCH_WINDOW_OF_COPY,
    LAUNCH_OWN_WINDOW
};

struct launch_choice {
    enum launch_finding finding;
    size_t index;
};

/* The candidates are in Z order. */
struct launch_choice launch_choose(const struct launch_candidate *candidates, size_t count,
                                   const struct launch_progress *progress);
