/* Selects the rows of the two grids whose patterns do not do all that they say. */
#pragma once

#include "service/elements/uia/uia_calls.h"

/* For a row of a Windows Forms grid, which has no SelectionItem pattern. */
HRESULT uia_select_legacy_row(struct element *row, IUIAutomationLegacyIAccessiblePattern *pattern, enum action action);

/* Leaves the item as the only one that is selected. */
HRESULT uia_select_alone(struct element *item, IUIAutomationSelectionItemPattern *pattern);
