/* The sheet of a list or a grid that has no pattern for its rows, made from its children. */
#pragma once

#include "service/elements/sheet.h"
#include "service/elements/walk.h"

/* The walk's owner keeps what is read, and its `cut` says what was not. */
bool child_sheet_open(struct sheet *sheet, struct walk *walk, struct error *error);
