/* Standard output and error: UTF-16 and colour for a console, plain UTF-8 for anything else. */
#pragma once

#include "common/base/json.h"

enum output_stream {
    OUTPUT_DATA,
    OUTPUT_DIAGNOSTICS
};
enum output_colour {
    COLOUR_NONE = 0,
    COLOUR_BOLD = 1,
    COLOUR_DIM = 2,
    COLOUR_RED = 31,
    COLOUR_YELLOW = 33
};

/* Adds the line end. Output is held until output_flush(), or until the other stream is written. */
void output_line(enum output_stream stream, enum output_colour colour, const char *format, ...) PRINTF_LIKE(3, 4);
void output_json(enum output_stream stream, const cJSON *value, enum json_style style);

/* On a console, starts the next output at the top of an empty screen. False anywhere else. */
bool output_clear_screen(void);

/* False once standard output has no reader. */
bool output_flush(void);
