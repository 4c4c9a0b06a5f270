#include "service/elements/uia/uia_grid_sheet.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/elements/uia/uia_cells.h"
#include "service/elements/uia/uia_forms_grid.h"
#include "service/elements/uia/uia_properties.h"

#include <stdlib.h>

/* Elsewhere, as in a spreadsheet, the cells may be children of the grid itself. */
static bool has_row_elements(const struct sheet *sheet)
{
    return sheet->container->toolkit == TOOLKIT_FORMS && sheet->container->type != CONTROL_LIST;
}

static bool seek(struct sheet *sheet, int index, struct error *error)
{
    IUIAutomationElement *row = NULL;
    if (index < sheet->row_count && has_row_elements(sheet))
        row = uia_cells_get_row(sheet, index, sheet->columns->place, true, error);
    else if (index < sheet->row_count)
        row = uia_cells_get(sheet, index, sheet->columns->place, error);
    sheet_set_row(sheet, row ? uia_wrap_unread(row, sheet->container) : NULL, index);
    return row || index >= sheet->row_count;
}

static bool read_cell_by_cell(struct sheet *sheet, struct error *error)
{
    for (int column = sheet_next_unread(sheet); column >= 0; column = sheet_next_unread(sheet)) {
        IUIAutomationElement *native = uia_cells_get(sheet, sheet->index, sheet->columns[column].place, error);
        struct element *cell = native ? uia_cells_read_parts(sheet, native, error) : NULL;
        UIA_RELEASE(native);
        if (!cell)
            return false;
        sheet_set_cell(sheet, column, describe_shown_text(cell));
        element_free_tree(cell);
    }
    return true;
}

static bool read_row(struct sheet *sheet, struct error *error)
{
    if (!has_row_elements(sheet))
        return read_cell_by_cell(sheet, error);
    uia_cells_take_values(sheet, sheet->row->native);
    /* This is how it speaks an empty cell (DataGridViewCell.DataGridViewCellAccessibleObject.cs). */
    for (int i = 0; i < sheet->column_count; i++)
        if (!sheet->cells[i] || text_is_word(sheet->cells[i], "(null)"))
            sheet_set_cell(sheet, i, text_copy(""));
    return true;
}

static struct element *read_element(struct sheet *sheet, int column, struct error *error)
{
    bool is_row = column == SHEET_WHOLE_ROW && has_row_elements(sheet);
    int place = sheet->columns[max(column, 0)].place;
    IUIAutomationElement *native = is_row ? uia_cells_get_row(sheet, sheet->index, place, false, error)
                                          : uia_cells_get(sheet, sheet->index, place, error);
    struct element *element = uia_cells_wrap(sheet, native, error);
    if (element && sheet->may_scroll && has_row_elements(sheet) && !forms_grid_reveal(sheet, element, error)) {
        element_free(element);
        return NULL;
    }
    if (!element || !is_row)
        return element;
    element->is_grid_row = true;
    element->patterns |= PATTERN_SELECTION_ITEM;
    element->selected = uia_legacy_is_selected(element);
    return element;
}

static bool is_selected(struct sheet *sheet)
{
    return uia_legacy_is_selected(sheet->row);
}

static const struct sheet_ops grid_ops = {.count = uia_cells_count_rows,
                                          .seek = seek,
                                          .read = read_row,
                                          .is_selected = is_selected,
                                          .element = read_element,
                                          .close = uia_cells_close};

/* In older releases a hidden column has a header, though no row has a cell for it (DataGridView.cs). */
static void drop_hidden_columns(struct sheet *sheet)
{
    bool has_cells = false;
    for (int i = 0; i < sheet->column_count; i++)
        has_cells |= sheet->cells[i] != NULL;
    for (int i = sheet->column_count; has_cells && i-- > 0;)
        if (!sheet->cells[i])
            sheet_remove_column(sheet, i);
}

/* A row's value is that of its cells, joined, but for the row in which a person adds one (DataGridViewRow.cs). */
static bool study_last_row(struct sheet *sheet, struct error *error)
{
    VARIANT value = {0};
    if (!seek(sheet, sheet->row_count - 1, error))
        return false;
    IUIAutomationElement *row = sheet->row->native;
    uia_cells_take_values(sheet, row);
    drop_hidden_columns(sheet);
    TRACED(IUIAutomationElement_GetCurrentPropertyValue(row, UIA_LegacyIAccessibleValuePropertyId, &value));
    char *joined = V_VT(&value) == VT_BSTR && V_BSTR(&value) ? wide_to_text(V_BSTR(&value)) : NULL;
    bool is_new_row = false;
    for (int i = 0; !text_empty(joined) && i < sheet->column_count; i++)
        is_new_row |= !text_empty(sheet->cells[i]) && !wide_text_contains(joined, sheet->cells[i]);
    sheet->row_count -= is_new_row;
    sheet_set_row(sheet, NULL, 0);
    free(joined);
    VariantClear(&value);
    return true;
}

bool uia_grid_sheet_open(struct sheet *sheet, struct error *error)
{
    sheet->ops = &grid_ops;
    if (!uia_cells_open(sheet, error))
        return false;
    if (!uia_cells_count_rows(sheet, &sheet->told_count, error))
        return false;
    if (!uia_cells_read_headers(sheet, error))
        return false;
    sheet->row_count = sheet->column_count ? sheet->told_count : 0;
    if (!has_row_elements(sheet) || !sheet->row_count)
        return true;
    sheet->first_in_view = forms_grid_guess_top_row(sheet);
    return study_last_row(sheet, error);
}
