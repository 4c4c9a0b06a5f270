/* snapshot and act. */
#pragma once

#include "common/base/text.h"
#include "common/verbs/shared_results.h"

/* clang-format off */
#define SNAPSHOT_TARGET_FIELDS(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(TEXT, process_start_time_utc, ALWAYS) \
    FIELD(TEXT, title, ALWAYS) \
    FIELD(TEXT, window_generation, ALWAYS)
SHAPE(snapshot_target, "snapshotTarget", SNAPSHOT_TARGET_FIELDS);

#define SNAPSHOT_NODE_FIELDS(FIELD) \
    FIELD(TEXT, token, ALWAYS) \
    FIELD(TEXT, control_type, ALWAYS) \
    FIELD(TEXT, name, ALWAYS) \
    FIELD(TEXT, automation_id, ALWAYS) \
    FIELD(TEXT, class_name, ALWAYS) \
    FIELD(FLAG, is_enabled, ALWAYS) \
    FIELD(FLAG, is_offscreen, ALWAYS) \
    FIELD(INTEGERS, bounds, ALWAYS) \
    FIELD(TEXTS, patterns, ALWAYS) \
    FIELD(TEXT, value, MAYBE) \
    FIELD(FLAG, text_truncated, MAYBE) \
    FIELD(INTEGER, depth, ALWAYS)
SHAPE(snapshot_node, "snapshotNode", SNAPSHOT_NODE_FIELDS);

#define SNAPSHOT_TREE_FIELDS(FIELD) \
    FIELD(TEXT, root_token, ALWAYS) \
    FIELD(INTEGER, node_count, ALWAYS) \
    FIELD(FLAG, truncated, ALWAYS) \
    FIELD(TEXT, truncated_by, MAYBE) \
    FIELD(LARGE, elapsed_ms, ALWAYS) \
    FIELD(LIST(snapshot_node), nodes, ALWAYS)
SHAPE(snapshot_tree, "snapshotTree", SNAPSHOT_TREE_FIELDS);

#define SNAPSHOT_RESULT(FIELD) \
    FIELD(TEXT, snapshot_id, ALWAYS) \
    FIELD(OBJECT(snapshot_target), target, ALWAYS) \
    FIELD(OBJECT(snapshot_tree), tree, ALWAYS)
VERB_TYPES(snapshot, NO_OPTIONS, SNAPSHOT_RESULT);
VERB(snapshot, .name = "snapshot", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_LEAVES_SNAPSHOT | VERB_RARE,
     .target = TARGET_WINDOW,
     .help = "Observe a window, with a one-use token for each element",
     .example = "snapshot -a notepad --owner agent-1");

#define ACT_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, snapshot, "snapshot", .traits = NEEDED | OPTION_PINS_WORKER, .help = "The snapshot's id") \
    OPTION(TEXT, token, "token", .traits = NEEDED, .help = "An element's token in it") \
    OPTION(WORD, operation, "operation", .words = "set-value|click", .traits = NEEDED, .help = "What to do") \
    OPTION(TEXT, value, "value", .traits = OPTION_POSITIONAL | OPTION_FROM_STDIN, .help = "The text for set-value") \
    SHARED(stdin)
#define ACT_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(TEXT, verification, ALWAYS) \
    FIELD(FLAG, snapshot_spent, ALWAYS)
VERB_TYPES(act, ACT_OPTIONS, ACT_RESULT);
/* clang-format on */

static inline bool check_act(const void *given, struct error *error)
{
    const struct act_args *args = given;
    if (text_equal(args->operation, "set-value") == args->given.value)
        return true;
    return error_set(error, ERR_INVALID_ARGUMENTS, "Give either 'set-value TEXT' or 'click' after the token.");
}

/* clang-format off */
VERB(act, .name = "act", .mode = MODE_EXCLUSIVE, .traits = MUTATION | VERB_RARE, .target = TARGET_OWN,
     .check = check_act,
     .help = "Spend a snapshot on one action, only if nothing was replaced",
     .example = "act SNAPSHOT TOKEN set-value \"Hello\" --owner agent-1");
/* clang-format on */
