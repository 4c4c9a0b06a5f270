/* list-windows and status. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define LISTED_WINDOW_FIELDS(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(LARGE, process_id, ALWAYS) \
    FIELD(TEXT, process_name, ALWAYS) \
    FIELD(FILLED, title, MAYBE) \
    FIELD(WORD("window|dialog|popup"), label, ALWAYS) \
    FIELD(INTEGER, width, ALWAYS) \
    FIELD(INTEGER, height, ALWAYS) \
    FIELD(HANDLE, owner_hwnd, ALWAYS) \
    FIELD(TEXT, class_name, ALWAYS) \
    FIELD(FLAG, is_foreground, ALWAYS) \
    FIELD(SOME, x, MAYBE) \
    FIELD(SOME, y, MAYBE) \
    FIELD(WORD(WINDOW_STATES), state, ALWAYS)
SHAPE(listed_window, "listedWindow", LISTED_WINDOW_FIELDS);

#define LIST_WINDOWS_OPTIONS(OPTION, SHARED) \
    SHARED(app_filter) \
    OPTION(FLAG, show_hidden, "show-hidden", .help = "Include untitled windows that have no size")
#define LIST_WINDOWS_RESULT(FIELD) FIELD(LIST(listed_window), windows, ALWAYS)
VERB_TYPES(list_windows, LIST_WINDOWS_OPTIONS, LIST_WINDOWS_RESULT);
VERB(list_windows, .name = "list-windows", .mode = MODE_OBSERVE, .array_name = "windows",
     .help = "List the visible top-level windows",
     .example = "list-windows -a notepad");

#define STATUS_RESULT(FIELD) \
    FIELD(LARGE, process_id, ALWAYS) \
    FIELD(TEXT, process_name, ALWAYS) \
    FIELD(FILLED, window_title, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(INLINE(window_dpi), dpi, MAYBE) \
    FIELD(TEXT, dpi_error, MAYBE)
VERB_TYPES(status, NO_OPTIONS, STATUS_RESULT);
VERB(status, .name = "status", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_NO_MCP,
     .help = "Show which process and window a target resolves to",
     .example = "status -a notepad");
/* clang-format on */
