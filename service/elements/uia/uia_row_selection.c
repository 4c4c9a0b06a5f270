#include "service/elements/uia/uia_row_selection.h"

#include "service/elements/uia/uia_patterns.h"
#include "service/elements/uia/uia_properties.h"

#include <oleacc.h>

/* A row's header, which is no cell, makes nothing current. For the caller to free. */
static struct element *cell_at(struct element *row, IUIAutomationElementArray *parts, int index)
{
    IUIAutomationElement *native = index >= 0 && index < uia_length(parts) ? uia_item(parts, index) : NULL;
    struct element *cell = native ? uia_wrap(row->provider, native, UIA_WITH_STATE, row) : NULL;
    if (!cell || (cell->type != CONTROL_HEADER && cell->type != CONTROL_HEADER_ITEM))
        return cell;
    element_free(cell);
    return NULL;
}

static void make_current(struct element *cell)
{
    struct error unsupported;
    IUIAutomationLegacyIAccessiblePattern *pattern = uia_get_pattern(cell, PATTERN_LEGACY, &unsupported);
    if (pattern)
        TRACED(IUIAutomationLegacyIAccessiblePattern_Select(pattern, SELFLAG_TAKESELECTION));
    UIA_RELEASE(pattern);
}

/* For the caller to release. */
static IUIAutomationElementArray *parts_of(struct element *row)
{
    struct uia *uia = uia_begin(row->provider, 0);
    IUIAutomationElementArray *parts = NULL;
    TRACED(IUIAutomationElement_FindAllBuildCache(
        (IUIAutomationElement *)row->native, TreeScope_Children, uia->views[UIA_CONTROL_VIEW],
        uia->requests[UIA_CONTROL_VIEW][UIA_WITH_STATE][UIA_ELEMENT], &parts));
    return parts;
}

/* The last cell of the row above or below. For the caller to free. */
static struct element *cell_of_neighbour(struct element *row, bool below)
{
    IUIAutomationTreeWalker *walker = uia_begin(row->provider, 0)->walkers[UIA_CONTROL_VIEW];
    IUIAutomationElement *native = NULL;
    if (below)
        TRACED(IUIAutomationTreeWalker_GetNextSiblingElement(walker, row->native, &native));
    else
        TRACED(IUIAutomationTreeWalker_GetPreviousSiblingElement(walker, row->native, &native));
    if (!native)
        return NULL;
    struct element *neighbour = uia_wrap_unread(native, row);
    IUIAutomationElementArray *parts = parts_of(neighbour);
    struct element *cell = cell_at(neighbour, parts, uia_length(parts) - 1);
    UIA_RELEASE(parts);
    element_free(neighbour);
    /* Without column headers, a scroll bar comes before the first row. */
    if (cell && uia_current_number(cell->provider, cell->native, UIA_IsGridItemPatternAvailablePropertyId))
        return cell;
    element_free(cell);
    return NULL;
}

/* A grid of one column has none in the same row. The row above comes first, since the one below may be the new row. */
static struct element *cell_near(struct element *row, IUIAutomationElementArray *parts, int index)
{
    struct element *cell = cell_at(row, parts, index + 1 < uia_length(parts) ? index + 1 : index - 1);
    if (!cell)
        cell = cell_of_neighbour(row, false);
    if (!cell)
        cell = cell_of_neighbour(row, true);
    return cell;
}

/* Only a change of the current cell clears the selection (DataGridView.cs), so it steps aside and back. */
static void clear_around_current_cell(struct element *row)
{
    IUIAutomationElementArray *parts = parts_of(row);
    for (int i = 0; i < uia_length(parts); i++) {
        struct element *cell = cell_at(row, parts, i), *beside = NULL;
        if (cell && cell->focused)
            beside = cell_near(row, parts, i);
        if (beside) {
            make_current(beside);
            make_current(cell);
        }
        element_free(beside);
        element_free(cell);
    }
    UIA_RELEASE(parts);
}

/* Taking the selection makes the row current, and adding it selects it whole (DataGridViewRow.cs). */
HRESULT uia_select_legacy_row(struct element *row, IUIAutomationLegacyIAccessiblePattern *pattern, enum action action)
{
    if (action == ACTION_SELECT) {
        clear_around_current_cell(row);
        HRESULT result =
            TRACED(IUIAutomationLegacyIAccessiblePattern_Select(pattern, SELFLAG_TAKEFOCUS | SELFLAG_TAKESELECTION));
        if (FAILED(result))
            return result;
    }
    long change = action == ACTION_REMOVE_FROM_SELECTION ? SELFLAG_REMOVESELECTION : SELFLAG_ADDSELECTION;
    return TRACED(IUIAutomationLegacyIAccessiblePattern_Select(pattern, change));
}

static int count_selected_beside(struct element *item, IUIAutomationSelectionItemPattern *pattern)
{
    struct error unsupported;
    IUIAutomationElement *native = NULL;
    IUIAutomationElementArray *selected = NULL;
    TRACED(IUIAutomationSelectionItemPattern_get_CurrentSelectionContainer(pattern, &native));
    if (!native)
        return 0;
    struct element *container = uia_wrap_unread(native, item);
    IUIAutomationSelectionPattern *selection = uia_get_pattern(container, PATTERN_SELECTION, &unsupported);
    if (selection)
        TRACED(IUIAutomationSelectionPattern_GetCurrentSelection(selection, &selected));
    int count = uia_length(selected);
    UIA_RELEASE(selected);
    UIA_RELEASE(selection);
    element_free(container);
    return count - 1;
}

/* A WPF grid only sets SelectedItem, which does nothing for the first of several (DataGridItemAutomationPeer.cs). */
HRESULT uia_select_alone(struct element *item, IUIAutomationSelectionItemPattern *pattern)
{
    bool may_be_first = item->toolkit == TOOLKIT_WPF && item->type == CONTROL_DATA_ITEM && item->selected;
    if (may_be_first && count_selected_beside(item, pattern) > 0)
        TRACED(IUIAutomationSelectionItemPattern_RemoveFromSelection(pattern));
    return TRACED(IUIAutomationSelectionItemPattern_Select(pattern));
}
