/* The standard controls that hold a list of items. */
#include "tests/platform/msaa/controls.h"

#include <commctrl.h>

static long selectable(bool selected)
{
    return STATE_SYSTEM_SELECTABLE | STATE_SYSTEM_FOCUSABLE | (selected ? STATE_SYSTEM_SELECTED : 0);
}

static void place_item(struct control *control, UINT message, long child, struct control_facts *facts)
{
    RECT bounds = {0};
    control_exchange(control, message, (WPARAM)child - 1, &bounds, sizeof bounds, NULL, NULL);
    control_set_bounds(control, bounds, facts);
}

static void describe_list_box(struct control *control, long child, struct control_facts *facts)
{
    RECT bounds = {0};
    WPARAM index = (WPARAM)child - 1;
    facts->role = child ? ROLE_SYSTEM_LISTITEM : ROLE_SYSTEM_LIST;
    if (child == CHILDID_SELF) {
        control_name_from_label(control->window, facts);
        return;
    }
    bool drawn = (control->style & (LBS_OWNERDRAWFIXED | LBS_OWNERDRAWVARIABLE)) && !(control->style & LBS_HASSTRINGS);
    if (!drawn && control_send(control, LB_GETTEXTLEN, index, 0) < CONTROL_NAME_LENGTH)
        control_send(control, LB_GETTEXT, index, (LPARAM)facts->name);
    control_send(control, LB_GETITEMRECT, index, (LPARAM)&bounds);
    control_set_bounds(control, bounds, facts);
    facts->state |= selectable(control_send(control, LB_GETSEL, index, 0) > 0);
    facts->action = L"Double Click";
}

static long count_list_box(struct control *control)
{
    return (long)control_send(control, LB_GETCOUNT, 0, 0);
}

static long selected_in_list_box(struct control *control)
{
    return (long)control_send(control, LB_GETCURSEL, 0, 0) + 1;
}

/* The application is not told. */
static void select_in_list_box(struct control *control, long child)
{
    control_send(control, LB_SETCURSEL, (WPARAM)child - 1, 0);
}

