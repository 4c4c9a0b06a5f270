/* inspect, and what --diff adds to a mutation. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define INSPECTED_WINDOW_FIELDS(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(FILLED, title, MAYBE) \
    FIELD(TEXT, class_name, MAYBE) \
    FIELD(INLINE(window_dpi), dpi, MAYBE) \
    FIELD(TEXT, dpi_error, MAYBE) \
    FIELD(FLAG, is_minimized, MAYBE) \
    FIELD(INTEGER, element_count, ALWAYS) \
    FIELD(LIST(shown_element), elements, ALWAYS) \
    FIELD(TEXT, label, UNSENT) \
    FIELD(HANDLE, owner, UNSENT)
SHAPE(inspected_window, "inspectedWindow", INSPECTED_WINDOW_FIELDS);

#define DIFF_FIELDS(FIELD) \
    FIELD(WORD("changed|unchanged|whole|unavailable"), status, ALWAYS) \
    FIELD(TEXT, reason, MAYBE) \
    FIELD(LIST(shown_element), added, MAYBE) \
    FIELD(TEXTS, removed, MAYBE) \
    FIELD(MAPS, changed, MAYBE)
SHAPE(diff, "diff", DIFF_FIELDS);

/* A tree, whole or as its changes. */
#define TREE_FIELDS(FIELD) \
    FIELD(LIST(inspected_window), windows, MAYBE) \
    FIELD(LIST(shown_element), elements, BULKY | UNLISTED) \
    FIELD(LIST(brief_line), controls, MAYBE | BULKY) \
    FIELD(OBJECT(diff), diff, MAYBE) \
    FIELD(OBJECT(truncation), truncated, MAYBE) \
    FIELD(INTEGER, depth, UNSENT) \
    FIELD(FLAG, ends_above_some, UNSENT) \
    FIELD(FLAG, interactive, UNSENT)
SHAPE(tree_report, NULL, TREE_FIELDS);

#define INSPECT_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(FLAG, brief, "brief", .alias = 'b', .traits = OPTION_MCP_DEFAULT, \
           .help = "One line for each control, at any depth, with its label, value and state") \
    OPTION(INTEGER, depth, "depth", .alias = 'd', .max = INT_MAX, .traits = OPTION_OTHER_VIEW, \
           .help = "Levels to show (4, or 8 with --interactive)") \
    OPTION(FLAG, ancestors, "ancestors", .traits = OPTION_NO_MCP | OPTION_OTHER_VIEW, \
           .help = "Show the path down to the element instead") \
    OPTION(FLAG, interactive, "interactive", .alias = 'i', .traits = OPTION_NO_MCP | OPTION_OTHER_VIEW, \
           .help = "Only elements that can be acted on") \
    OPTION(FLAG, hide_disabled, "hide-disabled", .traits = OPTION_NO_MCP | OPTION_OTHER_VIEW, \
           .help = "Leave out disabled elements") \
    OPTION(FLAG, hide_offscreen, "hide-offscreen", .traits = OPTION_NO_MCP | OPTION_OTHER_VIEW, \
           .help = "Leave out offscreen elements") \
    OPTION(INTEGER, max_elements, "max-elements", .min = 1, .max = 200000, .fallback = "20000", .traits = OPTION_NO_MCP, \
           .help = "Stop after this many elements") \
    SHARED(raw) \
    OPTION(FLAG, diff, "diff", .help = "Only what changed since this owner last inspected the window")
#define INSPECT_RESULT(FIELD) \
    FIELD(INTEGER, depth, ALWAYS) \
    FIELD(FLAG, interactive, ALWAYS) \
    FIELD(FLAG, hide_disabled, ALWAYS) \
    FIELD(FLAG, hide_offscreen, ALWAYS) \
    FIELD(INLINE(tree_report), tree, ALWAYS)
VERB_TYPES(inspect, INSPECT_OPTIONS, INSPECT_RESULT);
/* clang-format on */

static inline bool inspect_asks_for_tree(const struct inspect_args *args)
{
    return args->given.depth || args->ancestors || args->interactive || args->hide_disabled || args->hide_offscreen ||
           args->common.raw;
}

static inline bool check_inspect(const void *given, struct error *error)
{
    const struct inspect_args *args = given;
    if (args->brief && inspect_asks_for_tree(args)) {
        error_set(error, ERR_INVALID_ARGUMENTS,
                  "--brief shows every control at any depth, and takes no option of the tree.");
        return error_hint(error,
                          "Leave out --depth, --interactive, --ancestors, --raw and the --hide options, or --brief.");
    }
    if (args->diff && args->ancestors)
        return error_set(error, ERR_INVALID_ARGUMENTS, "--diff compares trees; it cannot be used with --ancestors.");
    return true;
}

/* clang-format off */
VERB(inspect, .name = "inspect", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_FILTERS | VERB_ROOT_ALONE,
     .target = TARGET_WINDOW, .check = check_inspect,
     .help = "Show a window's controls or its element tree, with a selector for each",
     .example = "inspect -a notepad --brief --owner agent-1");
/* clang-format on */
