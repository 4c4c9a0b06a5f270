#include "service/finding/child_sheet.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/describe.h"

#include <stdlib.h>

struct children {
    struct element_list rows, headers;
    size_t widest; /* the most cells in a row */
    bool row_is_first_cell;
};

static bool is_header(const struct element *element)
{
    return element->type == CONTROL_HEADER || element->type == CONTROL_HEADER_ITEM;
}

static bool holds_only_headers(const struct element *element)
{
    bool only = element->children.count > 0;
    for (size_t i = 0; i < element->children.count; i++)
        only &= is_header(element->children.items[i]) || element->children.items[i]->type == CONTROL_THUMB;
    return only;
}

static bool has_data_items(const struct element *row)
{
    for (size_t i = 0; i < row->children.count; i++)
        if (row->children.items[i]->type == CONTROL_DATA_ITEM)
            return true;
    return false;
}

/* The caller frees `items`. */
static struct element_list cells_of(struct element *row)
{
    struct element_list cells = {0};
    bool only_data_items = has_data_items(row);
    for (size_t i = 0; i < row->children.count; i++) {
        struct element *child = row->children.items[i];
        if (only_data_items ? child->type == CONTROL_DATA_ITEM : !element_is_furniture(child))
            element_list_add(&cells, child);
    }
    return cells;
}

static void sort_children(struct element *parent, struct children *children)
{
    for (size_t i = 0; i < parent->children.count; i++) {
        struct element *child = parent->children.items[i];
        if (child->type == CONTROL_HEADER_ITEM) {
            element_list_add(&children->headers, child);
        } else if (holds_only_headers(child) || child->type == CONTROL_GROUP) {
            sort_children(child, children);
        } else if (element_is_row(child) || has_data_items(child)) {
            struct element_list cells = cells_of(child);
            children->widest = max(children->widest, cells.count);
            element_list_add(&children->rows, child);
            free((void *)cells.items);
        }
    }
}

static bool count_rows(struct sheet *sheet, int *count, struct error *error)
{
    (void)error;
    *count = sheet->told_count;
    return true;
}

static bool seek(struct sheet *sheet, int index, struct error *error)
{
    (void)error;
    const struct children *children = sheet->native;
    struct element *row = (size_t)index < children->rows.count ? children->rows.items[index] : NULL;
    sheet_set_row(sheet, row ? element_copy(row, row->provider) : NULL, index);
    return true;
}

/* NULL for a cell that a short row lacks. */
static struct element *element_at(const struct sheet *sheet, int column)
{
    const struct children *children = sheet->native;
    struct element *row = children->rows.items[sheet->index];
    int at = column - children->row_is_first_cell;
    if (at < 0 || (!sheet->has_headers && sheet->column_count == 1))
        return row;
    struct element_list cells = cells_of(row);
    struct element *cell = (size_t)at < cells.count ? cells.items[at] : NULL;
    free((void *)cells.items);
    return cell;
}

static bool read_row(struct sheet *sheet, struct error *error)
{
    (void)error;
    const struct children *children = sheet->native;
    for (int column = sheet_next_unread(sheet); column >= 0; column = sheet_next_unread(sheet)) {
        const struct element *cell = element_at(sheet, column);
        if (!cell || (column == 0 && children->row_is_first_cell))
            sheet_set_cell(sheet, column, text_copy(cell ? cell->name : ""));
        else
            sheet_set_cell(sheet, column, describe_shown_text(cell));
    }
    return true;
}

static struct element *read_element(struct sheet *sheet, int column, struct error *error)
{
    struct element *found = element_at(sheet, column);
    if (!found) {
        error_set(error, ERR_ELEMENT_NOT_FOUND, "Row %d has no cell in that column.", sheet->index + 1);
        return NULL;
    }
    struct element *copy = element_copy(found, found->provider);
    copy->parent = found->parent;
    return copy;
}

static void close_sheet(struct sheet *sheet)
{
    struct children *children = sheet->native;
    free((void *)children->rows.items);
    free((void *)children->headers.items);
    free(children);
}

static const struct sheet_ops ops = {.count = count_rows,
                                     .seek = seek,
                                     .read = read_row,
                                     .is_selected = sheet_element_is_selected,
                                     .element = read_element,
                                     .close = close_sheet};

static bool read_state(void *error, struct element *element)
{
    element_read_state(element, error);
    return true;
}

/* A list view's first column is its rows' own name, and a grid may have a header above its rows' headers. */
static void add_columns(struct sheet *sheet, struct children *children)
{
    const struct element_list *headers = &children->headers;
    bool has_grid_rows = children->rows.count && has_data_items(children->rows.items[0]);
    children->row_is_first_cell = children->rows.count && !has_grid_rows && children->widest + 1 == headers->count;
    size_t count = has_grid_rows ? children->widest : max(headers->count, 1);
    sheet->has_headers = headers->count >= count;
    for (size_t i = 0; i < count; i++) {
        const char *name = sheet->has_headers ? headers->items[headers->count - count + i]->name : "";
        sheet_add_column(sheet, text_copy(name), (int)i);
    }
}

bool child_sheet_open(struct sheet *sheet, struct walk *walk, struct error *error)
{
    struct children *children = memory_new(1, sizeof *children);
    sheet->ops = &ops;
    sheet->native = children;
    walk->with_state = true;
    if (!walk_run(walk, sheet->container, read_state, error, error))
        return false;
    sort_children(sheet->container, children);
    add_columns(sheet, children);
    sheet->told_count = sheet->row_count = (int)children->rows.count;
    return true;
}
