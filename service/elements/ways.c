#include "service/elements/ways.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"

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
    {.toolkit = TOOLKIT_WPF, .type = CONTROL_CHECK_BOX, .action = ACTION_TOGGLE, .way = WAY_SPACE_KEY},
    {.toolkit = TOOLKIT_WPF, .type = CONTROL_BUTTON, .action = ACTION_TOGGLE, .way = WAY_SPACE_KEY},
    {.toolkit = TOOLKIT_WPF, .type = CONTROL_RADIO_BUTTON, .action = ACTION_SELECT, .way = WAY_SPACE_KEY},
    /* Toggle on a checkable menu item skips them too, and leaves the menu open (MenuItemAutomationPeer.cs). */
    {.toolkit = TOOLKIT_WPF, .type = CONTROL_MENU_ITEM, .action = ACTION_TOGGLE, .way = WAY_INVOKE},
    /* Invoke on a row or a cell starts to edit it (DataGridItemAutomationPeer.cs). */
    {.toolkit = TOOLKIT_WPF,
     .type = CONTROL_DATA_ITEM,
     .action = ACTION_SELECT,
     .way = WAY_PATTERN,
     .is_the_press = true},
    {.toolkit = TOOLKIT_WPF,
     .type = CONTROL_CUSTOM,
     .class_part = "DataGridCell",
     .action = ACTION_INVOKE,
     .way = WAY_MOUSE},
    /* SetValue on a cell leaves its row uncommitted, and blanks the cell for a value that is rejected (DataGrid.cs). */
    {.toolkit = TOOLKIT_WPF,
     .type = CONTROL_CUSTOM,
     .class_part = "DataGridCell",
     .action = ACTION_SET_VALUE,
     .way = WAY_CELL_EDITOR},

    /* Toggle and Select only set Checked. Invoke skips validation, and blocks UI Automation behind any dialog. */
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_CHECK_BOX,
     .class_part = ".Button.",
     .action = ACTION_TOGGLE,
     .way = WAY_POSTED_CLICK,
     .is_the_press = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_RADIO_BUTTON,
     .class_part = ".Button.",
     .action = ACTION_SELECT,
     .way = WAY_POSTED_CLICK,
     .is_the_press = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = ANY_TYPE,
     .class_part = ".Button.",
     .action = ACTION_INVOKE,
     .way = WAY_POSTED_CLICK},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_CHECK_BOX,
     .action = ACTION_TOGGLE,
     .way = WAY_INVOKE_THEN_ENTER,
     .is_the_press = true,
     .for_cells = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_CHECK_BOX,
     .action = ACTION_TOGGLE,
     .way = WAY_INVOKE,
     .is_the_press = true},
    {.toolkit = TOOLKIT_FORMS, .type = CONTROL_MENU_ITEM, .action = ACTION_TOGGLE, .way = WAY_INVOKE},
    /* Invoke on an item does nothing, and succeeds (ComboBox.ComboBoxItemAccessibleObject.cs). */
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_LIST_ITEM,
     .action = ACTION_SELECT,
     .way = WAY_PATTERN,
     .is_the_press = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_TREE_ITEM,
     .action = ACTION_SELECT,
     .way = WAY_PATTERN,
     .is_the_press = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_TAB_ITEM,
     .action = ACTION_SELECT,
     .way = WAY_PATTERN,
     .is_the_press = true},
    /* Setting Text clears Modified. Messages would go round a MaskedTextBox's mask. */
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_EDIT,
     .class_part = ".Edit.",
     .action = ACTION_SET_VALUE,
     .way = WAY_MARK_MODIFIED},
    /* SetValue on a cell skips validation, and Invoke starts to edit it (DataGridViewCellAccessibleObject.cs). */
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_DATA_ITEM,
     .action = ACTION_SET_VALUE,
     .way = WAY_CELL_EDITOR,
     .for_cells = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_EDIT,
     .action = ACTION_SET_VALUE,
     .way = WAY_CELL_EDITOR,
     .for_cells = true},
    {.toolkit = TOOLKIT_FORMS,
     .type = CONTROL_COMBO_BOX,
     .action = ACTION_SET_VALUE,
     .way = WAY_CELL_EDITOR,
     .for_cells = true},
    {.toolkit = TOOLKIT_FORMS, .type = CONTROL_DATA_ITEM, .action = ACTION_INVOKE, .way = WAY_MOUSE, .for_cells = true},

    /* Windows' proxies change these controls without the notifications that a person's action sends. */
    {.toolkit = TOOLKIT_FORMS,
     .type = ANY_TYPE,
     .class_part = ".RichEdit",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_FORMS,
     .type = ANY_TYPE,
     .class_part = ".ComboBox.",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_FORMS,
     .type = ANY_TYPE,
     .class_part = ".msctls_trackbar32.",
     .action = ACTION_SET_RANGE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_FORMS,
     .type = ANY_TYPE,
     .class_part = ".SysDateTimePick32.",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_CLASSIC,
     .type = CONTROL_EDIT,
     .class_part = "Edit",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_CLASSIC,
     .type = CONTROL_DOCUMENT,
     .class_part = "Edit",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_CLASSIC,
     .type = CONTROL_COMBO_BOX,
     .class_part = "ComboBox",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_CLASSIC,
     .type = ANY_TYPE,
     .class_part = "msctls_trackbar32",
     .action = ACTION_SET_RANGE,
     .way = WAY_MESSAGES},
    {.toolkit = TOOLKIT_CLASSIC,
     .type = ANY_TYPE,
     .class_part = "SysDateTimePick32",
     .action = ACTION_SET_VALUE,
     .way = WAY_MESSAGES},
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
    static const enum action usual[WAY_MAX_PRESSES] = {ACTION_INVOKE, ACTION_TOGGLE, ACTION_SELECT, ACTION_EXPAND};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (!(element->patterns & element_actions[usual[i]].pattern))
            continue;
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
            if (row->is_the_press && row->action == usual[i] && fits(row, element)) {
                actions[0] = row->action;
                return 1;
            }
        }
        actions[count++] = usual[i];
    }
    return count;
}

bool way_takes_focus(const struct element *element)
{
    /* A Windows Forms menu or tool strip leaves the focus where it is, and so does the title bar. */
    bool on_a_strip = element->toolkit == TOOLKIT_FORMS && !element->handle && !element->in_rows &&
                      element->type != CONTROL_TAB_ITEM && element->type != CONTROL_HYPERLINK;
    bool in_classic_menu = element->toolkit == TOOLKIT_CLASSIC && element->type == CONTROL_MENU_ITEM;
    /* To focus an item of a WPF context menu is to activate its popup, and the menu then closes. */
    bool in_wpf_popup_menu =
        element->toolkit == TOOLKIT_WPF && element->type == CONTROL_MENU_ITEM && window_is_transient(element->window);
    return element->focusable && !on_a_strip && !in_classic_menu && !in_wpf_popup_menu && !element->in_title_bar;
}
