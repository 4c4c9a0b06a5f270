/* The parts that many results have. */
#pragma once

#include "common/declare/declare.h"

/* clang-format off */
#define OWNER_FIELDS(FIELD) \
    FIELD(LARGE, owner, ALWAYS) \
    FIELD(WORD("explicit|parent|anonymous"), kind, ALWAYS) \
    FIELD(LARGE, pid, ALWAYS) \
    FIELD(TEXT, verb, MAYBE) \
    FIELD(SOME, parent_pid, MAYBE)
SHAPE(shown_owner, NULL, OWNER_FIELDS);

#define HOLDER_FIELDS(FIELD) \
    FIELD(INLINE(shown_owner), who, ALWAYS) \
    FIELD(WORD("running|grace|holding|releasing"), state, ALWAYS) \
    FIELD(LARGE, turn, ALWAYS) \
    FIELD(LARGE, held_ms, ALWAYS) \
    FIELD(SOME, left_ms, MAYBE)
SHAPE(shown_holder, "holder", HOLDER_FIELDS);

#define COORDINATION_FIELDS(FIELD) \
    FIELD(LARGE, waited_ms, ALWAYS) \
    FIELD(SOME, person_ms, MAYBE) \
    FIELD(INTEGER, waiting, ALWAYS) \
    FIELD(SOME, queue_position, MAYBE) \
    FIELD(FLAG, interrupted, MAYBE) \
    FIELD(OBJECT(shown_holder), holder, MAYBE)
SHAPE(coordination, "coordination", COORDINATION_FIELDS);

#define POINT_FIELDS(FIELD) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS)
SHAPE(shown_point, "point", POINT_FIELDS);

#define WINDOW_STATES "normal|minimized|maximized"

#define DPI_FIELDS(FIELD) \
    FIELD(INTEGER, window_dpi, ALWAYS) \
    FIELD(REAL, scale, ALWAYS) \
    FIELD(TEXT, dpi_awareness, ALWAYS) \
    FIELD(TEXT, coordinate_space, ALWAYS)
SHAPE(window_dpi, NULL, DPI_FIELDS);

/* Trees cross the pipe flat, by `window` and `depth`, and the client nests them into `children`. */
#define ELEMENT_FIELDS(FIELD) \
    FIELD(TEXT, type, ALWAYS) \
    FIELD(TEXT, name, MAYBE) \
    FIELD(TEXT, automation_id, MAYBE) \
    FIELD(TEXT, class_name, MAYBE) \
    FIELD(FLAG, is_enabled, ALWAYS) \
    FIELD(FLAG, is_offscreen, ALWAYS) \
    FIELD(INTEGER, x, ALWAYS) \
    FIELD(INTEGER, y, ALWAYS) \
    FIELD(LARGE, width, ALWAYS) \
    FIELD(LARGE, height, ALWAYS) \
    FIELD(LIST(shown_element), children, MAYBE) \
    FIELD(TEXT, selector, ALWAYS) \
    FIELD(TEXT, value, MAYBE) \
    FIELD(WORD("on|off|indeterminate"), toggle_state, MAYBE) \
    FIELD(WORD("expanded|collapsed"), expand_state, MAYBE) \
    FIELD(WORD("v|h|vh"), scroll_dir, MAYBE) \
    FIELD(TEXTS, ancestor_path, MAYBE) \
    FIELD(FLAG, is_invokable, ALWAYS) \
    FIELD(FLAG, is_editable, MAYBE) \
    FIELD(FLAG, is_selected, MAYBE) \
    FIELD(FLAG, text_truncated, MAYBE) \
    FIELD(FLAG, has_more_children, MAYBE) \
    FIELD(OBJECT(shown_element), invokable_ancestor, MAYBE) \
    FIELD(TEXT, key, MAYBE) \
    FIELD(TEXT, parent, MAYBE) \
    FIELD(TEXT, after, MAYBE) \
    FIELD(SOME, window, UNLISTED) \
    FIELD(SOME, depth, UNLISTED) \
    FIELD(INTEGER, indent, UNSENT)
