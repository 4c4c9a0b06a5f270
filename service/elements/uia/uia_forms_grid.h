/* Which rows a Windows Forms grid has in view. It exposes every row, and has no pattern for scrolling. */
#pragma once

#include "service/elements/sheet.h"

/* By its scroll bar. Rows of one height make this exact. */
int forms_grid_guess_top_row(const struct sheet *sheet);

/* Appends the rows in view, for the caller to free. *first_row becomes the identity of the grid's very first row. */
bool forms_grid_read_view(struct element *grid, struct element_list *rows, uint64_t *first_row, struct error *error);

/* Scrolls to an element of the sheet's row, as its scroll bars would, which selects nothing. */
bool forms_grid_reveal(struct sheet *sheet, struct element *element, struct error *error);
