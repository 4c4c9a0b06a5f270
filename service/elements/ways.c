#include "service/elements/ways.h"

#include "common/base/memory.h"
#include "common/win/wide.h"

enum {
    ANY_TYPE = 0
};

/* The first row that fits counts. A row with a window class fits only an element that is such a window. */
static const struct row {
    enum toolkit toolkit;
    int type;
    const char *class_part;
    enum action action;
    enum way way;
    bool is_the_press; /* a click does this, whatever other patterns the element has */
    bool for_cells;    /* it fits only inside a grid */
} rows[] = {
    /* Toggle and Select skip OnClick, and with it the Click handler and the Command (ToggleButtonAutomationPeer.cs). */
    {TOOLKIT_WPF, CONTROL_CHECK_BOX, NULL, ACTION_TOGGLE, WAY_SPACE_KEY},
    {TOOLKIT_WPF, CONTROL_BUTTON, NULL, ACTION_TOGGLE, WAY_SPACE_KEY},
    {TOOLKIT_WPF, CONTROL_RADIO_BUTTON, NULL, ACTION_SELECT, WAY_SPACE_KEY},
    /* Toggle on a checkable menu item skips them too, and leaves the menu open (MenuItemAutomationPeer.cs). */
    {TOOLKIT_WPF, CONTROL_MENU_ITEM, NULL, ACTION_TOGGLE, WAY_INVOKE},
    /* Invoke on a row or a cell starts to edit it (DataGridItemAutomationPeer.cs). */
    {TOOLKIT_WPF, CONTROL_DATA_ITEM, NULL, ACTION_SELECT, WAY_PATTERN, true},
    {TOOLKIT_WPF, CONTROL_CUSTOM, "DataGridCell", ACTION_INVOKE, WAY_MOUSE},
    /* SetValue on a cell leaves its row uncommitted, and blanks the cell for a value that is rejected (DataGrid.cs). */
    {TOOLKIT_WPF, CONTROL_CUSTOM, "DataGridCell", ACTION_SET_VALUE, WAY_CELL_EDITOR},

    /* Toggle and Select only set Checked. Invoke skips validation, and blocks UI Automation behind any dialog. */
    {TOOLKIT_FORMS, CONTROL_CHECK_BOX, ".Button.", ACTION_TOGGLE, WAY_POSTED_CLICK, true},
    {TOOLKIT_FORMS, CONTROL_RADIO_BUTTON, ".Button.", ACTION_SELECT, WAY_POSTED_CLICK, true},
    {TOOLKIT_FORMS, ANY_TYPE, ".Button.", ACTION_INVOKE, WAY_POSTED_CLICK},
    {TOOLKIT_FORMS, CONTROL_CHECK_BOX, NULL, ACTION_TOGGLE, WAY_INVOKE_THEN_ENTER, true, .for_cells = true},
    {TOOLKIT_FORMS, CONTROL_CHECK_BOX, NULL, ACTION_TOGGLE, WAY_INVOKE, true},
    {TOOLKIT_FORMS, CONTROL_MENU_ITEM, NULL, ACTION_TOGGLE, WAY_INVOKE},
    /* Invoke on an item does nothing, and succeeds (ComboBox.ComboBoxItemAccessibleObject.cs). */
    {TOOLKIT_FORMS, CONTROL_LIST_ITEM, NULL, ACTION_SELECT, WAY_PATTERN, true},
    {TOOLKIT_FORMS, CONTROL_TREE_ITEM, NULL, ACTION_SELECT, WAY_PATTERN, true},
    {TOOLKIT_FORMS, CONTROL_TAB_ITEM, NULL, ACTION_SELECT, WAY_PATTERN, true},
    /* Setting Text clears Modified. Messages would go round a MaskedTextBox's mask. */
    {TOOLKIT_FORMS, CONTROL_EDIT, ".Edit.", ACTION_SET_VALUE, WAY_MARK_MODIFIED},
    /* SetValue on a cell skips validation, and Invoke starts to edit it (DataGridViewCellAccessibleObject.cs). */
    {TOOLKIT_FORMS, CONTROL_DATA_ITEM, NULL, ACTION_SET_VALUE, WAY_CELL_EDITOR, .for_cells = true},
    {TOOLKIT_FORMS, CONTROL_EDIT, NULL, ACTION_SET_VALUE, WAY_CELL_EDITOR, .for_cells = true},
    {TOOLKIT_FORMS, CONTROL_COMBO_BOX, NULL, ACTION_SET_VALUE, WAY_CELL_EDITOR, .for_cells = true},
    {TOOLKIT_FORMS, CONTROL_DATA_ITEM, NULL, ACTION_INVOKE, WAY_MOUSE, .for_cells = true},

    /* Windows' proxies change these controls without the notifications that a person's action sends. */
    {TOOLKIT_FORMS, ANY_TYPE, ".RichEdit", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_FORMS, ANY_TYPE, ".ComboBox.", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_FORMS, ANY_TYPE, ".msctls_trackbar32.", ACTION_SET_RANGE, WAY_MESSAGES},
    {TOOLKIT_FORMS, ANY_TYPE, ".SysDateTimePick32.", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_CLASSIC, CONTROL_EDIT, "Edit", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_CLASSIC, CONTROL_DOCUMENT, "Edit", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_CLASSIC, CONTROL_COMBO_BOX, "ComboBox", ACTION_SET_VALUE, WAY_MESSAGES},
    {TOOLKIT_CLASSIC, ANY_TYPE, "msctls_trackbar32", ACTION_SET_RANGE, WAY_MESSAGES},
    {TOOLKIT_CLASSIC, ANY_TYPE, "SysDateTimePick32", ACTION_SET_VALUE, WAY_MESSAGES},
};

