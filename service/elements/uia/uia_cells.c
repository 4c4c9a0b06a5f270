#include "service/elements/uia/uia_cells.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/desktop/input.h"
#include "service/elements/describe.h"
#include "service/elements/uia/uia_events.h"
#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"
#include "service/elements/uia/uia_requests.h"

#include <stdlib.h>

enum {
    MOST_COLUMNS = 2000,
    HEADER_ATTEMPTS = 4,
    DISPATCHER_TIMER_MS = 12,
    SETTLE_MS = 1000
};

static HRESULT make_requests(struct uia *uia, struct uia_row_reader *reader)
{
    /* Most other properties of a placeholder are an error, which fails the whole request (ItemAutomationPeer.cs). */
    const PROPERTYID values[] = {UIA_ValueValuePropertyId, UIA_GridItemColumnPropertyId,
                                 UIA_IsVirtualizedItemPatternAvailablePropertyId};
    HRESULT result = uia_new_request(uia, UIA_CONTROL_VIEW, TreeScope_Element | TreeScope_Children, &reader->values);
    if (SUCCEEDED(result))
        result = uia_new_request(uia, UIA_CONTROL_VIEW, TreeScope_Subtree, &reader->parts);
    if (FAILED(result))
        return result;
    bool added = uia_add_properties(reader->values, values, COUNT_OF(values));
    added &= uia_add_properties(reader->parts, &(PROPERTYID){UIA_GridItemColumnPropertyId}, 1);
    added &= uia_cache_properties(reader->parts, UIA_WITH_STATE);
    return added ? S_OK : E_FAIL;
}

bool uia_cells_open(struct sheet *sheet, struct error *error)
{
    struct uia_row_reader *reader = memory_new(1, sizeof *reader);
    sheet->native = reader;
    if (!uia_check(make_requests(uia_begin(sheet->container->provider, 0), reader), error))
        return false;
    if (!(sheet->container->patterns & PATTERN_GRID))
        return true;
    reader->grid = uia_get_pattern(sheet->container, PATTERN_GRID, error);
    return reader->grid != NULL;
}

void uia_cells_close(struct sheet *sheet)
{
    struct uia_row_reader *reader = sheet->native;
    if (reader->listener)
        uia_unwatch(sheet->container->provider, reader->listener);
    UIA_RELEASE(reader->grid);
    UIA_RELEASE(reader->items);
    UIA_RELEASE(reader->row_in_view);
    UIA_RELEASE(reader->values);
    UIA_RELEASE(reader->parts);
    free(reader);
}

bool uia_cells_count_rows(struct sheet *sheet, int *count, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    uia_begin(sheet->container->provider, 0);
    return uia_check(TRACED(IUIAutomationGridPattern_get_CurrentRowCount(reader->grid, count)), error);
}

IUIAutomationElement *uia_cells_get(struct sheet *sheet, int row, int place, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElement *cell = NULL;
    uia_begin(sheet->container->provider, 0);
    HRESULT result = TRACED(IUIAutomationGridPattern_GetItem(reader->grid, row, place, &cell));
    if (!cell)
        uia_fail(SUCCEEDED(result) || result == E_INVALIDARG ? UIA_ELEMENT_GONE : result, error);
    return cell;
}

IUIAutomationElement *uia_cells_get_row(struct sheet *sheet, int row, int place, bool values, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElement *cell = uia_cells_get(sheet, row, place, error), *parent = NULL;
    if (!cell)
        return NULL;
    struct uia *uia = uia_begin(sheet->container->provider, 0);
    IUIAutomationTreeWalker *walker = uia->walkers[UIA_CONTROL_VIEW];
    HRESULT result;
    if (values)
        result = TRACED(IUIAutomationTreeWalker_GetParentElementBuildCache(walker, cell, reader->values, &parent));
    else
        result = TRACED(IUIAutomationTreeWalker_GetParentElement(walker, cell, &parent));
    UIA_RELEASE(cell);
    if (!parent)
        uia_fail(FAILED(result) ? result : UIA_ELEMENT_GONE, error);
    return parent;
}

/* -1 for what is no cell, such as a row's header. */
static int cached_place(IUIAutomationElement *cell)
{
    VARIANT value = {0};
    TRACED(IUIAutomationElement_GetCachedPropertyValueEx(cell, UIA_GridItemColumnPropertyId, TRUE, &value));
    int place = V_VT(&value) == VT_I4 ? V_I4(&value) : -1;
    VariantClear(&value);
    return place;
}

void uia_cells_take_value(struct sheet *sheet, IUIAutomationElement *cell)
{
    VARIANT value = {0};
    int column = sheet_column_at(sheet, cached_place(cell));
    if (column < 0)
        return;
    TRACED(IUIAutomationElement_GetCachedPropertyValueEx(cell, UIA_ValueValuePropertyId, TRUE, &value));
    if (sheet->columns[column].is_password)
        sheet_set_cell(sheet, column, text_copy(DESCRIBED_MASK));
    else if (V_VT(&value) == VT_BSTR)
        sheet_set_cell(sheet, column, wide_to_text_counted(V_BSTR(&value), SysStringLen(V_BSTR(&value))));
    else if (sheet->container->toolkit == TOOLKIT_FORMS)
        sheet_set_cell(sheet, column, text_copy(""));
    VariantClear(&value);
}

