/* What both kinds of UI Automation sheet share: the Grid and Table patterns, and the cached reads of one row. */
#pragma once

#include "service/elements/sheet.h"
#include "service/elements/uia/uia_calls.h"

/* Made when a sheet opens, since most commands read none. */
struct uia_row_reader {
    IUIAutomationGridPattern *grid;
    IUIAutomationItemContainerPattern *items;
    IUIAutomationCacheRequest *values; /* only what a row that is out of view can answer */
    IUIAutomationCacheRequest *parts;  /* all that is in a row or a cell that is in view */
    IUIAutomationElement *row_in_view; /* the sheet's `first_in_view`, where steps can begin */
    int rows_in_view;
    bool is_grouped;
    void *listener;  /* while there is one, WPF keeps the content of a recycled row up to date */
    bool is_doubted; /* a cell was seen whose content may be that of another row */
    bool is_renewed; /* every row in view has been renewed since the listener came */
};

bool uia_cells_open(struct sheet *sheet, struct error *error);
void uia_cells_close(struct sheet *sheet);

/* Takes the columns from the Table pattern, or else numbers them. */
bool uia_cells_read_headers(struct sheet *sheet, struct error *error);

bool uia_cells_count_rows(struct sheet *sheet, int *count, struct error *error);

/* For the caller to release. WPF scrolls to it (DataGridAutomationPeer.cs). */
IUIAutomationElement *uia_cells_get(struct sheet *sheet, int row, int place, struct error *error);

/* The row that holds that cell, cached by `values` if that is set. For the caller to release. */
IUIAutomationElement *uia_cells_get_row(struct sheet *sheet, int row, int place, bool values, struct error *error);

/* Fills the sheet's cells from a cell or a row that was cached by `values`. A cell that has no Value is left unread. */
void uia_cells_take_value(struct sheet *sheet, IUIAutomationElement *cell);
void uia_cells_take_values(struct sheet *sheet, IUIAutomationElement *row);

/* A row or a cell with all that is inside it, for element_free_tree(). Each child has its `column`. */
struct element *uia_cells_read_parts(struct sheet *sheet, IUIAutomationElement *native, struct error *error);

/* Takes `native`, which may be NULL, and reads it with its state, as a part of the sheet's rows. */
struct element *uia_cells_wrap(struct sheet *sheet, IUIAutomationElement *native, struct error *error);