static void post_clicks(struct control *control, long child, int count)
{
    RECT bounds = control_describe(control, child).bounds;
    MapWindowPoints(NULL, control->window, (POINT *)&bounds, 2);
    LPARAM point = MAKELPARAM((bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2);
    for (int click = 0; click < count; click++) {
        PostMessageW(control->window, click ? WM_LBUTTONDBLCLK : WM_LBUTTONDOWN, MK_LBUTTON, point);
        PostMessageW(control->window, WM_LBUTTONUP, 0, point);
    }
}

static void click_item(struct control *control, long child)
{
    post_clicks(control, child, 1);
}

static void double_click_item(struct control *control, long child)
{
    post_clicks(control, child, 2);
}

static long count_tabs(struct control *control)
{
    return (long)control_send(control, TCM_GETITEMCOUNT, 0, 0);
}

static long selected_tab(struct control *control)
{
    return (long)control_send(control, TCM_GETCURSEL, 0, 0) + 1;
}

static void describe_tabs(struct control *control, long child, struct control_facts *facts)
{
    TCITEMW item = {.mask = TCIF_TEXT, .cchTextMax = CONTROL_NAME_LENGTH};
    facts->role = child ? ROLE_SYSTEM_PAGETAB : ROLE_SYSTEM_PAGETABLIST;
    if (child == CHILDID_SELF)
        return;
    control_exchange(control, TCM_GETITEMW, (WPARAM)child - 1, &item, sizeof item, &item.pszText, facts->name);
    place_item(control, TCM_GETITEMRECT, child, facts);
    facts->state |= selectable(selected_tab(control) == child);
    facts->action = L"Switch";
}

static void select_tab(struct control *control, long child)
{
    control_send(control, TCM_SETCURFOCUS, (WPARAM)child - 1, 0);
}

static void describe_list_view(struct control *control, long child, struct control_facts *facts)
{
    LVITEMW item = {.mask = LVIF_TEXT | LVIF_STATE,
                    .iItem = child - 1,
                    .stateMask = LVIS_SELECTED,
                    .cchTextMax = CONTROL_NAME_LENGTH};
    facts->role = child ? ROLE_SYSTEM_LISTITEM : ROLE_SYSTEM_LIST;
    if (child == CHILDID_SELF) {
        control_name_from_label(control->window, facts);
        return;
    }
    control_exchange(control, LVM_GETITEMW, 0, &item, sizeof item, &item.pszText, facts->name);
    place_item(control, LVM_GETITEMRECT, child, facts);
    facts->state |= selectable(item.state & LVIS_SELECTED);
    facts->action = L"Double Click";
}

static long count_list_view(struct control *control)
{
    return (long)control_send(control, LVM_GETITEMCOUNT, 0, 0);
}

static long selected_in_list_view(struct control *control)
{
    return (long)control_send(control, LVM_GETNEXTITEM, (WPARAM)-1, LVNI_SELECTED) + 1;
}

static void select_in_list_view(struct control *control, long child)
{
    LVITEMW none = {.stateMask = LVIS_SELECTED}, one = {.state = LVIS_SELECTED, .stateMask = LVIS_SELECTED};
    control_exchange(control, LVM_SETITEMSTATE, (WPARAM)-1, &none, sizeof none, NULL, NULL);
    control_exchange(control, LVM_SETITEMSTATE, (WPARAM)child - 1, &one, sizeof one, NULL, NULL);
}

static void describe_header(struct control *control, long child, struct control_facts *facts)
{
    HDITEMW item = {.mask = HDI_TEXT, .cchTextMax = CONTROL_NAME_LENGTH};
    facts->role = child ? ROLE_SYSTEM_COLUMNHEADER : ROLE_SYSTEM_LIST;
    if (child == CHILDID_SELF)
        return;
    control_exchange(control, HDM_GETITEMW, (WPARAM)child - 1, &item, sizeof item, &item.pszText, facts->name);
    place_item(control, HDM_GETITEMRECT, child, facts);
    facts->action = L"Click";
}

static long count_headings(struct control *control)
{
    return (long)control_send(control, HDM_GETITEMCOUNT, 0, 0);
}

static void describe_toolbar(struct control *control, long child, struct control_facts *facts)
{
    TBBUTTONINFOW button = {.cbSize = sizeof button,
                            .dwMask = TBIF_BYINDEX | TBIF_TEXT | TBIF_STATE | TBIF_STYLE,
                            .cchText = CONTROL_NAME_LENGTH};
    facts->role = ROLE_SYSTEM_TOOLBAR;
    if (child == CHILDID_SELF)
        return;
    control_exchange(control, TB_GETBUTTONINFOW, (WPARAM)child - 1, &button, sizeof button, &button.pszText,
                     facts->name);
    place_item(control, TB_GETITEMRECT, child, facts);
    facts->role = button.fsStyle & BTNS_SEP ? ROLE_SYSTEM_SEPARATOR : ROLE_SYSTEM_PUSHBUTTON;
    facts->action = button.fsStyle & BTNS_SEP ? NULL : L"Press";
    if (!(button.fsState & TBSTATE_ENABLED))
        facts->state |= STATE_SYSTEM_UNAVAILABLE;
}

static long count_tools(struct control *control)
{
    return (long)control_send(control, TB_BUTTONCOUNT, 0, 0);
}

static void describe_status_bar(struct control *control, long child, struct control_facts *facts)
{
    facts->role = child ? ROLE_SYSTEM_STATICTEXT : ROLE_SYSTEM_STATUSBAR;
    if (child == CHILDID_SELF)
        return;
    control_exchange(control, SB_GETTEXTW, (WPARAM)child - 1, facts->name, sizeof facts->name - sizeof(wchar_t), NULL,
                     NULL);
    place_item(control, SB_GETRECT, child, facts);
}

static long count_status_parts(struct control *control)
{
    return (long)control_send(control, SB_GETPARTS, 0, 0);
}

static void describe_tree_view(struct control *control, long child, struct control_facts *facts)
{
    (void)child;
    facts->role = ROLE_SYSTEM_OUTLINE;
    control_name_from_label(control->window, facts);
}

const struct control_class item_classes[] = {
    {L"ListBox", describe_list_box, count_list_box, selected_in_list_box, .do_default = double_click_item,
     .select = select_in_list_box},
    {L"ComboLBox", describe_list_box, count_list_box, selected_in_list_box, .do_default = double_click_item,
     .select = select_in_list_box},
    {L"SysTabControl32", describe_tabs, count_tabs, selected_tab, .do_default = select_tab, .select = select_tab},
    {L"SysListView32", describe_list_view, count_list_view, selected_in_list_view, .do_default = double_click_item,
     .select = select_in_list_view},
    {L"SysHeader32", describe_header, count_headings, .do_default = click_item},
    {L"ToolbarWindow32", describe_toolbar, count_tools, .do_default = click_item},
    {L"msctls_statusbar32", describe_status_bar, count_status_parts},
    {L"SysTreeView32", describe_tree_view},
    {0},
};
