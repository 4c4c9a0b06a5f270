#include "service/elements/traits.h"

#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdlib.h>
#include <string.h>

bool element_invokable(const struct element *element)
{
    bool expands = (element->patterns & PATTERN_EXPAND) && element->expand <= EXPAND_EXPANDED;
    return expands || (element->patterns & (PATTERN_INVOKE | PATTERN_TOGGLE | PATTERN_SELECTION_ITEM));
}

bool element_interactive(const struct element *element)
{
    return element_invokable(element) || control_type(element->type)->interactive;
}

bool element_holds_rows(const struct element *element)
{
    int type = element->type;
    return type == CONTROL_LIST || type == CONTROL_TREE || type == CONTROL_TABLE || type == CONTROL_DATA_GRID ||
           ((element->patterns & PATTERN_GRID) && type != CONTROL_CALENDAR);
}

bool element_is_row(const struct element *element)
{
    return element->type == CONTROL_LIST_ITEM || element->type == CONTROL_TREE_ITEM ||
           element->type == CONTROL_DATA_ITEM;
}

bool element_is_whole_row(const struct element *element)
{
    if (element->toolkit != TOOLKIT_FORMS || element->handle)
        return element_is_row(element);
    return element->type == CONTROL_CUSTOM || (element_is_row(element) && element->type != CONTROL_DATA_ITEM);
}

bool element_is_placeholder(const struct element *element)
{
    return (element->patterns & PATTERN_VIRTUALIZED) && IsRectEmpty(&element->bounds);
}

bool element_is_furniture(const struct element *element)
{
    int type = element->type;
    bool is_expander = type == CONTROL_BUTTON && element->parent && element->parent->type == CONTROL_TREE_ITEM &&
                       (element->patterns & PATTERN_TOGGLE);
    return type == CONTROL_HEADER || type == CONTROL_HEADER_ITEM || type == CONTROL_SCROLL_BAR ||
           type == CONTROL_THUMB || is_expander;
}

bool element_is_fitting(const struct element *element)
{
    int outer = element->parent ? element->parent->type : 0;
    bool is_choice = element->type == CONTROL_LIST || element->type == CONTROL_GROUP || element_is_row(element);
    return element->in_title_bar || outer == CONTROL_SCROLL_BAR || outer == CONTROL_SLIDER ||
           outer == CONTROL_SPINNER || (outer == CONTROL_COMBO_BOX && !is_choice);
}

bool element_is_area(const struct element *element)
{
    int type = element->type;
    return type == CONTROL_WINDOW || type == CONTROL_PANE || type == CONTROL_DOCUMENT || type == CONTROL_TAB ||
           element_holds_rows(element);
}

bool element_is_date_picker(const struct element *element)
{
    return strstr(element->class_name, "SysDateTimePick32") != NULL;
}

/* A button or a link in a Windows Forms grid is named after its column and row (DataGridViewCellAccessibleObject.cs).
 */
bool element_value_is_caption(const struct element *element)
{
    return element->toolkit == TOOLKIT_FORMS && element->in_grid && !element->handle &&
           (element->type == CONTROL_BUTTON || element->type == CONTROL_HYPERLINK);
}

bool element_encloses(const struct element *outer, const struct element *inner)
{
    const RECT *box = &inner->bounds;
    POINT middle = {box->left + (box->right - box->left) / 2, box->top + (box->bottom - box->top) / 2};
    return IsRectEmpty(box) || PtInRect(&outer->bounds, middle);
}

bool element_has_lasting_id(const struct element *element)
{
    const char *id = element->automation_id;
    size_t stem = strlen(id);
    while (stem && id[stem - 1] >= '0' && id[stem - 1] <= '9')
        stem--;
    if (text_blank(id) || !id[stem])
        return !text_blank(id);
    /* File lists number their rows, Windows Forms has "ListViewItem-3", and its grid cells have hash codes. */
    if (element->in_rows)
        return stem && id[stem - 1] != '-';
    /* A Windows Forms control that has no Name has its window's handle. */
    return stem || !element->handle || strtoull(id, NULL, 10) != HandleToULong(element->handle);
}

bool element_hidden(const struct element *element)
{
    /* A control on a tab page that is not on show may still give its place, and not call itself offscreen. */
    if (element->handle && IsWindowVisible(element->window) && !IsWindowVisible(element->handle))
        return true;
    if (!element->offscreen || element->minimized || (element->patterns & PATTERN_VIRTUALIZED))
        return false;
    /* WPF calls only items offscreen when they are scrolled away (IsOffscreenBehavior), and all else when invisible. */
    bool wpf = element->toolkit == TOOLKIT_WPF;
    bool may_be_scrolled_away = !wpf || element->in_rows || element_is_row(element) ||
                                element->type == CONTROL_MENU_ITEM || element->type == CONTROL_TAB_ITEM;
    bool in_scrolling_pane = false;
    for (const struct element *above = element->parent; above; above = above->parent) {
        if (above->type == CONTROL_COMBO_BOX && above->expand == EXPAND_COLLAPSED)
            return true;
        in_scrolling_pane |= above->scrolls_across || above->scrolls_down || element_holds_rows(above);
    }
    if (may_be_scrolled_away && in_scrolling_pane)
        return false;
    return wpf || IsRectEmpty(&element->bounds);
}
