/*
 * A WPF grid's placeholder gives its cells' values, so most grids are read whole without scrolling. Only what a
 * template draws must be brought into view (DataGridCellItemAutomationPeer.cs).
 */
#include "service/elements/uia/uia_item_sheet.h"

#include "common/base/text.h"
#include "service/elements/describe.h"
#include "service/elements/uia/uia_cells.h"
#include "service/elements/uia/uia_events.h"
#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"
#include "service/elements/uia/uia_recycled_rows.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 1000,          /* a grid is scrolled to a row that is further off */
    MOST_PARTS_BEFORE_VIEW = 60 /* headers, groups, and rows that are kept above the view */
};

/* Leaves *row NULL in a list that shows none. For the caller to release. */
static bool find_row_in_view(struct sheet *sheet, IUIAutomationElement **row, struct error *error)
{
    struct uia_row_reader *reader = sheet->native;
    struct uia *uia = uia_begin(sheet->container->provider, 0);
    IUIAutomationTreeWalker *walker = uia->walkers[UIA_CONTROL_VIEW];
    IUIAutomationCacheRequest *request = uia->requests[UIA_CONTROL_VIEW][UIA_TO_MATCH][UIA_ELEMENT];
    IUIAutomationElement *next = NULL;
    HRESULT result = TRACED(IUIAutomationTreeWalker_GetFirstChildElementBuildCache(
        walker, (IUIAutomationElement *)sheet->container->native, request, &next));
    *row = NULL;
    for (int step = 0; next && !*row && step < MOST_PARTS_BEFORE_VIEW; step++) {
        struct element *part = uia_wrap(sheet->container->provider, next, UIA_TO_MATCH, sheet->container);
        next = NULL;
        reader->is_grouped |= part->type == CONTROL_GROUP;
        if (element_is_row(part) && (!part->offscreen || reader->is_grouped))
            *row = part->provider->ops->copy_native(part->native);
        else if (part->type == CONTROL_GROUP && !part->offscreen)
            result =
                TRACED(IUIAutomationTreeWalker_GetFirstChildElementBuildCache(walker, part->native, request, &next));
        else
            result =
                TRACED(IUIAutomationTreeWalker_GetNextSiblingElementBuildCache(walker, part->native, request, &next));
        element_free(part);
    }
    UIA_RELEASE(next);
    return uia_check(result, error);
}

static bool count_rows(struct sheet *sheet, int *count, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElement *row;
    if (reader->grid)
        return uia_cells_count_rows(sheet, count, error);
    if (!find_row_in_view(sheet, &row, error))
        return false;
    *count = row ? uia_current_number(sheet->container->provider, row, UIA_SIZE_OF_SET) : 0;
    /* An item in a group tells the size of that group, and its place there (ItemAutomationPeer.cs). */
    if (*count <= 0 || reader->is_grouped)
        *count = SHEET_UNCOUNTED;
    UIA_RELEASE(row);
    return true;
}

/* Property 0 asks for the next item, whatever it is ("Implementing the ItemContainer Control Pattern"). */
static bool step(struct sheet *sheet, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElement *next = NULL;
    uia_begin(sheet->container->provider, 0);
    HRESULT result = TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(
        reader->items, sheet->row ? sheet->row->native : NULL, 0, (VARIANT){0}, &next));
    sheet_set_row(sheet, next ? uia_wrap_unread(next, sheet->container) : NULL, sheet->row ? sheet->index + 1 : 0);
    return uia_check(result, error);
}

static char *current_name(struct sheet *sheet)
{
    BSTR name = NULL;
    uia_begin(sheet->container->provider, 0);
    TRACED(IUIAutomationElement_get_CurrentName((IUIAutomationElement *)sheet->row->native, &name));
    return name ? uia_take_text(name) : NULL;
}

static void settle_count(struct sheet *sheet)
{
    char *name = current_name(sheet);
    if (name && strstr(name, "NewItemPlaceholder}"))
        sheet->row_count--;
    sheet->count_in_doubt = false;
    free(name);
}

static bool jump(struct sheet *sheet, int index, struct error *error)
{
    if (!sheet_prepare_to_scroll(sheet, error))
        return false;
    IUIAutomationElement *row = uia_cells_get_row(sheet, index, sheet->columns->place, false, error);
    sheet_set_row(sheet, row ? uia_wrap_unread(row, sheet->container) : NULL, index);
    return row != NULL;
}

