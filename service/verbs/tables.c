/* table. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/finding/misses.h"
#include "service/finding/table.h"
#include "service/views/csv.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    USUAL_ROWS = 200,
    PIECE_BYTES = 64 * 1024,
    ROWS_BETWEEN_CHECKS = 256,
    ATTEMPTS = 3
};

/* One attempt to read what was asked for. */
struct reading {
    struct table *table;
    const struct table_args *args;
    struct table_result *result;
    int *columns; /* the table's own numbers of result->columns */
    struct table_test *tests;
    size_t test_count, capacity;
    struct buffer piece;
    long long bytes_sent;
    struct texts first_cells; /* by which a change of order is noticed */
    int first_index, next_index;
    bool has_changed;
};

static bool choose_columns(struct reading *reading)
{
    struct table *table = reading->table;
    struct call *call = table->call;
    struct texts asked = {.count = (size_t)table->sheet.column_count}, *names = &reading->result->columns;
    if (reading->args->columns && !columns_parse(&call->arena, reading->args->columns, &asked, &call->error))
        return false;
    reading->columns = arena_new(&call->arena, asked.count + 1, sizeof *reading->columns);
    *names = (struct texts){(const char **)arena_new(&call->arena, asked.count + 1, sizeof *names->items), asked.count};
    table_want_all(table, false);
    for (size_t i = 0; i < asked.count; i++) {
        int column = asked.items ? table_find_column(table, asked.items[i]) : (int)i;
        if (column < 0 || (!table->sheet.columns[column].name && !sheet_prepare_to_scroll(&table->sheet, &call->error)))
            return false;
        table->sheet.columns[column].wanted = true;
        reading->columns[i] = column;
        names->items[i] = table_column_name(table, column);
    }
    return true;
}

static bool make_tests(struct reading *reading)
{
    struct call *call = reading->table->call;
    const cJSON *where;
    struct condition condition;
    reading->tests =
        arena_new(&call->arena, (size_t)cJSON_GetArraySize(reading->args->where) + 1, sizeof *reading->tests);
    cJSON_ArrayForEach (where, reading->args->where) {
        if (!condition_parse(&call->arena, where->valuestring, &condition, &call->error))
            return false;
        if (!table_make_test(reading->table, &condition, &reading->tests[reading->test_count++]))
            return false;
    }
    return true;
}

static void send_piece(struct reading *reading)
{
    for (size_t sent = 0; sent < reading->piece.size; sent += PIECE_BYTES) {
        size_t size = min(reading->piece.size - sent, (size_t)PIECE_BYTES);
        cJSON *about = cJSON_CreateObject();
        json_set_integer(about, "offset", reading->bytes_sent);
        call_send_data(reading->table->call, about, reading->piece.data + sent, size);
        reading->bytes_sent += (long long)size;
    }
    buffer_clear(&reading->piece);
}

/* For the caller to free. The texts are the sheet's, until it moves on, unless `arena` is given. */
static const char **chosen_cells(const struct reading *reading, struct arena *arena)
{
    size_t count = reading->result->columns.count;
    const char **cells = (const char **)memory_new(count + 1, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        const char *text = reading->table->sheet.cells[reading->columns[i]];
        cells[i] = arena ? arena_text(arena, text) : text;
    }
    return cells;
}

static struct texts keep_cells(const struct reading *reading)
{
    struct arena *arena = &reading->table->call->arena;
    struct texts cells = {chosen_cells(reading, arena), reading->result->columns.count};
    arena_hold(arena, (void *)cells.items, free);
    return cells;
}

static void give_row(struct reading *reading)
{
    struct table_row_list *rows = &reading->result->rows;
    reading->result->rows_given++;
    if (!reading->args->output) {
        rows->items = memory_grow(rows->items, rows->count, &reading->capacity, sizeof *rows->items);
        rows->items[rows->count++] = (struct table_row){reading->table->sheet.index + 1, keep_cells(reading)};
        return;
    }
    const char **cells = chosen_cells(reading, NULL);
    csv_add_row(&reading->piece, cells, reading->result->columns.count);
    free((void *)cells);
    if (reading->piece.size >= PIECE_BYTES)
        send_piece(reading);
}

static bool check_count(struct reading *reading)
{
    struct sheet *sheet = &reading->table->sheet;
    int count;
    if (!sheet->ops->count(sheet, &count, &reading->table->call->error))
        return false;
    reading->has_changed |= count != sheet->told_count;
    return true;
}

/* One cell that ticks is a live value. A row that is mostly different is another row. */
static bool check_first_row(struct reading *reading)
{
    size_t different = 0, count = reading->first_cells.count;
    if (!count)
        return true;
    if (!table_read_row(reading->table, reading->first_index))
        return false;
    for (size_t i = 0; reading->table->sheet.row && i < count; i++)
        different += !text_equal(reading->table->sheet.cells[reading->columns[i]], reading->first_cells.items[i]);
    reading->has_changed |= !reading->table->sheet.row || (different && 2 * different >= count);
    if (different && !reading->has_changed)
        call_warn(reading->table->call, "Some cells changed while the table was being read.");
    return true;
}

static bool passes(const struct reading *reading)
{
    bool passes_all = true;
    for (size_t i = 0; i < reading->test_count; i++)
        passes_all &= table_row_passes(reading->table, &reading->tests[i]);
    return passes_all;
}

static int most_rows(const struct table_args *args)
{
    if (args->given.most)
        return args->most;
    return args->output ? INT_MAX : USUAL_ROWS;
}

