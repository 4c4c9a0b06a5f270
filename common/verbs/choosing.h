/* choose-file. */
#pragma once

#include "common/base/text.h"
#include "common/verbs/shared_results.h"

#include <string.h>

/* clang-format off */
#define CHOOSE_FILE_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, path, "path", .traits = NEEDED | OPTION_PATH, .help = "The file or folder") \
    OPTION(FLAG, overwrite, "overwrite", .help = "Say yes if the dialog asks whether to replace the file") \
    OPTION(INTEGER, timeout, "timeout", .alias = 't', .max = INT_MAX, .fallback = "5000", \
           .traits = OPTION_DURATION | OPTION_NO_MCP, .help = "How long the dialog may take to show or close, in ms")
#define CHOOSE_FILE_RESULT(FIELD) \
    FIELD(TEXT, path, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(FILLED, dialog_title, MAYBE) \
    FIELD(FLAG, replaced, ALWAYS)
VERB_TYPES(choose_file, CHOOSE_FILE_OPTIONS, CHOOSE_FILE_RESULT);
/* clang-format on */

/* A dialog would take a wildcard for a filter, and quotes for a list of files. */
static inline bool check_choose_file(const void *given, struct error *error)
{
    const char *path = ((const struct choose_file_args *)given)->path;
    if (!text_blank(path) && !strpbrk(path, "*?\"<>|\t\r\n"))
        return true;
    return error_set(error, ERR_INVALID_ARGUMENTS,
                     "The path must name one file or folder, without wildcards, quotes or any of < > |.");
}

/* clang-format off */
VERB(choose_file, .name = "choose-file", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | MUTATION, .target = TARGET_WINDOW,
     .check = check_choose_file,
     .help = "Complete the Open, Save As or folder dialog that is open",
     .example = "choose-file notes.txt -a notepad --owner agent-1");
/* clang-format on */
