/* For each toolkit and control type, the way that leaves an application as a person's action would. Pure. */
#pragma once

#include "service/elements/element.h"

enum way {
    WAY_PATTERN,           /* the provider's own call for the action */
    WAY_INVOKE,            /* Invoke, in place of that call */
    WAY_SPACE_KEY,         /* real input, once it has the focus */
    WAY_MOUSE,             /* a real click */
    WAY_POSTED_CLICK,      /* BM_CLICK to its window */
    WAY_MESSAGES,          /* the win32 provider's action on its window */
    WAY_MARK_MODIFIED,     /* the pattern, and then EM_SETMODIFY */
    WAY_INVOKE_THEN_ENTER, /* the Enter key commits a grid's row */
    WAY_CELL_EDITOR        /* Invoke opens the cell's editor, which takes the text and then the Enter key */
};

/* `in_background` rules out real input. */
enum way way_for(const struct element *element, enum action action, bool in_background);

bool way_needs_input(enum way way);

/* What a person's click on it does, as the actions to try in order. Returns their count. */
enum {
    WAY_MAX_PRESSES = 4
};
size_t way_presses(const struct element *element, enum action actions[WAY_MAX_PRESSES]);

/* Whether a person's click would give it the keyboard focus. */
bool way_takes_focus(const struct element *element);
