#include "service/finding/named_cell.h"

#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/finding/misses.h"
#include "service/finding/reader.h"

#include <stdlib.h>
#include <string.h>

enum {
    LISTED_ROWS = 5
};

static bool is_grid(const struct element *element)
{
    return element->type == CONTROL_DATA_GRID || element->type == CONTROL_TABLE || (element->patterns & PATTERN_GRID) ||
           strstr(element->class_name, "SysListView32");
}

static bool collect_tables(void *list, struct element *element)
{
    bool is_drop_down = element->parent && element->parent->type == CONTROL_COMBO_BOX;
    if (element_holds_rows(element) && element->type != CONTROL_TREE && !is_drop_down && !element_hidden(element))
        element_list_add(list, element);
    return true;
}

static void prefer_grids(struct element_list *tables)
{
    size_t kept = 0;
    for (size_t i = 0; i < tables->count; i++)
        if (is_grid(tables->items[i]))
            tables->items[kept++] = tables->items[i];
    if (kept)
        tables->count = kept;
}

struct element *named_cell_find_table(struct call *call, struct element *start)
{
    if (start && element_holds_rows(start))
        return start;
    struct element *root = start ? start : reader_root(call, call->target.window), *table = NULL;
    if (!root)
        return NULL;
    struct element_list tables = {0}, deferred = {0};
    struct walk walk = search_walk(call);
    walk.deferred = &deferred;
    bool walked = walk_run(&walk, root, collect_tables, &tables, &call->error);
    for (size_t i = 0; walked && !tables.count && i < deferred.count; i++)
        if (deferred.items[i]->type == CONTROL_DOCUMENT)
            walked = walk_run(&walk, deferred.items[i], collect_tables, &tables, &call->error);
    prefer_grids(&tables);
    if (walked && tables.count == 1 && element_read_state(tables.items[0], &call->error)) {
        table = tables.items[0];
    } else if (walked && tables.count > 1) {
        miss_ambiguous(call, &tables);
        error_hint(&call->error, "Give one of these as the selector.");
    } else if (walked && !tables.count) {
        error_set(&call->error, walk_missed_some(walk.cut) ? ERR_SEARCH_INCOMPLETE : ERR_ELEMENT_NOT_FOUND,
                  "No grid or list was found in %s.", start ? element_slug(start) : "the window");
        error_hint(&call->error, "Run inspect --brief to see what there is.");
    }
    walk_end(&walk);
    free((void *)tables.items);
    free((void *)deferred.items);
    return table;
}

static const char *spell_test(const struct table *table, const struct table_test *test)
{
    struct call *call = table->call;
    const char *column = test->column == TABLE_ANY_COLUMN ? "any column" : table_column_name(table, test->column);
    return arena_format(&call->arena, "'%s' in %s", call_one_line(call, test->value), call_one_line(call, column));
}

static bool fail_no_row(const struct table *table, const struct table_test *test, int rows)
{
    struct call *call = table->call;
    bool is_whole = !table->cut && rows >= table->sheet.row_count;
    error_set(&call->error, is_whole ? ERR_ELEMENT_NOT_FOUND : ERR_SEARCH_INCOMPLETE, "None of the %d rows%s has %s.",
              rows, is_whole ? "" : " that could be read", spell_test(table, test));
    return error_hint(&call->error, "Give a cell's whole text. 'table' shows the rows.");
}

static bool fail_several_rows(const struct table *table, const struct table_test *test, const int *rows, int count)
{
    struct buffer numbers = {0};
    for (int i = 0; i < min(count, LISTED_ROWS); i++)
        buffer_printf(&numbers, "%s%d", i ? ", " : "", rows[i] + 1);
    error_set(&table->call->error, ERR_AMBIGUOUS_SELECTOR, "Several rows have %s: rows %s%s.", spell_test(table, test),
              numbers.data, count > LISTED_ROWS ? " and more" : "");
    buffer_free(&numbers);
    return error_hint(&table->call->error, "Give one of those numbers as --row.");
}

