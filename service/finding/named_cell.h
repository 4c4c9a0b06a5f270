/* --row and --column: from a grid or a list to one of its rows or cells. */
#pragma once

#include "service/elements/select/select.h"
#include "service/finding/table.h"

/* `start` if it has rows, or else the only grid or list below it. NULL for `start` means the target's window. */
struct element *named_cell_find_table(struct call *call, struct element *start);

/* Finds the row that passes each test, in one reading. For an action no second row may pass. */
bool named_cell_find_rows(struct table *table, const struct table_test *tests, size_t count, int *rows);

/* Moves the table to a row that passed, and makes sure that it still does. */
bool named_cell_return_to(struct table *table, const struct table_test *test, int row);

/* The element of the row that the table is on, or of its cell in that column. The call frees it. */
struct element *named_cell_element(struct table *table, int column);

/* What the call's --row and --column name in the container, with its state. */
struct element *named_cell_find(struct call *call, struct element *container, enum purpose purpose);
