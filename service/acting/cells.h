/* The insides of a WPF grid's cell, which say more than the cell itself does. */
#pragma once

#include "service/worker/call.h"

/* The check box that is all that a WPF cell holds, with its state, or NULL. */
struct element *cell_check_box(struct call *call, struct element *cell);

/* The cell that must be edited to change this check box, or NULL if the box takes input itself. False on failure. */
bool cell_behind_check_box(struct call *call, struct element *box, struct element **cell);

/* Whether a cell's editor of this kind can be given a value. Needs its state. */
bool cell_can_use_editor(const struct element *editor);

/* The only such editor inside a WPF cell, or NULL. */
struct element *cell_inner_editor(struct call *call, struct element *cell);

/* Gives a WPF cell that has no value the text or the check mark that it shows. Leaves all else alone. */
void cell_read_shown(struct call *call, struct element *cell);

/* A check mark as a cell's value. */
const char *cell_mark_text(enum toggle_state state);