static bool read_rows(struct reading *reading)
{
    struct table *table = reading->table;
    int to_skip = reading->test_count ? reading->args->offset : 0;
    reading->first_index = reading->next_index = reading->args->offset - to_skip;
    for (; !reading->has_changed; reading->next_index++) {
        if (!table_read_row(table, reading->next_index))
            return false;
        if (!table->sheet.row)
            break;
        if (reading->next_index == reading->first_index)
            reading->first_cells = keep_cells(reading);
        else if (reading->next_index % ROWS_BETWEEN_CHECKS == 0 && !check_count(reading))
            return false;
        if (!passes(reading))
            continue;
        reading->result->has_more = reading->result->rows_given == most_rows(reading->args) && !to_skip;
        if (reading->result->has_more)
            break;
        if (to_skip)
            to_skip--;
        else
            give_row(reading);
    }
    return true;
}

/* A grid that can be edited may count the blank row in which a person adds one. */
static bool settle_count(struct reading *reading)
{
    struct sheet *sheet = &reading->table->sheet;
    if (sheet->count_in_doubt && !sheet->ops->seek(sheet, sheet->told_count - 1, &reading->table->call->error))
        return false;
    if (sheet->row_count != SHEET_UNCOUNTED && !reading->table->cut)
        reading->result->row_count = some(sheet->row_count);
    else if (!reading->result->has_more && !reading->table->cut && reading->next_index > reading->first_index)
        reading->result->row_count = some(reading->next_index);
    return true;
}

static bool attempt(struct reading *reading)
{
    struct call *call = reading->table->call;
    if (!choose_columns(reading) || !make_tests(reading))
        return false;
    if (reading->args->output) {
        buffer_add(&reading->piece, CSV_BYTE_ORDER_MARK);
        csv_add_row(&reading->piece, reading->result->columns.items, reading->result->columns.count);
    }
    /* A row that has gone shows in the count. */
    bool read = read_rows(reading);
    struct error cause = call->error;
    bool may_have_moved =
        cause.code == ERR_STALE_ELEMENT || cause.code == ERR_INTERNAL || cause.code == ERR_READ_FAILED;
    if ((!read && !may_have_moved) || !check_count(reading))
        return false;
    call->error = cause;
    if (!read || reading->has_changed)
        return reading->has_changed;
    if (!check_first_row(reading))
        return false;
    return settle_count(reading);
}

static void report_what_is_missing(struct reading *reading)
{
    struct call *call = reading->table->call;
    struct table_result *result = reading->result;
    int next = reading->args->offset + result->rows_given;
    const char *of_all = reading->args->where ? " that match" : "";
    if (result->row_count.present && !reading->args->where)
        of_all = arena_format(&call->arena, " of %lld", result->row_count.value);
    if (reading->table->cut)
        result->truncated = miss_report_cut(call, reading->table->cut);
    else if (result->has_more)
        result->truncated =
            miss_report(call, "rows",
                        arena_format(&call->arena, "These are %d rows%s. --offset %d gives the next, and -o FILE all.",
                                     result->rows_given, of_all, next));
    else if (reading->next_index < reading->table->sheet.row_count)
        result->truncated = miss_report(
            call, "unreadable",
            arena_format(&call->arena,
                         "The application gave %d rows%s. WPF gives only the first of items that are equal.",
                         reading->next_index, of_all));
}

/* Sets *has_changed if the rows moved meanwhile, and the result is then void. */
static bool read_table(struct call *call, const struct table_args *args, struct table_result *result, bool *has_changed)
{
    struct table table;
    struct reading reading = {.table = &table, .args = args, .result = result};
    *result = (struct table_result){.element_id = arena_text(&call->arena, element_slug(call->element))};
    bool read = table_open(call, call->element, TABLE_WHOLE, &table);
    if (read)
        read = attempt(&reading);
    *has_changed = reading.has_changed;
    if (read && !reading.has_changed) {
        send_piece(&reading);
        result->file_size = (struct some){args->output != NULL, reading.bytes_sent};
        report_what_is_missing(&reading);
    }
    if (!args->output && !result->rows.items)
        result->rows.items = memory_new(1, sizeof *result->rows.items);
    arena_hold(&call->arena, result->rows.items, free);
    buffer_free(&reading.piece);
    table_close(&table, true);
    return read;
}

bool handle_table(struct call *call, const struct table_args *args, struct table_result *result)
{
    for (int attempts = 0; attempts < ATTEMPTS; attempts++) {
        bool has_changed;
        if (!read_table(call, args, result, &has_changed))
            return false;
        if (!has_changed)
            return true;
        if (!element_refresh(call->element, &call->error))
            return false;
    }
    error_set(&call->error, ERR_TABLE_CHANGED, "Rows came, went or moved during each of %d readings of the table.",
              ATTEMPTS);
    return error_hint(&call->error, "Wait until it is still, or read fewer rows at a time with --max and --offset.");
}

static void show_cells(const struct texts *cells, struct lines *out)
{
    struct buffer line = {0};
    for (size_t i = 0; i < cells->count; i++) {
        buffer_add(&line, i ? "\t" : "");
        text_add_line(&line, cells->items[i], SIZE_MAX);
    }
    lines_data(out, "%s", buffer_text(&line));
    buffer_free(&line);
}

void show_table(const struct table_args *args, const struct table_result *result, struct lines *out)
{
    if (args->output) {
        lines_note(out, "Saved %d rows to %s", result->rows_given, lines_safe(out, args->output));
        return;
    }
    show_cells(&result->columns, out);
    for (size_t i = 0; i < result->rows.count; i++)
        show_cells(&result->rows.items[i].cells, out);
}