static bool seek(struct sheet *sheet, int index, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    bool is_counted = sheet->row_count != SHEET_UNCOUNTED;
    if ((is_counted && index >= sheet->row_count) || (sheet->row && index < sheet->index))
        sheet_set_row(sheet, NULL, index);
    if (is_counted && index >= sheet->row_count)
        return true;
    bool saves_steps = index >= sheet->first_in_view && (!sheet->row || sheet->index + 1 < sheet->first_in_view);
    if (reader->row_in_view && saves_steps) {
        IUnknown_AddRef((IUnknown *)reader->row_in_view);
        sheet_set_row(sheet, uia_wrap_unread(reader->row_in_view, sheet->container), sheet->first_in_view);
    }
    sheet_forget_cells(sheet);
    int distance = sheet->row ? index - sheet->index : index;
    if (distance > MOST_STEPS && reader->grid && !jump(sheet, index, error))
        return false;
    while (!sheet->row || sheet->index < index) {
        if (!step(sheet, error))
            return false;
        if (!sheet->row)
            return true;
    }
    if (sheet->count_in_doubt && index == sheet->told_count - 1)
        settle_count(sheet);
    if (is_counted && index >= sheet->row_count)
        sheet_set_row(sheet, NULL, index);
    return true;
}

static HRESULT cache_values(struct sheet *sheet, IUIAutomationElement *native, IUIAutomationElement **cached)
{
    const struct uia_row_reader *reader = sheet->native;
    uia_begin(sheet->container->provider, 0);
    return TRACED(IUIAutomationElement_BuildUpdatedCache(native, reader->values, cached));
}

/* A row in view has children only for the columns in view, and gives placeholders for all as its items. */
static HRESULT read_values_aside(struct sheet *sheet)
{
    struct error no_items;
    IUIAutomationItemContainerPattern *cells = uia_get_pattern(sheet->row, PATTERN_ITEM_CONTAINER, &no_items);
    IUIAutomationElement *cell = NULL;
    HRESULT result = S_OK;
    int last_place = sheet->columns[sheet->column_count - 1].place;
    for (int place = 0; cells && place <= last_place && SUCCEEDED(result) && sheet_next_unread(sheet) >= 0; place++) {
        IUIAutomationElement *next = NULL, *cached = NULL;
        result = TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(cells, cell, 0, (VARIANT){0}, &next));
        UIA_RELEASE(cell);
        cell = next;
        int column = sheet_column_at(sheet, place);
        if (!cell)
            break;
        if (column >= 0 && sheet->columns[column].wanted && !sheet->cells[column])
            result = cache_values(sheet, cell, &cached);
        if (cached)
            uia_cells_take_value(sheet, cached);
        UIA_RELEASE(cached);
    }
    UIA_RELEASE(cell);
    UIA_RELEASE(cells);
    return result;
}

/* An empty Value means an empty cell only in a column that has shown another. */
static bool read_values(struct sheet *sheet, struct error *error)
{
    IUIAutomationElement *cached = NULL;
    HRESULT result = cache_values(sheet, sheet->row->native, &cached);
    if (cached)
        uia_cells_take_values(sheet, cached);
    if (cached && sheet->container->scrolls_across && sheet_next_unread(sheet) >= 0)
        result = read_values_aside(sheet);
    UIA_RELEASE(cached);
    if (result == UIA_TIMED_OUT)
        return uia_fail(result, error);
    for (int i = 0; i < sheet->column_count; i++) {
        sheet->columns[i].has_values |= !text_empty(sheet->cells[i]);
        if (!sheet->columns[i].has_values)
            sheet_set_cell(sheet, i, NULL);
    }
    return true;
}

static bool has_own_content(struct sheet *sheet, const struct element *cell)
{
    struct uia_row_reader *reader = sheet->native;
    if (!sheet->container->scrolls_down || *cell->value)
        return true;
    enum row_content content = uia_judge_content(cell);
    bool is_own = content == CONTENT_OWN || (content == CONTENT_IN_DOUBT && reader->is_renewed);
    reader->is_doubted |= !is_own;
    return is_own;
}

