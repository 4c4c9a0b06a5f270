/* The sheet of a control that virtualizes its rows, and gives each as the one after the last. */
#pragma once

#include "service/elements/sheet.h"

bool uia_item_sheet_open(struct sheet *sheet, struct error *error);
