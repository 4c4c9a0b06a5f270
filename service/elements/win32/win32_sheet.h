/* The sheet of a classic list box or list view, which gives any row by its number. */
#pragma once

#include "service/elements/sheet.h"

bool win32_open_sheet(struct sheet *sheet, struct error *error);