/* Fills the unread cells that are in view. */
static bool read_shown(struct sheet *sheet, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    struct element *row = uia_cells_read_parts(sheet, sheet->row->native, error);
    if (!row)
        return error->code != ERR_TARGET_NOT_RESPONDING;
    bool is_real = !element_is_placeholder(row);
    if (is_real && !reader->grid)
        sheet_set_cell(sheet, 0, describe_shown_text(row));
    for (size_t i = 0; is_real && reader->grid && i < row->children.count; i++) {
        const struct element *cell = row->children.items[i];
        int column = sheet_column_at(sheet, cell->column);
        if (column >= 0 && sheet->columns[column].wanted && !sheet->cells[column] && has_own_content(sheet, cell))
            sheet_set_cell(sheet, column, describe_shown_text(cell));
    }
    element_free_tree(row);
    return true;
}

/* The steps skip an item that equals an earlier one (ItemsControlAutomationPeer.cs), so they may count too few. */
static int index_in_grid(struct sheet *sheet)
{
    const struct uia_row_reader *reader = sheet->native;
    struct error no_items;
    IUIAutomationItemContainerPattern *cells =
        reader->grid ? uia_get_pattern(sheet->row, PATTERN_ITEM_CONTAINER, &no_items) : NULL;
    IUIAutomationElement *cell = NULL;
    if (cells)
        TRACED(IUIAutomationItemContainerPattern_FindItemByProperty(cells, NULL, 0, (VARIANT){0}, &cell));
    int index = cell ? uia_current_number(sheet->container->provider, cell, UIA_GridItemRowPropertyId) : 0;
    UIA_RELEASE(cell);
    UIA_RELEASE(cells);
    return max(index, sheet->index);
}

/* The listener keeps the rows up to date from here on. Those that are in doubt already are renewed. */
static bool scroll_listening(struct sheet *sheet, int index, int column, struct error *error)
{
    struct uia_row_reader *reader = sheet->native;
    if (!reader->listener)
        reader->listener = uia_watch(sheet->container, NULL);
    if (reader->is_doubted && !reader->is_renewed && !uia_renew_rows(sheet->container, &reader->is_renewed, error))
        return false;
    IUIAutomationElement *cell = uia_cells_get(sheet, index, sheet->columns[column].place, error);
    UIA_RELEASE(cell);
    return cell != NULL;
}

static bool bring_into_view(struct sheet *sheet, int index, int column, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    if (!sheet_prepare_to_scroll(sheet, error))
        return false;
    if (reader->grid && sheet->container->toolkit == TOOLKIT_WPF)
        return scroll_listening(sheet, index, column, error);
    enum delivery delivery = element_act(sheet->row, &(struct action_request){.action = ACTION_REALIZE}, error);
    /* A row that is real already refuses. */
    return delivery != DELIVERY_UNKNOWN && (delivery == DELIVERY_DONE || error->code != ERR_TARGET_NOT_RESPONDING);
}

/* Scrolling to the end of the page that this row begins realizes all its rows at once. */
static bool read_by_scrolling(struct sheet *sheet, int column, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    int index = index_in_grid(sheet), page_end = min(index + reader->rows_in_view, sheet->row_count) - 1;
    const int stops[] = {max(page_end, index), index};
    for (size_t i = 0; i < ARRAYSIZE(stops) && !sheet->cells[column]; i++) {
        if (!bring_into_view(sheet, stops[i], column, error))
            return false;
        if (!read_shown(sheet, error))
            return false;
    }
    if (sheet->cells[column])
        return true;
    error_set(error, ERR_READ_FAILED, "The application does not show row %d, even when it is scrolled to.",
              sheet->index + 1);
    return error_hint(error, "Make its window larger, expand its groups, or leave that column out with --columns.");
}

static bool read_row(struct sheet *sheet, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    if (reader->grid && !read_values(sheet, error))
        return false;
    if (!reader->grid && sheet->columns->has_values)
        sheet_set_cell(sheet, 0, current_name(sheet));
    if (sheet_next_unread(sheet) >= 0 && !read_shown(sheet, error))
        return false;
    for (int column = sheet_next_unread(sheet); column >= 0; column = sheet_next_unread(sheet))
        if (!read_by_scrolling(sheet, column, error))
            return false;
    return true;
}

/* NULL unless it is wholly in view. */
static struct element *find_in_view(struct sheet *sheet, int column)
{
    struct error unread;
    struct element *row = uia_cells_read_parts(sheet, sheet->row->native, &unread), *found = NULL;
    struct element *part = column == SHEET_WHOLE_ROW ? row : NULL;
    for (size_t i = 0; row && !part && i < row->children.count; i++)
        if (row->children.items[i]->column == sheet->columns[column].place)
            part = row->children.items[i];
    bool is_shown =
        part && !element_is_placeholder(part) && !part->offscreen && element_encloses(sheet->container, part);
    if (is_shown && (part == row || has_own_content(sheet, part))) {
        found = element_copy(part, part->provider);
        found->parent = sheet->container;
    }
    element_free_tree(row);
    return found;
}

