/* set-window. */
#pragma once

#include "common/grammar/points.h"
#include "common/verbs/shared_results.h"

enum {
    WINDOW_MAX_EXTENT = 32767 /* window messages carry positions and sizes in 16 bits */
};

/* clang-format off */
#define PLACEMENT_FIELDS(FIELD) \
    FIELD(SOME, x, MAYBE) \
    FIELD(SOME, y, MAYBE) \
    FIELD(SOME, width, MAYBE) \
    FIELD(SOME, height, MAYBE) \
    FIELD(WORD(WINDOW_STATES), state, ALWAYS)
SHAPE(placement, "placement", PLACEMENT_FIELDS);

#define SET_WINDOW_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, corner, "at", .help = "Its top left corner on the screen, x,y") \
    OPTION(TEXT, size, "size", .help = "Its size in pixels, width,height") \
    OPTION(WORD, state, "state", .words = WINDOW_STATES, .help = "The state to leave it in")
#define SET_WINDOW_RESULT(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(OBJECT(placement), requested, ALWAYS) \
    FIELD(OBJECT(placement), actual, ALWAYS)
VERB_TYPES(set_window, SET_WINDOW_OPTIONS, SET_WINDOW_RESULT);
/* clang-format on */

static inline bool is_pair_within(const char *text, int least)
{
    struct point pair;
    if (!points_parse(text, &pair))
        return false;
    return pair.x >= least && pair.y >= least && pair.x <= WINDOW_MAX_EXTENT && pair.y <= WINDOW_MAX_EXTENT;
}

static inline bool check_set_window(const void *given, struct error *error)
{
    const struct set_window_args *args = given;
    if (!args->corner && !args->size && !args->state)
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give at least one of --at, --size and --state.");
    if (args->corner && !is_pair_within(args->corner, -WINDOW_MAX_EXTENT))
        return error_set(error, ERR_INVALID_ARGUMENTS, "--at must be a screen point written x,y, not '%s'.",
                         args->corner);
    if (args->size && !is_pair_within(args->size, 1))
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "--size must be written width,height, each from 1 to %d, not '%s'.", WINDOW_MAX_EXTENT,
                         args->size);
    return true;
}

/* clang-format off */
VERB(set_window, .name = "set-window", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION,
     .target = TARGET_MAIN_WINDOW, .check = check_set_window,
     .help = "Move, resize, minimize, maximize or restore a window",
     .example = "set-window --at 0,0 --size 960,1000 -a notepad --owner agent-1");
/* clang-format on */
