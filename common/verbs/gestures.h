/* touch and pen. */
#pragma once

#include "common/verbs/mouse.h"

#include <stdlib.h>

/* clang-format off */
#define TOUCH_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    SHARED(at) \
    SHARED(relative) \
    OPTION(WORD, gesture, "gesture", .alias = 'g', .words = "tap|double-tap|long-press|swipe|pinch|stretch", \
           .fallback = "tap", .help = "The gesture") \
    OPTION(TEXT, to_point, "to-point", .help = "Where a swipe ends, x,y") \
    OPTION(WORD, direction, "direction", .words = "right|left|up|down", .fallback = "right", \
           .help = "Which way to swipe") \
    OPTION(INTEGER, distance, "distance", .max = 100000, .fallback = "0", .help = "Pixels to swipe, pinch or stretch") \
    OPTION(INTEGER, hold_ms, "hold-ms", .max = 60000, .traits = OPTION_DURATION, \
           .help = "How long to press (500 for long-press)") \
    OPTION(INTEGER, duration_ms, "duration-ms", .max = 60000, .fallback = "300", .traits = OPTION_DURATION, \
           .help = "How long a movement takes") \
    OPTION(INTEGER, fingers, "fingers", .min = 1, .max = 10, .help = "Contacts (1, or 2 for pinch and stretch)") \
    OPTION(INTEGER, angle, "angle", .max = 359, .traits = OPTION_NO_MCP, \
           .help = "The axis of a pinch or stretch, in degrees anticlockwise")
#define TOUCH_RESULT(FIELD) \
    FIELD(TEXT, gesture, ALWAYS) \
    FIELD(TEXT, target, MAYBE) \
    FIELD(LIST(shown_point), points, ALWAYS) \
    FIELD(INTEGER, fingers, ALWAYS) \
    FIELD(INTEGER, duration_ms, ALWAYS) \
    FIELD(INTEGER, hold_ms, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(INTEGER, x, UNSENT) \
    FIELD(INTEGER, y, UNSENT)
VERB_TYPES(touch, TOUCH_OPTIONS, TOUCH_RESULT);
/* clang-format on */

/* NULL if the options suit the gesture. */
static inline const char *touch_mismatch(const struct touch_args *args)
{
    bool swipe = text_equal(args->gesture, "swipe");
    bool zoom = text_equal(args->gesture, "pinch") || text_equal(args->gesture, "stretch");
    if (!swipe && (args->to_point || args->given.direction))
        return "--to-point and --direction apply only to --gesture swipe.";
    if (!zoom && args->given.angle)
        return "--angle applies only to --gesture pinch and stretch.";
    if (!swipe && !zoom && (args->given.distance || args->given.duration_ms))
        return "--distance and --duration-ms apply only to swipe, pinch and stretch. Use --hold-ms to press for "
               "longer.";
    if (swipe && !args->to_point && !args->distance)
        return "A swipe needs --to-point x,y or --distance.";
    if (zoom && !args->distance)
        return "A pinch or a stretch needs --distance.";
    if (zoom && args->given.fingers && args->fingers != 2)
        return "A pinch or a stretch uses two fingers: leave out --fingers.";
    if (text_equal(args->gesture, "long-press") && args->given.hold_ms && !args->hold_ms)
        return "A long press needs --hold-ms above 0. Leave it out for 500.";
    return NULL;
}

static inline bool check_touch(const void *given, struct error *error)
{
    const struct touch_args *args = given;
    const char *mismatch = touch_mismatch(args);
    if (!check_point(args->to_point, "--to-point", error))
        return false;
    if (mismatch)
        return error_set(error, ERR_INVALID_ARGUMENTS, "%s", mismatch);
    if (!check_aim(&args->common, "--at x,y", error))
        return false;
    return check_relative(&args->common, args->common.at || args->to_point, error);
}

/* clang-format off */
VERB(touch, .name = "touch", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_VALUES_FIRST | VERB_RARE,
     .target = TARGET_ELEMENT_IF_NAMED, .check = check_touch,
     .help = "Make a touch gesture",
     .example = "touch --at 300,300 -g swipe --distance 200 -a myapp --owner agent-1");

#define PEN_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    SHARED(at) \
    SHARED(path) \
    SHARED(relative) \
    OPTION(REAL, pressure, "pressure", .max = 1, .fallback = "0.5", .help = "From 0 to 1") \
    OPTION(INTEGER, tilt_x, "tilt-x", .min = -90, .max = 90, .fallback = "0", .traits = OPTION_NO_MCP, \
           .help = "Degrees") \
    OPTION(INTEGER, tilt_y, "tilt-y", .min = -90, .max = 90, .fallback = "0", .traits = OPTION_NO_MCP, \
           .help = "Degrees") \
    OPTION(FLAG, eraser, "eraser", .help = "Use the eraser end") \
    OPTION(INTEGER, duration_ms, "duration-ms", .max = 60000, .fallback = "0", .traits = OPTION_DURATION, \
           .help = "How long the path takes")
#define PEN_RESULT(FIELD) \
    FIELD(WORD("tap|draw|erase"), action, ALWAYS) \
    FIELD(TEXT, target, MAYBE) \
    FIELD(LIST(shown_point), points, ALWAYS) \
    FIELD(REAL, pressure, ALWAYS) \
    FIELD(INTEGER, tilt_x, ALWAYS) \
    FIELD(INTEGER, tilt_y, ALWAYS) \
    FIELD(FLAG, eraser, ALWAYS) \
    FIELD(INTEGER, duration_ms, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(pen, PEN_OPTIONS, PEN_RESULT);
/* clang-format on */

static inline bool check_pen(const void *given, struct error *error)
{
    const struct pen_args *args = given;
    const char *path = args->common.path;
    if (path && args->common.at)
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give --path or --at, not both.");
    if (!path && args->given.duration_ms)
        return error_set(error, ERR_INVALID_ARGUMENTS, "--duration-ms is the time of a stroke, so it needs --path.");
    if (path) {
        size_t count;
        struct point *points = points_parse_path(path, &count);
        if (!points) {
            error_set(error, ERR_INVALID_ARGUMENTS, "--path must be 1 to %d screen points, written \"x,y x,y ...\".",
                      POINTS_MAX_PATH);
            return error_selector(error, path);
        }
        free(points);
    }
    if (!check_aim(&args->common, "--at x,y, or --path", error))
        return false;
    return check_relative(&args->common, path || args->common.at, error);
}

/* clang-format off */
VERB(pen, .name = "pen", .mode = MODE_EXCLUSIVE, .traits = ON_POINT | VERB_VALUES_FIRST | VERB_RARE,
     .target = TARGET_ELEMENT_IF_NAMED, .check = check_pen,
     .help = "Tap or draw with a pen",
     .example = "pen --path \"100,100 200,150\" -a myapp --owner agent-1");
/* clang-format on */