static struct element *read_element(struct sheet *sheet, int column, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    if (!reader->grid)
        column = SHEET_WHOLE_ROW;
    struct element *in_view = find_in_view(sheet, column);
    if (in_view)
        return in_view;
    int index = index_in_grid(sheet);
    if (!bring_into_view(sheet, index, max(column, 0), error))
        return NULL;
    if (column != SHEET_WHOLE_ROW)
        return uia_cells_wrap(sheet, uia_cells_get(sheet, index, sheet->columns[column].place, error), error);
    return uia_cells_wrap(sheet, sheet->row->provider->ops->copy_native(sheet->row->native), error);
}

static bool is_selected(struct sheet *sheet)
{
    return uia_current_number(sheet->row->provider, sheet->row->native, UIA_SelectionItemIsSelectedPropertyId);
}

static const struct sheet_ops item_ops = {.count = count_rows,
                                          .seek = seek,
                                          .read = read_row,
                                          .is_selected = is_selected,
                                          .element = read_element,
                                          .close = uia_cells_close};

static bool holds_password(const struct element *element)
{
    bool holds = element->password;
    for (size_t i = 0; i < element->children.count; i++)
        holds |= holds_password(element->children.items[i]);
    return holds;
}

static void learn_from_row(struct sheet *sheet, const struct element *row)
{
    const struct uia_row_reader *reader = sheet->native;
    for (size_t i = 0; reader->grid && i < row->children.count; i++) {
        int column = sheet_column_at(sheet, row->children.items[i]->column);
        if (column >= 0)
            sheet->columns[column].is_password = holds_password(row->children.items[i]);
    }
    if (reader->grid)
        return;
    char *shown = describe_shown_text(row);
    sheet->columns->has_values = text_equal(shown, row->name);
    free(shown);
}

static void learn_view(struct sheet *sheet, const struct element *row)
{
    struct uia_row_reader *reader = sheet->native;
    const RECT *view = &sheet->container->bounds;
    reader->rows_in_view = (int)((view->bottom - view->top) / max(row->bounds.bottom - row->bounds.top, 1)) - 2;
    int position = 0;
    for (size_t i = 0; reader->grid && !position && i < row->children.count; i++)
        if (row->children.items[i]->column >= 0)
            position = 1 + uia_current_number(row->provider, row->children.items[i]->native, UIA_GridItemRowPropertyId);
    if (!reader->grid && !reader->is_grouped)
        position = uia_current_number(row->provider, row->native, UIA_POSITION_IN_SET);
    sheet->first_in_view = max(position - 1, 0);
    /* Only a grid's cell numbers it among all the rows, and only WPF's element stays with its item as it scrolls. */
    if (position && reader->grid && row->toolkit == TOOLKIT_WPF)
        reader->row_in_view = row->provider->ops->copy_native(row->native);
    /* Only the rows of a grid that can be edited offer Invoke (DataGridItemAutomationPeer.cs). */
    sheet->count_in_doubt = reader->grid && row->toolkit == TOOLKIT_WPF && (row->patterns & PATTERN_INVOKE);
}

bool uia_item_sheet_open(struct sheet *sheet, struct error *error)
{
    IUIAutomationElement *native = NULL;
    sheet->ops = &item_ops;
    if (!uia_cells_open(sheet, error))
        return false;
    struct uia_row_reader *reader = sheet->native;
    reader->items = uia_get_pattern(sheet->container, PATTERN_ITEM_CONTAINER, error);
    if (!reader->items || !count_rows(sheet, &sheet->told_count, error))
        return false;
    sheet->row_count = sheet->told_count;
    if (!find_row_in_view(sheet, &native, error))
        return false;
    struct element *row = native ? uia_cells_read_parts(sheet, native, error) : NULL;
    UIA_RELEASE(native);
    if (row)
        learn_view(sheet, row);
    bool opened = uia_cells_read_headers(sheet, error);
    if (opened && row)
        learn_from_row(sheet, row);
    element_free_tree(row);
    if (!sheet->column_count)
        sheet->row_count = 0;
    return opened;
}