static bool fits(const struct row *row, const struct element *element)
{
    if (row->toolkit != element->toolkit || (row->type != ANY_TYPE && row->type != element->type))
        return false;
    if (row->for_cells)
        return element->in_grid && !element->handle;
    if (!row->class_part)
        return true;
    return (element->handle || row->toolkit == TOOLKIT_WPF) && wide_text_contains(element->class_name, row->class_part);
}

bool way_needs_input(enum way way)
{
    return way == WAY_SPACE_KEY || way == WAY_MOUSE || way == WAY_INVOKE_THEN_ENTER || way == WAY_CELL_EDITOR;
}

enum way way_for(const struct element *element, enum action action, bool in_background)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->action != action || !fits(row, element))
            continue;
        bool invokes = row->way == WAY_INVOKE || row->way == WAY_INVOKE_THEN_ENTER || row->way == WAY_CELL_EDITOR;
        bool out_of_reach = row->way == WAY_MOUSE && element->offscreen && !(element->patterns & PATTERN_SCROLL_ITEM);
        if ((way_needs_input(row->way) && in_background) || (invokes && !(element->patterns & PATTERN_INVOKE)) ||
            out_of_reach)
            return WAY_PATTERN;
        return row->way == WAY_SPACE_KEY && !element->focusable ? WAY_MOUSE : row->way;
    }
    return WAY_PATTERN;
}

size_t way_presses(const struct element *element, enum action actions[WAY_MAX_PRESSES])
{
    static const struct {
        enum action action;
        enum pattern pattern;
    } usual[WAY_MAX_PRESSES] = {{ACTION_INVOKE, PATTERN_INVOKE},
                                {ACTION_TOGGLE, PATTERN_TOGGLE},
                                {ACTION_SELECT, PATTERN_SELECTION_ITEM},
                                {ACTION_EXPAND, PATTERN_EXPAND}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (!(element->patterns & usual[i].pattern))
            continue;
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
            if (row->is_the_press && row->action == usual[i].action && fits(row, element)) {
                actions[0] = row->action;
                return 1;
            }
        }
        actions[count++] = usual[i].action;
    }
    return count;
}

bool way_takes_focus(const struct element *element)
{
    /* A Windows Forms menu or tool strip leaves the focus where it is, and so does the title bar. */
    bool on_a_strip = element->toolkit == TOOLKIT_FORMS && !element->handle && !element->in_rows &&
                      element->type != CONTROL_TAB_ITEM && element->type != CONTROL_HYPERLINK;
    bool in_classic_menu = element->toolkit == TOOLKIT_CLASSIC && element->type == CONTROL_MENU_ITEM;
    return element->focusable && !on_a_strip && !in_classic_menu && !element->in_title_bar;
}
