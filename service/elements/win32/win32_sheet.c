#include "service/elements/win32/win32_sheet.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/win32/win32_items.h"

#include <stdlib.h>

/* It stays open, since reserving memory in the application costs more than a row does. */
static struct link *link_of(struct sheet *sheet, struct error *error)
{
    struct link *link = sheet->native;
    provider_pace(sheet->container->provider);
    link->deadline = sheet->container->provider->deadline;
    link->error = error;
    link->failed = false;
    return link;
}

static void close_sheet(struct sheet *sheet)
{
    link_close(sheet->native);
    free(sheet->native);
}

static bool count_rows(struct sheet *sheet, int *count, struct error *error)
{
    const struct node *node = node_of(sheet->container);
    struct link *link = link_of(sheet, error);
    *count = max((int)link_ask(link, node->kind->table->count_message, 0, 0), 0);
    return !link->failed;
}

static struct element *read_element(struct sheet *sheet, int column, struct error *error)
{
    struct element *container = sheet->container;
    const struct kind *kind = node_of(container)->kind;
    struct node place = {.kind = kind->item, .index = sheet->index};
    int own_number = column == SHEET_WHOLE_ROW ? 0 : sheet->columns[column].place;
    if (own_number && own_number != SHEET_MARK_PLACE) {
        place.kind = kind->table->cell;
        place.column = own_number;
    }
    struct link *link = link_of(sheet, error);
    struct element *item = win32_read_item(link, container, &place);
    if (!item)
        link_fail_stale(link);
    if (item)
        element_adopt(container, item, (size_t)sheet->index);
    return item;
}

/* Its cells are read by the row's number, so the row needs no element yet. */
static bool seek(struct sheet *sheet, int index, struct error *error)
{
    (void)error;
    bool exists = index < sheet->row_count;
    sheet_set_row(sheet, exists ? element_copy(sheet->container, sheet->container->provider) : NULL, index);
    return true;
}

static bool read_row(struct sheet *sheet, struct error *error)
{
    const struct node *node = node_of(sheet->container);
    struct link *link = link_of(sheet, error);
    for (int column = sheet_next_unread(sheet); column >= 0; column = sheet_next_unread(sheet)) {
        char *text = node->kind->table->read_text(link, node, sheet->index, sheet->columns[column].place);
        sheet_set_cell(sheet, column, text ? text : text_copy(""));
    }
    sheet->container->provider->fetched++;
    return !link->failed;
}

static const struct sheet_ops ops = {.count = count_rows,
                                     .seek = seek,
                                     .read = read_row,
                                     .is_selected = sheet_element_is_selected,
                                     .element = read_element,
                                     .close = close_sheet};

bool win32_open_sheet(struct sheet *sheet, struct error *error)
{
    struct node *node = node_of(sheet->container);
    const struct kind_table *table = node->kind->table;
    if (!table)
        return true;
    sheet->ops = &ops;
    node->inner = win32_view_inside(node->window, node->view);
    sheet->native = memory_new(1, sizeof(struct link));
    *(struct link *)sheet->native = link_open(sheet->container, node->window, error);
    struct link *link = link_of(sheet, error);
    if (table->add_columns)
        table->add_columns(link, node, sheet);
    sheet->has_headers = sheet->column_count > 0;
    if (!sheet->has_headers)
        sheet_add_column(sheet, text_copy(""), 0);
    sheet->first_in_view = max((int)link_ask(link, table->top_message, 0, 0), 0);
    if (link->failed || !count_rows(sheet, &sheet->told_count, error))
        return false;
    sheet->row_count = sheet->told_count;
    return true;
}