bool named_cell_find_rows(struct table *table, const struct table_test *tests, size_t count, int *rows)
{
    struct passing {
        int rows[LISTED_ROWS + 1], count;
    } *found = arena_new(&table->call->arena, count, sizeof *found);
    int index = 0, enough = table->call->filters.to_act ? LISTED_ROWS + 1 : 1;
    for (bool is_settled = false; !is_settled; index++) {
        if (!table_read_row(table, index))
            return false;
        if (!table->sheet.row)
            break;
        for (size_t i = 0; i < count; i++) {
            if (table_row_passes(table, &tests[i]))
                found[i].rows[found[i].count++] = index;
            is_settled |= found[i].count == enough;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (found[i].count > 1)
            return fail_several_rows(table, &tests[i], found[i].rows, found[i].count);
    for (size_t i = 0; i < count; i++) {
        if (!found[i].count)
            return fail_no_row(table, &tests[i], index);
        rows[i] = found[i].rows[0];
    }
    if (!table->cut || !table->call->filters.to_act)
        return true;
    error_set(&table->call->error, ERR_SEARCH_INCOMPLETE, "Only %d rows could be read, and another may match too.",
              index);
    return error_hint(&table->call->error, "Row %d matches. Give that number as --row if it is the one.", rows[0] + 1);
}

bool named_cell_return_to(struct table *table, const struct table_test *test, int row)
{
    if (!table_read_row(table, row))
        return false;
    if (table->sheet.row && table_row_passes(table, test))
        return true;
    error_set(&table->call->error, ERR_STALE_ELEMENT, "The rows moved while they were being searched.");
    return error_hint(&table->call->error, "Try again once the application has finished.");
}

static const char *spell_place(const struct table *table, int column)
{
    struct buffer place = {0};
    buffer_printf(&place, "[row %d", table->sheet.index + 1);
    if (column != SHEET_WHOLE_ROW)
        describe_add_quoted(&place, "column ", table_column_name(table, column), COLUMN_NAME_LENGTH);
    buffer_add(&place, "]");
    return call_own(table->call, buffer_take(&place));
}

struct element *named_cell_element(struct table *table, int column)
{
    struct element *element =
        reader_keep(table->call, table->sheet.ops->element(&table->sheet, column, &table->call->error));
    if (element)
        element->place = spell_place(table, column);
    return element;
}

static bool seek_number(struct table *table, int number)
{
    if (!table_read_row(table, number - 1))
        return false;
    if (table->sheet.row)
        return true;
    int count = table->sheet.row_count;
    error_set(&table->call->error, table->cut ? ERR_SEARCH_INCOMPLETE : ERR_ELEMENT_NOT_FOUND, "There is no row %d.",
              number);
    if (count == SHEET_UNCOUNTED)
        return false;
    return error_hint(&table->call->error, "There are %d rows, and they count from 1.", count);
}

static bool seek_condition(struct table *table, const struct condition *condition)
{
    struct table_test test;
    int row;
    if (!table_make_test(table, condition, &test))
        return false;
    if (!named_cell_find_rows(table, &test, 1, &row))
        return false;
    return named_cell_return_to(table, &test, row);
}

static const char *row_text(struct table *table)
{
    struct buffer text = {0};
    for (int i = 0; i < table->sheet.column_count; i++)
        buffer_printf(&text, "%s%s", i ? "\t" : "", table->sheet.cells[i]);
    return call_own(table->call, buffer_take(&text));
}

/* A cell that is out of view has a text before it has an element, and a read wants only the text. */
static struct element *element_to_read(struct table *table, int column)
{
    struct sheet *sheet = &table->sheet;
    const char *text =
        column == SHEET_WHOLE_ROW ? row_text(table) : arena_text(&table->call->arena, sheet->cells[column]);
    sheet->may_scroll = false;
    struct element *element = named_cell_element(table, column);
    if (!element && table->call->error.code != ERR_NEEDS_EXCLUSIVE)
        return NULL;
    if (!element) {
        element = reader_keep(table->call, element_copy(sheet->row, sheet->row->provider));
        element_adopt(sheet->container, element, (size_t)sheet->index);
        element->type = CONTROL_DATA_ITEM;
        element->patterns = PATTERN_VIRTUALIZED;
        element->has_state = element->offscreen = element->enabled = true;
    }
    if (!element_read_state(element, &table->call->error))
        return NULL;
    element->patterns = (element->patterns | PATTERN_VALUE) & ~(unsigned)(PATTERN_TEXT | PATTERN_SELECTION);
    element->value_is_settled = true;
    element_set_text(&element->value, text_copy(text));
    return element;
}

static struct element *find_in(struct table *table, enum purpose purpose)
{
    struct call *call = table->call;
    struct condition condition;
    int number, column = SHEET_WHOLE_ROW;
    if (!row_parse(&call->arena, call->filters.row, &number, &condition, &call->error))
        return NULL;
    if (call->filters.column) {
        column = table_find_column(table, call->filters.column);
        if (column < 0)
            return NULL;
    }
    table_want_all(table, false);
    if (number && !seek_number(table, number))
        return NULL;
    if (!number && !seek_condition(table, &condition))
        return NULL;
    if (purpose != PURPOSE_READ)
        return named_cell_element(table, column);
    table_want_all(table, column == SHEET_WHOLE_ROW);
    table->sheet.columns[max(column, 0)].wanted = true;
    if (!table_read_row(table, table->sheet.index))
        return NULL;
    return element_to_read(table, column);
}

struct element *named_cell_find(struct call *call, struct element *container, enum purpose purpose)
{
    struct table table;
    struct element *found = NULL;
    if (table_open(call, container, TABLE_WHOLE, &table))
        found = find_in(&table, purpose);
    table_close(&table, !found || purpose == PURPOSE_READ);
    if (found && element_read_state(found, &call->error))
        return found;
    return NULL;
}