SHAPE(shown_element, "element", ELEMENT_FIELDS);

/* A line of the brief view: a window's heading, a control, or a row of a grid. */
#define BRIEF_LINE_FIELDS(FIELD) \
    FIELD(WORD("added|removed|changed"), change, MAYBE) \
    FIELD(TEXT, selector, MAYBE) \
    FIELD(TEXT, type, ALWAYS) \
    FIELD(SOME, hwnd, MAYBE) \
    FIELD(TEXT, name, MAYBE) \
    FIELD(TEXT, value, MAYBE) \
    FIELD(TEXTS, states, MAYBE) \
    FIELD(SOME, row_count, MAYBE) \
    FIELD(SOME, column_count, MAYBE) \
    FIELD(TEXTS, columns, MAYBE) \
    FIELD(SOME, row, MAYBE) \
    FIELD(TEXTS, cells, MAYBE) \
    FIELD(FLAG, has_more, MAYBE) \
    FIELD(FLAG, text_truncated, MAYBE) \
    FIELD(INTEGER, depth, ALWAYS) \
    FIELD(LARGE, identity, UNSENT) \
    FIELD(FLAG, unseen, UNSENT)
SHAPE(brief_line, "briefLine", BRIEF_LINE_FIELDS);

#define TRUNCATION_FIELDS(FIELD) \
    FIELD(TEXT, reason, ALWAYS) \
    FIELD(TEXT, hint, ALWAYS)
SHAPE(truncation, "truncation", TRUNCATION_FIELDS);

#define NAMED_WINDOW_FIELDS(FIELD) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(FILLED, title, MAYBE) \
    FIELD(TEXT, label, MAYBE) \
    FIELD(FILLED, text, MAYBE) \
    FIELD(TEXTS, buttons, MAYBE)
SHAPE(named_window, "namedWindow", NAMED_WINDOW_FIELDS);

/* These follow a verb's own members: the first for every verb, and the second for a mutation. */
#define REMARK_FIELDS(FIELD) FIELD(TEXTS, warnings, MAYBE)
SHAPE(remarks, NULL, REMARK_FIELDS);

#define AFTERMATH_FIELDS(FIELD) \
    FIELD(OBJECT(named_window), opened_window, MAYBE) \
    FIELD(WORD("verified|delivered"), outcome, ALWAYS) \
    FIELD(OBJECT(brief_line), new_state, UNSENT)
SHAPE(aftermath, NULL, AFTERMATH_FIELDS);

/* The client adds this to the result of a verb that takes part in turns. */
#define TURN_FIELDS(FIELD) FIELD(OBJECT(coordination), coordination, MAYBE)
SHAPE(turn_report, NULL, TURN_FIELDS);

/* What a failed command tells beside its error. */
#define FAILURE_FIELDS(FIELD) \
    FIELD(OBJECT(named_window), blocked_by, MAYBE) \
    FIELD(OBJECT(named_window), opened_window, MAYBE) \
    FIELD(SOME, actions_sent, MAYBE) \
    FIELD(SOME, characters_sent, MAYBE) \
    FIELD(SOME, process_id, MAYBE) \
    FIELD(TEXT, element_id, MAYBE) \
    FIELD(SOME, hwnd, MAYBE) \
    FIELD(TEXT, reason, MAYBE) \
    FIELD(TEXT, reached, MAYBE) \
    FIELD(FLAG, snapshot_spent, MAYBE) \
    FIELD(WORD("refused|unknown"), outcome, MAYBE)
SHAPE(failure, NULL, FAILURE_FIELDS);

#define ERROR_FIELDS(FIELD) \
    FIELD(TEXT, code, ALWAYS) \
    FIELD(TEXT, message, ALWAYS) \
    FIELD(TEXT, selector, MAYBE) \
    FIELD(TEXT, recovery_hint, MAYBE) \
    FIELD(TEXTS, suggestions, MAYBE) \
    FIELD(INLINE(failure), failure, MAYBE) \
    FIELD(INLINE(turn_report), turn, MAYBE)
SHAPE(shown_error, "error", ERROR_FIELDS);
/* clang-format on */
