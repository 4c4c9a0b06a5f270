/* What can be done to an element, and the patterns through which it is offered. */
#pragma once

#include "service/elements/text_span.h"

enum pattern {
    PATTERN_INVOKE = 1 << 0,
    PATTERN_TOGGLE = 1 << 1,
    PATTERN_SELECTION_ITEM = 1 << 2,
    PATTERN_EXPAND = 1 << 3,
    PATTERN_VALUE = 1 << 4,
    PATTERN_RANGE = 1 << 5,
    PATTERN_TEXT = 1 << 6,
    PATTERN_SELECTION = 1 << 7,
    PATTERN_SCROLL = 1 << 8,
    PATTERN_SCROLL_ITEM = 1 << 9,
    PATTERN_LEGACY = 1 << 10,
    PATTERN_ITEM_CONTAINER = 1 << 11,
    PATTERN_VIRTUALIZED = 1 << 12,
    PATTERN_GRID = 1 << 13,
    PATTERN_TABLE = 1 << 14, /* never among an element's `patterns`: it is asked for where it is needed */
    PATTERNS_INVOKABLE = PATTERN_INVOKE | PATTERN_TOGGLE | PATTERN_SELECTION_ITEM | PATTERN_EXPAND
};

/*
 * Each action, its pattern and whether it runs a handler, as in `struct element_action`. Every provider switches over
 * them with no default, so a new row does not build until each has said what it does with it.
 */
#define ELEMENT_ACTIONS(ROW)                                                                                           \
    ROW(ACTION_INVOKE, PATTERN_INVOKE, true)                                                                           \
    ROW(ACTION_TOGGLE, PATTERN_TOGGLE, true)                                                                           \
    ROW(ACTION_SELECT, PATTERN_SELECTION_ITEM, false)                                                                  \
    ROW(ACTION_ADD_TO_SELECTION, PATTERN_SELECTION_ITEM, false)                                                        \
    ROW(ACTION_REMOVE_FROM_SELECTION, PATTERN_SELECTION_ITEM, false)                                                   \
    ROW(ACTION_SELECT_TEXT, PATTERN_TEXT, false)                                                                       \
    ROW(ACTION_EXPAND, PATTERN_EXPAND, false)                                                                          \
    ROW(ACTION_COLLAPSE, PATTERN_EXPAND, false)                                                                        \
    ROW(ACTION_SET_VALUE, PATTERN_VALUE, false)                                                                        \
    ROW(ACTION_SET_RANGE, PATTERN_RANGE, false)                                                                        \
    ROW(ACTION_SET_LEGACY, PATTERN_LEGACY, false)                                                                      \
    ROW(ACTION_CHOOSE, 0, false) /* the item of a classic combo box whose index is `number` */                         \
    ROW(ACTION_FOCUS, 0, false)                                                                                        \
    ROW(ACTION_SCROLL_TO, PATTERN_SCROLL, false)                                                                       \
    ROW(ACTION_SCROLL_INTO_VIEW, PATTERN_SCROLL_ITEM, false)                                                           \
    ROW(ACTION_REALIZE, PATTERN_VIRTUALIZED, false)

#define ELEMENT_ACTION_NAME(name, pattern, runs_handler) name,
enum action {
    ELEMENT_ACTIONS(ELEMENT_ACTION_NAME)
};

/* Outside the enum, so that no switch needs a case for it. */
#define ELEMENT_ACTION_ONE(name, pattern, runs_handler) +1
enum {
    ELEMENT_ACTION_COUNT = 0 ELEMENT_ACTIONS(ELEMENT_ACTION_ONE)
};

struct element_action {
    unsigned pattern;  /* the one that offers it, or 0 */
    bool runs_handler; /* the application's own, so an error may come after the work is done */
};

extern const struct element_action element_actions[ELEMENT_ACTION_COUNT];

enum caret {
    CARET_NONE, /* the text itself is selected */
    CARET_BEFORE,
    CARET_AFTER
};

struct action_request {
    enum action action;
    const char *text;
    double number;
    bool in_background;           /* nothing may pop up */
    double horizontal, vertical;  /* percentages; negative leaves that axis alone */
    int pages_across, pages_down; /* -1 or 1, for a control that does not tell its position */
    struct text_span span;        /* where `text` is, which is its occurrence number `occurrence` */
    int occurrence;
    enum caret caret;
};

/* Only a provider knows whether a failed call can have reached the application. */
enum delivery {
    DELIVERY_DONE,
    DELIVERY_REFUSED,
    DELIVERY_UNKNOWN
};
