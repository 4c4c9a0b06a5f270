/* launch and close. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define LAUNCH_OPTIONS(OPTION, SHARED) \
    OPTION(LIST, command, "command", .traits = NEEDED | OPTION_LOCAL | OPTION_PROGRAM, \
           .help = "A program, document or URI, and its arguments") \
    OPTION(FLAG, no_window, "no-window", .help = "Wait for none: a tray program") \
    OPTION(INTEGER, timeout, "timeout", .alias = 't', .max = INT_MAX, .fallback = "30000", .traits = OPTION_DURATION, \
           .help = "How long to wait for the window, in ms")
#define LAUNCH_RESULT(FIELD) \
    FIELD(LARGE, process_id, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(FILLED, window_title, MAYBE) \
    FIELD(FLAG, shared, MAYBE)
VERB_TYPES(launch, LAUNCH_OPTIONS, LAUNCH_RESULT);
VERB(launch, .name = "launch", .mode = MODE_EXCLUSIVE, .traits = MUTATION, .target = TARGET_OWN,
     .help = "Start a program and wait for its window",
     .example = "launch --owner agent-1 -- notepad");

#define CLOSE_OPTIONS(OPTION, SHARED) \
    OPTION(FLAG, force, "force", .help = "End a stuck process, losing unsaved work") \
    OPTION(INTEGER, timeout, "timeout", .alias = 't', .max = INT_MAX, .fallback = "5000", .traits = OPTION_DURATION, \
           .help = "How long to wait, in ms")
#define CLOSE_RESULT(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(LARGE, process_id, ALWAYS) \
    FIELD(FLAG, forced, ALWAYS)
VERB_TYPES(close, CLOSE_OPTIONS, CLOSE_RESULT);
VERB(close, .name = "close", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION | VERB_ACCEPTS_HUNG,
     .target = TARGET_MAIN_WINDOW,
     .help = "Close a window and wait until it is gone",
     .example = "close -a notepad --owner agent-1");
/* clang-format on */
