/* The sheet of a control that gives any cell by its row and column, without scrolling. */
#pragma once

#include "service/elements/sheet.h"

bool uia_grid_sheet_open(struct sheet *sheet, struct error *error);
