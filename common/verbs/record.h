/* record. */
#pragma once

#include "common/verbs/screenshot.h"

/* clang-format off */
#define RECORD_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(TEXT, output, "output", .alias = 'o', .traits = OPTION_LOCAL, .help = "The file to write") \
    OPTION(INTEGER, duration_sec, "duration-sec", .max = 86400, .fallback = "0", .traits = OPTION_TIME_LIMIT, \
           .help = "Seconds; 0 records until stopped") \
    OPTION(INTEGER, fps, "fps", .min = 1, .max = 240, .fallback = "15", .help = "Frames a second") \
    OPTION(INTEGER, max_edge, "max-edge", .max = 65535, .help = "Scale down to this longest side") \
    OPTION(FLAG, capture_screen, "capture-screen", .traits = OPTION_BEYOND_APP, \
           .help = "Copy from the screen, popups included") \
    OPTION(FLAG, frames, "frames", .help = "Also save each changed frame as a JPEG") \
    OPTION(FLAG, overwrite, "overwrite", .traits = OPTION_LOCAL, .help = "Replace an existing recording") \
    OPTION(FLAG, cursor, "cursor", .traits = OPTION_NO_MCP, .help = "Draw the mouse pointer") \
    OPTION(FLAG, no_click_highlight, "no-click-highlight", .traits = OPTION_NO_MCP, \
           .help = "With --cursor, do not mark clicks")
/* The client fills `path`, `file_size` and `frame_artifacts`. */
#define RECORD_RESULT(FIELD) \
    FIELD(TEXT, path, ALWAYS) \
    FIELD(INTEGER, duration_sec, ALWAYS) \
    FIELD(INTEGER, fps, ALWAYS) \
    FIELD(LARGE, frames, ALWAYS) \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS) \
    FIELD(LARGE, file_size, ALWAYS) \
    FIELD(TEXT, codec, ALWAYS) \
    FIELD(TEXT, mode, ALWAYS) \
    FIELD(LARGE, elapsed_ms, ALWAYS) \
    FIELD(REAL, achieved_fps, ALWAYS) \
    FIELD(REAL, cadence_ratio, ALWAYS) \
    FIELD(TEXT, stop_reason, ALWAYS) \
    FIELD(MAP, frame_artifacts, MAYBE)
VERB_TYPES(record, RECORD_OPTIONS, RECORD_RESULT);
/* clang-format on */

static inline bool check_record(const void *given, struct error *error)
{
    const struct record_args *args = given;
    if (args->frames && args->fps > 30)
        return error_set(error, ERR_INVALID_ARGUMENTS, "With --frames, --fps must be 30 at most.");
    if (args->frames && args->given.max_edge && (args->max_edge < 64 || args->max_edge > 4096))
        return error_set(error, ERR_INVALID_ARGUMENTS, "With --frames, --max-edge must be between 64 and 4096.");
    if (args->no_click_highlight && !args->cursor)
        return error_set(error, ERR_INVALID_ARGUMENTS, "--no-click-highlight needs --cursor.");
    if (!media_name_check(args->output, MEDIA_MP4, error))
        return false;
    return check_picture(&args->common, args->max_edge, args->output, error);
}

/* clang-format off */
VERB(record, .name = "record", .mode = MODE_SHARED, .target = TARGET_WINDOW, .check = check_record,
     .traits = ON_PICTURE | VERB_RECORDS | VERB_VALUES_FIRST | VERB_NEVER_REPEATED | VERB_RARE,
     .help = "Record a window or an element as H.264 video",
     .example = "record -a notepad --duration-sec 1 -o notepad.mp4 --owner agent-1");
/* clang-format on */
