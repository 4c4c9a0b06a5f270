/* click, hover and drag. */
#pragma once

#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/grammar/keys.h"
#include "common/grammar/points.h"
#include "common/verbs/shared_results.h"

#define ON_POINT (VERB_APP | VERB_FILTERS | MUTATION)

enum {
    CLICK_MAX_COUNT = 10
};

static inline bool check_point(const char *text, const char *label, struct error *error)
{
    struct point point;
    if (!text || points_parse(text, &point))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "%s must be a screen point written x,y, not '%s'.", label, text);
    return error_selector(error, text);
}

/* A pointer verb aims at an element or at coordinates. */
static inline bool check_aim(const struct common_args *args, const char *alternatives, struct error *error)
{
    bool by_point = args->at || args->path;
    if (!check_point(args->at, "--at", error))
        return false;
    if (by_point && (args->root || args->type || args->class_name))
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "--root, --type and --class-name choose an element, so they do not go with coordinates.");
    if (!by_point && !arguments_name_element(args))
        return error_set(error, ERR_MISSING_SELECTOR, "A selector is required, or %s.", alternatives);
    return true;
}

static inline bool check_relative(const struct common_args *args, bool has_point, struct error *error)
{
    if (!args->relative || has_point)
        return true;
    return error_set(error, ERR_INVALID_ARGUMENTS, "--relative applies to points written x,y, and none is given.");
}

static inline bool check_one_aim(const void *given, struct error *error)
{
    const struct common_args *args = given;
    if (args->at && !text_blank(args->selector))
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give a selector or --at, not both.");
    if (!check_aim(args, "--at x,y", error))
        return false;
    return check_relative(args, args->at != NULL, error);
}

/* clang-format off */
#define CLICK_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    SHARED(at) \
    SHARED(relative) \
    OPTION(FLAG, twice, "double", .help = "Click twice") \
    OPTION(FLAG, right, "right", .help = "Use the right button") \
    OPTION(FLAG, middle, "middle", .traits = OPTION_NO_MCP, .help = "Use the middle button") \
    OPTION(INTEGER, count, "count", .min = 1, .max = CLICK_MAX_COUNT, .traits = OPTION_NO_MCP, \
           .help = "Click this many times; 3 is a triple click") \
    OPTION(TEXT, modifiers, "modifiers", .help = "Keys to hold down, such as ctrl+shift")
#define CLICK_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(WORD("click|right-click|middle-click|double-click"), click_type, ALWAYS) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(WORD("left|right|middle"), button, ALWAYS) \
    FIELD(INTEGER, count, ALWAYS) \
    FIELD(TEXT, modifiers, MAYBE)
VERB_TYPES(click, CLICK_OPTIONS, CLICK_RESULT);
/* clang-format on */

static inline bool check_click(const void *given, struct error *error)
{
    const struct click_args *args = given;
    struct key_action held;
    if (args->right && args->middle)
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give --right or --middle, not both.");
    if (args->twice && args->given.count)
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give --double or --count, not both.");
    if (!keys_parse_modifiers(args->modifiers, &held, error))
        return false;
    return check_one_aim(given, error);
}

/* clang-format off */
VERB(click, .name = "click", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_LISTS_CELLS | VERB_LISTS_DIFF,
     .target = TARGET_ELEMENT_IF_NAMED,
     .check = check_click,
     .help = "Click an element or a point with the real mouse",
     .example = "click --type Edit -a notepad --owner agent-1");

#define HOVER_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    SHARED(at) \
    SHARED(relative) \
    OPTION(INTEGER, dwell_time, "dwell-time", .max = 10000, .fallback = "800", .traits = OPTION_DURATION, \
           .help = "How long to rest, in ms")
#define HOVER_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS) \
    FIELD(INTEGER, dwell_time_ms, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(hover, HOVER_OPTIONS, HOVER_RESULT);
VERB(hover, .name = "hover", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_RARE, .target = TARGET_ELEMENT_IF_NAMED,
     .check = check_one_aim,
     .help = "Rest the mouse on an element or a point",
     .example = "hover --type Edit -a notepad --dwell-time 100 --owner agent-1");

#define DRAG_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, from, "from", .traits = NEEDED, .help = "Selector, or screen point x,y") \
    OPTION(TEXT, to, "to", .traits = NEEDED, .help = "Selector, or screen point x,y") \
    SHARED(relative) \
    OPTION(FLAG, right, "right", .help = "Use the right button") \
    OPTION(INTEGER, hold_ms, "hold-ms", .max = 600000, .fallback = "0", .traits = OPTION_DURATION, \
           .help = "Pause after the press") \
    OPTION(INTEGER, dwell_ms, "dwell-ms", .max = 600000, .fallback = "0", .traits = OPTION_DURATION, \
           .help = "Pause before the release")
#define DRAG_RESULT(FIELD) \
    FIELD(TEXT, from, ALWAYS) \
    FIELD(TEXT, to, ALWAYS) \
    FIELD(INTEGER, from_x, ALWAYS) \
    FIELD(INTEGER, from_y, ALWAYS) \
    FIELD(INTEGER, to_x, ALWAYS) \
    FIELD(INTEGER, to_y, ALWAYS) \
    FIELD(WORD("left|right"), button, ALWAYS) \
    FIELD(INTEGER, hold_ms, ALWAYS) \
    FIELD(INTEGER, dwell_ms, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(drag, DRAG_OPTIONS, DRAG_RESULT);
/* clang-format on */

static inline bool check_drag(const void *given, struct error *error)
{
    const struct drag_args *args = given;
    if (text_blank(args->from) || text_blank(args->to))
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "drag needs both <from> and <to>, each a selector or a screen point x,y.");
    if (!check_relative(&args->common, points_intended(args->from) || points_intended(args->to), error))
        return false;
    if (points_intended(args->from) && !check_point(args->from, "<from>", error))
        return false;
    return !points_intended(args->to) || check_point(args->to, "<to>", error);
}

/* clang-format off */
VERB(drag, .name = "drag", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION, .target = TARGET_WINDOW,
     .check = check_drag,
     .help = "Drag with the real mouse",
     .example = "drag 100,200 200,220 --relative -a notepad --owner agent-1");

/* Only the broker sends this, to let go of what a lost drag or click left pressed. It is not in the list of verbs. */
#define RELEASE_OPTIONS(OPTION, SHARED) \
    OPTION(FLAG, right_button, "right-button", .help = "The right button is down") \
    OPTION(FLAG, middle_button, "middle-button", .help = "The middle button is down") \
    OPTION(TEXT, modifiers, "modifiers", .help = "The keys that are down") \
    OPTION(INTEGER, x, "x", .min = INT_MIN, .max = INT_MAX, .help = "Where the press was") \
    OPTION(INTEGER, y, "y", .min = INT_MIN, .max = INT_MAX, .help = "Where the press was")
VERB_TYPES(release, RELEASE_OPTIONS, NO_FIELDS);
VERB(release, .name = "release", .traits = VERB_RELEASES_INPUT);
/* clang-format on */
