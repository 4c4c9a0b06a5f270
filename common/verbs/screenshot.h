/* screenshot. */
#pragma once

#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/grammar/media_names.h"
#include "common/verbs/shared_results.h"

#define ON_PICTURE (VERB_APP | VERB_FILTERS | VERB_CAPTURES | VERB_ACCEPTS_HUNG)

static inline bool check_picture(const struct common_args *args, int max_edge, const char *output, struct error *error)
{
    if (max_edge && max_edge < 64)
        return error_set(error, ERR_INVALID_ARGUMENTS, "--max-edge must be at least 64, or 0 for the full size.");
    if (args->root && !arguments_name_element(args))
        return error_set(error, ERR_MISSING_SELECTOR, "--root needs a selector, --type or --class-name.");
    if (output && text_blank(output))
        return error_set(error, ERR_INVALID_ARGUMENTS, "--output must name a file.");
    return true;
}

/* clang-format off */
#define CAPTURED_WINDOW_FIELDS(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(FILLED, title, MAYBE) \
    FIELD(TEXT, label, ALWAYS) \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS) \
    FIELD(FLAG, captured, ALWAYS) \
    FIELD(TEXT, error, MAYBE) \
    FIELD(TEXT, mode, MAYBE) \
    FIELD(SOME, origin_x, MAYBE) \
    FIELD(SOME, origin_y, MAYBE) \
    FIELD(SOME, image_x, MAYBE) \
    FIELD(SOME, image_y, MAYBE)
SHAPE(captured_window, "capturedWindow", CAPTURED_WINDOW_FIELDS);

#define ANNOTATION_FIELDS(FIELD) \
    FIELD(INTEGER, number, ALWAYS) \
    FIELD(TEXT, selector, ALWAYS) \
    FIELD(TEXT, type, ALWAYS) \
    FIELD(FILLED, name, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS) \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS)
SHAPE(annotation, "annotation", ANNOTATION_FIELDS);

#define AREA_FIELDS(FIELD) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS) \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS)
SHAPE(screen_area, "screenArea", AREA_FIELDS);

#define MONITOR_FIELDS(FIELD) \
    FIELD(INTEGER, number, ALWAYS) \
    FIELD(INLINE(screen_area), bounds, ALWAYS) \
    FIELD(OBJECT(screen_area), work_area, ALWAYS) \
    FIELD(REAL, scale, ALWAYS) \
    FIELD(FLAG, is_primary, ALWAYS)
SHAPE(shown_monitor, "monitor", MONITOR_FIELDS);

#define SCREENSHOT_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(TEXT, output, "output", .alias = 'o', .help = "The .png or .jpg to write (screenshot.png)") \
    OPTION(FLAG, capture_screen, "capture-screen", .traits = OPTION_EXCLUSIVE | OPTION_BEYOND_APP, \
           .help = "Copy from the screen, popups included") \
    OPTION(FLAG, focus, "focus", .traits = OPTION_EXCLUSIVE, .help = "Bring the window to the front first") \
    OPTION(INTEGER, max_edge, "max-edge", .max = 65535, .fallback = "0", .help = "Scale down to this longest side") \
    OPTION(FLAG, annotate, "annotate", .help = "Number the interactive elements, and list their selectors") \
    OPTION(FLAG, desktop, "desktop", .traits = OPTION_NO_TARGET | OPTION_BEYOND_APP, \
           .help = "The whole screen, in place of a window") \
    OPTION(INTEGER, monitor, "monitor", .min = 1, .max = 255, .traits = OPTION_NO_TARGET | OPTION_NO_MCP, \
           .help = "With --desktop, only this monitor; 1 is the primary")
#define SCREENSHOT_RESULT(FIELD) \
    FIELD(TEXT, element_id, MAYBE) \
    FIELD(TEXT, file_path, MAYBE) /* the client fills it */ \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS) \
    FIELD(LARGE, process_id, ALWAYS) \
    FIELD(FILLED, window_title, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(LIST(captured_window), windows, MAYBE) \
    FIELD(SOME, origin_x, MAYBE) \
    FIELD(SOME, origin_y, MAYBE) \
    FIELD(REAL, scale, ALWAYS) \
    FIELD(TEXT, mode, ALWAYS) \
    FIELD(LIST(shown_monitor), monitors, MAYBE) \
    FIELD(LIST(annotation), annotations, MAYBE) \
    FIELD(OBJECT(truncation), truncated, MAYBE) \
    FIELD(LARGE, file_size, ALWAYS)
VERB_TYPES(screenshot, SCREENSHOT_OPTIONS, SCREENSHOT_RESULT);
/* clang-format on */

static inline bool check_screenshot(const void *given, struct error *error)
{
    const struct screenshot_args *args = given;
    const struct common_args *common = &args->common;
    bool is_about_window = common->app || arguments_name_window(common) || arguments_name_element(common) ||
                           args->capture_screen || args->focus || args->annotate;
    if (args->monitor && !args->desktop)
        return error_set(error, ERR_INVALID_ARGUMENTS, "--monitor needs --desktop.");
    if (args->desktop && is_about_window)
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "--desktop takes no window or selector, and no --capture-screen, --focus or --annotate.");
    if (!media_name_check(args->output, MEDIA_PNG MEDIA_JPEG, error))
        return false;
    return check_picture(common, args->max_edge, args->output, error);
}

/* clang-format off */
VERB(screenshot, .name = "screenshot", .mode = MODE_OBSERVE, .traits = ON_PICTURE, .target = TARGET_WINDOW,
     .check = check_screenshot,
     .help = "Capture a window, an element or the desktop",
     .example = "screenshot -a notepad -o notepad.png --owner agent-1");
/* clang-format on */