void uia_cells_take_values(struct sheet *sheet, IUIAutomationElement *row)
{
    IUIAutomationElementArray *cells = NULL;
    TRACED(IUIAutomationElement_GetCachedChildren(row, &cells));
    for (int i = 0, count = uia_length(cells); i < count; i++) {
        IUIAutomationElement *cell = uia_item(cells, i);
        if (cell)
            uia_cells_take_value(sheet, cell);
        UIA_RELEASE(cell);
        sheet->container->provider->fetched++;
    }
    UIA_RELEASE(cells);
}

static struct element *wrap_tree(IUIAutomationElement *native, struct element *parent)
{
    IUIAutomationElementArray *children = NULL;
    struct element *element = uia_wrap(parent->provider, native, UIA_WITH_STATE, parent);
    element->column = cached_place(native);
    element->children_read = true;
    element_adopt(parent, element, parent->children.count);
    TRACED(IUIAutomationElement_GetCachedChildren(native, &children));
    for (int i = 0, count = uia_length(children); i < count; i++) {
        IUIAutomationElement *child = uia_item(children, i);
        if (child)
            element_list_add(&element->children, wrap_tree(child, element));
    }
    UIA_RELEASE(children);
    return element;
}

struct element *uia_cells_read_parts(struct sheet *sheet, IUIAutomationElement *native, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElement *cached = NULL;
    uia_begin(sheet->container->provider, 0);
    HRESULT result = TRACED(IUIAutomationElement_BuildUpdatedCache(native, reader->parts, &cached));
    if (cached)
        return wrap_tree(cached, sheet->container);
    uia_fail(FAILED(result) ? result : UIA_ELEMENT_GONE, error);
    return NULL;
}

struct element *uia_cells_wrap(struct sheet *sheet, IUIAutomationElement *native, struct error *error)
{
    if (!native)
        return NULL;
    struct element *element = uia_wrap_unread(native, sheet->container);
    if (element_refresh(element, error)) {
        element_adopt(sheet->container, element, (size_t)sheet->index);
        return element;
    }
    element_free(element);
    return NULL;
}

/* Leaves *name NULL for a placeholder. */
static bool read_header(struct sheet *sheet, IUIAutomationElement *native, char **name, struct error *error)
{
    struct element *header = uia_cells_read_parts(sheet, native, error);
    if (!header)
        return error->code == ERR_STALE_ELEMENT;
    if (!element_is_placeholder(header))
        *name = *header->name ? text_copy(header->name) : describe_shown_text(header);
    element_free_tree(header);
    return true;
}

/* WPF may put off the scrolling, and then the layout, until its thread is idle (DataGridCellsPanel.cs). */
static bool scroll_to_header(struct sheet *sheet, IUIAutomationElement *header, int place, char **name,
                             struct error *error)
{
    sheet->scrolled = true;
    for (int attempt = 0; !*name && attempt < HEADER_ATTEMPTS; attempt++) {
        IUIAutomationElement *cell = uia_cells_get(sheet, sheet->first_in_view, place, error);
        UIA_RELEASE(cell);
        if (!cell)
            return false;
        Sleep(DISPATCHER_TIMER_MS << attempt);
        input_settle(sheet->container->window, SETTLE_MS);
        if (!read_header(sheet, header, name, error))
            return false;
    }
    return true;
}

/* WPF's header is a placeholder while its column is out of view, and for good if that is hidden. */
static bool add_column(struct sheet *sheet, IUIAutomationElement *header, int place, struct error *error)
{
    char *name = NULL;
    if (!read_header(sheet, header, &name, error))
        return false;
    bool may_be_aside = !name && sheet->container->scrolls_across;
    if (may_be_aside && sheet->may_scroll && sheet->told_count > 0) {
        if (!scroll_to_header(sheet, header, place, &name, error))
            return false;
        may_be_aside = false;
    }
    if (name || may_be_aside)
        sheet_add_column(sheet, name, place);
    return true;
}

static bool number_columns(struct sheet *sheet, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    int count = 1;
    if (reader->grid &&
        !uia_check(TRACED(IUIAutomationGridPattern_get_CurrentColumnCount(reader->grid, &count)), error))
        return false;
    for (int i = 0; i < min(count, MOST_COLUMNS); i++)
        sheet_add_column(sheet, text_copy(""), i);
    return true;
}

bool uia_cells_read_headers(struct sheet *sheet, struct error *error)
{
    const struct uia_row_reader *reader = sheet->native;
    IUIAutomationElementArray *headers = NULL;
    IUIAutomationTablePattern *table = reader->grid ? uia_get_pattern(sheet->container, PATTERN_TABLE, error) : NULL;
    HRESULT result = table ? TRACED(IUIAutomationTablePattern_GetCurrentColumnHeaders(table, &headers)) : S_OK;
    UIA_RELEASE(table);
    if (result == UIA_TIMED_OUT || result == UIA_ELEMENT_GONE)
        return uia_fail(result, error);
    int count = min(uia_length(headers), MOST_COLUMNS);
    bool read = true;
    for (int i = 0; read && i < count; i++) {
        IUIAutomationElement *header = uia_item(headers, i);
        if (header)
            read = add_column(sheet, header, i, error);
        UIA_RELEASE(header);
    }
    UIA_RELEASE(headers);
    sheet->has_headers = sheet->column_count > 0;
    if (!read || sheet->has_headers)
        return read;
    return number_columns(sheet, error);
}
