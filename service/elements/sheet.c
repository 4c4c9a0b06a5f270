#include "service/elements/sheet.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

void sheet_add_column(struct sheet *sheet, char *name, int place)
{
    size_t count = (size_t)sheet->column_count + 1;
    sheet->columns = memory_resize(sheet->columns, count, sizeof *sheet->columns);
    sheet->cells = (char **)memory_resize((void *)sheet->cells, count, sizeof *sheet->cells);
    sheet->columns[sheet->column_count] = (struct sheet_column){.name = name, .place = place, .wanted = true};
    sheet->cells[sheet->column_count++] = NULL;
}

void sheet_remove_column(struct sheet *sheet, int column)
{
    free(sheet->columns[column].name);
    free(sheet->cells[column]);
    sheet->column_count--;
    for (int i = column; i < sheet->column_count; i++) {
        sheet->columns[i] = sheet->columns[i + 1];
        sheet->cells[i] = sheet->cells[i + 1];
    }
}

int sheet_column_at(const struct sheet *sheet, int place)
{
    for (int i = min(place, sheet->column_count - 1); i >= 0; i--)
        if (sheet->columns[i].place == place)
            return i;
    return -1;
}

void sheet_set_row(struct sheet *sheet, struct element *row, int index)
{
    element_free(sheet->row);
    sheet->row = row;
    sheet->index = index;
    sheet_forget_cells(sheet);
}

void sheet_forget_cells(struct sheet *sheet)
{
    for (int i = 0; i < sheet->column_count; i++)
        sheet_set_cell(sheet, i, NULL);
}

void sheet_set_cell(struct sheet *sheet, int column, char *text)
{
    if (column < 0) {
        free(text);
        return;
    }
    free(sheet->cells[column]);
    sheet->cells[column] = text;
}

int sheet_next_unread(const struct sheet *sheet)
{
    for (int i = 0; i < sheet->column_count; i++)
        if (sheet->columns[i].wanted && !sheet->cells[i])
            return i;
    return -1;
}

bool sheet_element_is_selected(struct sheet *sheet)
{
    struct error unread;
    struct element *row = sheet->ops->element(sheet, SHEET_WHOLE_ROW, &unread);
    bool read = row != NULL;
    if (read)
        read = element_read_state(row, &unread);
    bool selected = read && row->selected;
    element_free(row);
    return selected;
}

bool sheet_prepare_to_scroll(struct sheet *sheet, struct error *error)
{
    if (!sheet->container->scrolls_across && !sheet->container->scrolls_down)
        return true;
    if (!sheet->may_scroll)
        return error_set(error, ERR_NEEDS_EXCLUSIVE, "The table must be scrolled to be read, which needs the turn.");
    sheet->scrolled = true;
    return true;
}

void sheet_close(struct sheet *sheet)
{
    sheet_set_row(sheet, NULL, 0);
    if (sheet->ops && sheet->ops->close)
        sheet->ops->close(sheet);
    while (sheet->column_count)
        sheet_remove_column(sheet, sheet->column_count - 1);
    free(sheet->columns);
    free((void *)sheet->cells);
    *sheet = (struct sheet){0};
}
