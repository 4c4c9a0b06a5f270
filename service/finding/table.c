#include "service/finding/table.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/finding/child_sheet.h"
#include "service/finding/reader.h"
#include "service/finding/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLIMPSE_ELEMENTS = 80,
    PUT_BACK_ATTEMPTS = 3,
    WPF_LAYOUT_MS = 30, /* WPF scrolls at its next layout */
    LISTED_COLUMNS = 40
};

/* Messages give a classic list's rows without making its application produce an element for each. */
static bool is_classic_list(const struct element *container)
{
    return container->handle && (wide_text_contains(container->class_name, "SysListView32") ||
                                 wide_text_contains(container->class_name, "ListBox"));
}

static bool open_from_children(struct table *table, enum table_reach reach)
{
    struct walk walk = search_walk(table->call);
    if (reach == TABLE_GLIMPSE)
        walk.max_elements = GLIMPSE_ELEMENTS;
    bool opened = child_sheet_open(&table->sheet, &walk, &table->call->error);
    table->cut = walk.cut == WALK_CUT_CYCLE ? WALK_WHOLE : walk.cut;
    walk_end(&walk);
    return opened;
}

bool table_open(struct call *call, struct element *container, enum table_reach reach, struct table *table)
{
    bool has_turn = call->envelope.granted_mode != MODE_OBSERVE;
    *table = (struct table){.call = call, .sheet.may_scroll = reach == TABLE_WHOLE && has_turn};
    struct element *own = is_classic_list(container) ? reader_classic_window(call, container->handle)
                                                     : reader_keep(call, element_copy(container, container->provider));
    if (!own)
        return false;
    own->parent = container->parent;
    table->sheet.container = own;
    if (!own->provider->ops->open_sheet(&table->sheet, &call->error))
        return false;
    if (!table->sheet.ops)
        return open_from_children(table, reach);
    return true;
}

/* A view that is scrolled by rows rounds down, and shows more rows or fewer as it moves, so it may take two goes. */
static void put_scroll_back(const struct element *before)
{
    const double nudge = 1e-11, tolerance = 1e-5;
    struct error unmoved;
    struct element *now = element_copy(before, before->provider);
    struct action_request request = {.action = ACTION_SCROLL_TO, .horizontal = -1, .vertical = -1};
    if (before->scrolls_across)
        request.horizontal = before->horizontal_percent;
    if (before->scrolls_down)
        request.vertical = before->vertical_percent > 0 ? fmin(before->vertical_percent + nudge, 100) : 0;
    for (int attempt = 0; attempt < PUT_BACK_ATTEMPTS && element_refresh(now, &unmoved); attempt++) {
        if (fabs(now->vertical_percent - before->vertical_percent) < tolerance &&
            fabs(now->horizontal_percent - before->horizontal_percent) < tolerance)
            break;
        element_act(now, &request, &unmoved);
        Sleep(WPF_LAYOUT_MS);
    }
    element_free(now);
}

void table_close(struct table *table, bool put_back)
{
    if (put_back && table->sheet.scrolled && table->call->error.code != ERR_TARGET_NOT_RESPONDING)
        put_scroll_back(table->sheet.container);
    sheet_close(&table->sheet);
}

const char *table_column_name(const struct table *table, int column)
{
    const char *name = table->sheet.columns[column].name;
    if (text_blank(name) && table->sheet.column_count == 1)
        return "Item";
    if (text_blank(name))
        return arena_format(&table->call->arena, "%d", column + 1);
    return arena_text(&table->call->arena, name);
}

static bool texts_match_but_for_spaces(const char *shown, const char *wanted)
{
    size_t start = strspn(shown, " \t\r\n"), end = strlen(shown);
    while (end > start && strchr(" \t\r\n", shown[end - 1]))
        end--;
    if (!start && !shown[end])
        return wide_texts_match(shown, wanted);
    char *core = text_format("%.*s", (int)(end - start), shown + start);
    bool match = wide_texts_match(core, wanted);
    free(core);
    return match;
}

static int fail_no_column(struct table *table, const char *text, int matches)
{
    struct call *call = table->call;
    struct buffer names = {0};
    for (int i = 0; i < table->sheet.column_count && i < LISTED_COLUMNS; i++)
        describe_add_quoted(&names, "", table_column_name(table, i), COLUMN_NAME_LENGTH);
    error_set(&call->error, matches ? ERR_AMBIGUOUS_SELECTOR : ERR_ELEMENT_NOT_FOUND,
              "The table has %s column '%s'. Its columns are:%s%s", matches ? "more than one" : "no",
              call_one_line(call, text), buffer_text(&names),
              table->sheet.column_count > LISTED_COLUMNS ? " and more" : "");
    error_hint(&call->error, "Give a column's whole name, or its number, which counts from 1.");
    buffer_free(&names);
    return -1;
}

int table_find_column(struct table *table, const char *text)
{
    struct sheet *sheet = &table->sheet;
    int found = -1, matches = 0;
    bool some_unnamed = false;
    int64_t number;
    for (int i = 0; i < sheet->column_count; i++) {
        some_unnamed |= !sheet->columns[i].name;
        if (!text_blank(sheet->columns[i].name) ? texts_match_but_for_spaces(sheet->columns[i].name, text)
                                                : sheet->column_count == 1 && text_is_word(text, "Item")) {
            found = i;
            matches++;
        }
    }
    if (matches == 1)
        return found;
    if (some_unnamed && !sheet_prepare_to_scroll(sheet, &table->call->error))
        return -1;
    if (!matches && text_to_integer(text, &number) && number >= 1 && number <= sheet->column_count)
        return (int)number - 1;
    return fail_no_column(table, text, matches);
}

void table_want_all(struct table *table, bool wanted)
{
    for (int i = 0; i < table->sheet.column_count; i++)
        table->sheet.columns[i].wanted = wanted;
}

bool table_make_test(struct table *table, const struct condition *condition, struct table_test *test)
{
    *test = (struct table_test){table_find_column(table, condition->column), condition->value};
    if (test->column < 0)
        return false;
    table->sheet.columns[test->column].wanted = true;
    return true;
}

bool table_row_passes(const struct table *table, const struct table_test *test)
{
    for (int i = 0; i < table->sheet.column_count; i++)
        if ((test->column == i || test->column == TABLE_ANY_COLUMN) &&
            texts_match_but_for_spaces(table->sheet.cells[i], test->value))
            return true;
    return false;
}

bool table_read_row(struct table *table, int index)
{
    struct call *call = table->call;
    struct sheet *sheet = &table->sheet;
    if (call_cancelled(call))
        return false;
    call_note_progress(call);
    sheet->container->provider->deadline = call->deadline;
    if (!sheet->ops->seek(sheet, index, &call->error))
        return false;
    if (!sheet->row || sheet_next_unread(sheet) < 0)
        return true;
    return sheet->ops->read(sheet, &call->error);
}
