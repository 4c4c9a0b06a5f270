/* menu, select and select-text. */
#pragma once

#include "common/base/text.h"
#include "common/grammar/rows.h"
#include "common/verbs/shared_results.h"

/* clang-format off */
#define MENU_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, item, "path", .traits = OPTION_POSITIONAL, .help = "The item, as in \"File > Export > As CSV\"") \
    SHARED(on) \
    OPTION(FLAG, list, "list", .help = "List the items there, and pick none")
#define MENU_RESULT(FIELD) \
    FIELD(TEXTS, path, ALWAYS) \
    FIELD(LIST(brief_line), items, MAYBE) \
    FIELD(WORD("on|off"), toggle_state, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(menu, MENU_OPTIONS, MENU_RESULT);

#define SELECT_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(LIST, paths, "paths", .traits = OPTION_POSITIONAL, \
           .help = "Items: a name, \"Europe > Norway\" in a tree, or a cell's text or COLUMN=VALUE in a grid") \
    OPTION(FLAG, add, "add", .help = "Keep what is selected") \
    OPTION(FLAG, remove, "remove", .help = "Take these out of the selection")
#define SELECT_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(TEXTS, items, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(select, SELECT_OPTIONS, SELECT_RESULT);

#define SELECT_TEXT_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(TEXT, text, "text", .traits = NEEDED | OPTION_AFTER_FILTER, .help = "The text to select; case counts") \
    OPTION(INTEGER, occurrence, "occurrence", .min = 1, .max = INT_MAX, .help = "Which of several, from 1") \
    OPTION(WORD, caret, "caret", .words = "before|after", .help = "Only put the caret there")
#define SELECT_TEXT_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(INTEGER, occurrence, ALWAYS) \
    FIELD(INTEGER, occurrences, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(select_text, SELECT_TEXT_OPTIONS, SELECT_TEXT_RESULT);
/* clang-format on */

static inline bool check_path(const char *path, struct error *error)
{
    struct arena arena = {0};
    struct texts steps;
    bool valid = path_parse(&arena, path, &steps, error);
    arena_free(&arena);
    return valid;
}

static inline bool check_menu(const void *given, struct error *error)
{
    const struct menu_args *args = given;
    if (args->item)
        return check_path(args->item, error);
    if (args->list)
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "'menu' needs the path of an item, or --list.");
    return error_hint(error, "For example: winapp-ui menu \"File > Save\" -a notepad");
}

static inline bool check_select(const void *given, struct error *error)
{
    const struct select_args *args = given;
    const cJSON *path;
    if (args->add && args->remove)
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give --add or --remove, and not both.");
    if (!args->paths == !args->common.row || args->common.column) {
        error_set(error, ERR_INVALID_ARGUMENTS, "'select' needs either items after its selector, or --row alone.");
        return error_hint(error, "For example: winapp-ui select Places \"Europe > Norway\" -a myapp");
    }
    cJSON_ArrayForEach (path, args->paths)
        if (text_blank(path->valuestring))
            return error_set(error, ERR_INVALID_ARGUMENTS, "An item's name is empty.");
    return true;
}

static inline bool check_select_text(const void *given, struct error *error)
{
    const struct select_text_args *args = given;
    if (!text_empty(args->text))
        return true;
    error_set(error, ERR_INVALID_ARGUMENTS, "The text to select is empty.");
    return error_hint(error, "To select everything, use: send-keys ctrl+a");
}

/* clang-format off */
VERB(menu, .name = "menu", .mode = MODE_EXCLUSIVE,
     .traits = VERB_APP | VERB_FILTERS | MUTATION | VERB_LISTS_CELLS | VERB_LISTS_DIFF,
     .target = TARGET_ELEMENT_IF_NAMED, .check = check_menu,
     .help = "Pick an item from the menu bar, or from an element's context menu",
     .example = "menu \"File > Export > As CSV\" -a myapp --owner agent-1");
VERB(select, .name = "select", .mode = MODE_EXCLUSIVE, .traits = ON_ELEMENT | MUTATION | VERB_LISTS_DIFF,
     .target = TARGET_CONTAINER,
     .check = check_select,
     .help = "Select items of a list, a tree, a grid or tabs",
     .example = "select Places \"Europe > Norway\" -a myapp --owner agent-1");
VERB(select_text, .name = "select-text", .mode = MODE_EXCLUSIVE, .traits = ON_ELEMENT | MUTATION,
     .target = TARGET_READABLE, .check = check_select_text,
     .help = "Select text, so that the next keys replace or format it",
     .example = "select-text Notes \"back door\" -a myapp --owner agent-1");
/* clang-format on */
