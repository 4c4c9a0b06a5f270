/* scroll and scroll-into-view. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define SCROLL_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(WORD, direction, "direction", .words = "up|down|left|right", .help = "Move by a fifth of the range") \
    OPTION(WORD, to, "to", .words = "top|bottom", .help = "Move to an end") \
    OPTION(INTEGER, wheel, "wheel", .min = -10000, .max = 10000, .traits = OPTION_EXCLUSIVE, \
           .help = "Turn the mouse wheel; positive is up") \
    OPTION(INTEGER, wheel_horizontal, "wheel-horizontal", .min = -10000, .max = 10000, \
           .traits = OPTION_EXCLUSIVE | OPTION_NO_MCP, .help = "Tilt the mouse wheel; positive is right")
#define SCROLL_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(TEXT, direction, MAYBE) \
    FIELD(TEXT, to, MAYBE) \
    FIELD(SOME, wheel, MAYBE) \
    FIELD(SOME, wheel_horizontal, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(scroll, SCROLL_OPTIONS, SCROLL_RESULT);
/* clang-format on */

static inline bool check_scroll(const void *given, struct error *error)
{
    const struct scroll_args *args = given;
    if (args->given.direction + args->given.to + args->given.wheel + args->given.wheel_horizontal == 1)
        return true;
    return error_set(error, ERR_INVALID_ARGUMENTS,
                     "Specify exactly one of --direction, --to, --wheel or --wheel-horizontal.");
}

/* clang-format off */
VERB(scroll, .name = "scroll", .mode = MODE_SHARED, .traits = ON_ELEMENT | MUTATION, .target = TARGET_ELEMENT,
     .check = check_scroll,
     .help = "Scroll an element or its container",
     .example = "scroll --type Edit -a notepad --wheel -3 --owner agent-1");

#define SCROLL_INTO_VIEW_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(scroll_into_view, ONLY_SELECTOR, SCROLL_INTO_VIEW_RESULT);
VERB(scroll_into_view, .name = "scroll-into-view", .mode = MODE_SHARED, .traits = ON_ELEMENT | MUTATION | VERB_RARE,
     .target = TARGET_ELEMENT,
     .help = "Scroll until an element is visible",
     .example = "scroll-into-view \"Row 900\" -a myapp --owner agent-1");
/* clang-format on */
