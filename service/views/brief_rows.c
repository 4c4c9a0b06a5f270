#include "service/views/brief_rows.h"

#include "service/finding/table.h"
#include "service/views/brief_line.h"

enum {
    SAMPLE_ROWS = 2, /* of a grid that has more than BRIEF_MOST_ROWS */
    MOST_ROWS_IN_VIEW = 60,
    LOWEST_ROW = 16, /* pixels */
    MOST_COLUMNS = 12,
    CELL_LENGTH = 40
};

static void describe_columns(struct arena *arena, struct table *table, struct brief_line *line)
{
    struct sheet *sheet = &table->sheet;
    for (int i = 0; i < sheet->column_count; i++) {
        sheet->columns[i].wanted = sheet->columns[i].name && line->columns.count < MOST_COLUMNS;
        if (sheet->columns[i].wanted)
            texts_add(arena, &line->columns, brief_line_text(arena, line, table_column_name(table, i), CELL_LENGTH));
    }
    if (line->columns.count < (size_t)sheet->column_count)
        line->column_count = some(sheet->column_count);
}

static struct brief_line describe_row(struct arena *arena, const struct sheet *sheet, const struct brief_line *grid)
{
    struct brief_line row = {.type = "Row",
                             .row = some(sheet->index + 1),
                             .depth = grid->depth + 1,
                             .identity = (long long)((uint64_t)grid->identity + 2 * ((uint64_t)sheet->index + 1))};
    for (int i = 0; i < sheet->column_count; i++)
        if (sheet->columns[i].wanted)
            texts_add(arena, &row.cells,
                      brief_line_text(arena, &row, sheet->cells[i] ? sheet->cells[i] : "…", CELL_LENGTH));
    return row;
}

/* False only for a failure. What could be read only by scrolling is left out. */
static bool read_in_view(struct table *table, int index, bool with_cells)
{
    struct error *error = &table->call->error;
    bool read = with_cells ? table_read_row(table, index) : table->sheet.ops->seek(&table->sheet, index, error);
    return read || error->code == ERR_NEEDS_EXCLUSIVE || error->code == ERR_READ_FAILED;
}

static bool read_samples(struct arena *arena, struct table *table, const struct brief_line *grid,
                         struct brief_rows *rows)
{
    struct sheet *sheet = &table->sheet;
    const RECT *view = &sheet->container->bounds;
    bool is_short = sheet->row_count <= BRIEF_MOST_ROWS + sheet->count_in_doubt;
    int first = is_short ? 0 : sheet->first_in_view;
    int in_view = max(BRIEF_MOST_ROWS + 1, min(MOST_ROWS_IN_VIEW, (view->bottom - view->top) / LOWEST_ROW));
    for (int index = first; index < first + in_view; index++) {
        if (!read_in_view(table, index, false))
            return false;
        if (!sheet->row || sheet->index != index || rows->count == BRIEF_MOST_ROWS)
            break;
        bool is_selected = sheet->ops->is_selected(sheet);
        if (!is_selected && !is_short && index >= first + SAMPLE_ROWS)
            continue;
        if (!read_in_view(table, index, true))
            return false;
        rows->rows[rows->count] = describe_row(arena, sheet, grid);
        if (is_selected)
            texts_add(arena, &rows->rows[rows->count].states, "selected");
        rows->count++;
    }
    return true;
}

bool brief_rows_read(struct call *call, struct arena *arena, struct element *container, struct brief_line *line,
                     struct brief_rows *rows)
{
    struct table table;
    rows->count = 0;
    bool read = table_open(call, container, TABLE_GLIMPSE, &table);
    const struct sheet *sheet = &table.sheet;
    if (read && (sheet->has_headers || (sheet->column_count > 1 && container->type != CONTROL_LIST))) {
        describe_columns(arena, &table, line);
        read = read_samples(arena, &table, line, rows);
    }
    if (read && sheet->row_count != SHEET_UNCOUNTED && !table.cut)
        line->row_count = some(sheet->row_count);
    line->has_more = !line->row_count.present || line->row_count.value > (long long)rows->count;
    table_close(&table, false);
    return read || call->error.code == ERR_STALE_ELEMENT || call->error.code == ERR_PATTERN_UNSUPPORTED;
}
