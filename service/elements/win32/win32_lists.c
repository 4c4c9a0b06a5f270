#include "service/elements/win32/win32_lists.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/elements/win32/win32_items.h"

#include <stdlib.h>

enum {
    /* LB_GETTEXT takes no buffer size, and the row may be replaced by a longer one after it was measured. */
    ROW_TEXT_SLACK = 0x8000
};

/* NULL if there is no such row. */
static char *read_row_text(struct link *link, WPARAM index, bool has_text, UINT measure, UINT fetch)
{
    int length = (int)link_ask(link, measure, index, 0);
    if (length < 0 || !has_text)
        return length < 0 ? NULL : text_copy("");
    wchar_t *wide = memory_resize(NULL, (size_t)length + ROW_TEXT_SLACK, sizeof *wide);
    length = (int)link_ask(link, fetch, index, (LPARAM)wide);
    char *text = wide_to_text_counted(wide, (size_t)max(length, 0));
    free(wide);
    return text;
}

static void name_row(struct link *link, struct element *row, bool has_text, UINT measure, UINT fetch)
{
    char *text = read_row_text(link, (WPARAM)node_of(row)->index, has_text, measure, fetch);
    if (!text)
        row->type = 0;
    element_set_text(&row->name, text);
    win32_stamp(row, 0);
}

static RECT row_bounds(struct link *link, HWND list, int64_t index)
{
    RECT bounds = {0};
    if ((int)link_ask_window(link, list, LB_GETITEMRECT, (WPARAM)index, (LPARAM)&bounds) == LB_ERR)
        return (RECT){0};
    return link_to_screen(&(struct link){.window = list}, bounds);
}

/* Both searches wrap round to the top. */
static int64_t find_after(struct link *link, UINT message, const wchar_t *name, int64_t after)
{
    int index = (int)link_ask(link, message, (WPARAM)after, (LPARAM)name);
    return link->failed || index <= after ? -1 : index;
}

/* An owner-drawn list without strings holds pointers, which its text messages would take for text. */
static bool list_has_text(LONG style)
{
    return !(style & (LBS_OWNERDRAWFIXED | LBS_OWNERDRAWVARIABLE)) || (style & LBS_HASSTRINGS);
}

static void describe_list_row(struct link *link, struct element *row)
{
    const struct node *node = node_of(row);
    name_row(link, row, list_has_text(node->style), LB_GETTEXTLEN, LB_GETTEXT);
    row->bounds = row_bounds(link, link->window, node->index);
    if (node->style & LBS_NOSEL)
        row->patterns &= ~(unsigned)PATTERN_SELECTION_ITEM;
}

static void read_list_row(struct link *link, struct element *row)
{
    int64_t index = node_of(row)->index;
    row->selected = (int)link_ask(link, LB_GETSEL, (WPARAM)index, 0) > 0;
    row->focused = win32_focused_window() == link->window && (int)link_ask(link, LB_GETCARETINDEX, 0, 0) == index;
}

static bool selects_several(const struct element *element)
{
    return node_of(element)->style & (LBS_MULTIPLESEL | LBS_EXTENDEDSEL);
}

static void select_list_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    WPARAM index = (WPARAM)node_of(row)->index;
    if (selects_several(row)) {
        link_tell(link, LB_SETCARETINDEX, index, FALSE);
        link_tell(link, LB_SETSEL, FALSE, -1);
        link_tell(link, LB_SETSEL, TRUE, (LPARAM)index);
    } else {
        link_tell(link, LB_SETCURSEL, index, 0);
    }
    if (node_of(row)->style & LBS_NOTIFY)
        link_notify(link, LBN_SELCHANGE);
}

static void add_or_remove_list_row(struct link *link, struct element *row, const struct action_request *request)
{
    bool adds = request->action == ACTION_ADD_TO_SELECTION;
    if (!selects_several(row))
        link_refuse(link, "The list allows only one item to be selected, and a person cannot deselect that.");
    link_tell(link, LB_SETSEL, adds, (LPARAM)node_of(row)->index);
    if (node_of(row)->style & LBS_NOTIFY)
        link_notify(link, LBN_SELCHANGE);
}

/* In a list of single selection, the focus goes only where the selection does. */
static void focus_list_row(struct link *link, struct element *row, const struct action_request *request)
{
    if (selects_several(row))
        link_tell(link, LB_SETCARETINDEX, (WPARAM)node_of(row)->index, FALSE);
    else
        select_list_row(link, row, request);
}

static void reveal_list_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    link_tell(link, LB_SETTOPINDEX, (WPARAM)node_of(row)->index, 0);
}

static const struct kind list_row = {.type = CONTROL_LIST_ITEM,
                                     .patterns = PATTERN_SELECTION_ITEM | PATTERN_SCROLL_ITEM,
                                     .describe = describe_list_row,
                                     .read_state = read_list_row,
                                     .act = {[ACTION_SELECT] = select_list_row,
                                             [ACTION_ADD_TO_SELECTION] = add_or_remove_list_row,
                                             [ACTION_REMOVE_FROM_SELECTION] = add_or_remove_list_row,
                                             [ACTION_FOCUS] = focus_list_row,
                                             [ACTION_SCROLL_INTO_VIEW] = reveal_list_row}};

static void add_list_rows(struct link *link, struct brood *brood)
{
    const RECT *bounds = &brood->parent->bounds;
    int count = (int)link_ask(link, LB_GETCOUNT, 0, 0), top = (int)link_ask(link, LB_GETTOPINDEX, 0, 0);
    int height = (int)link_ask(link, LB_GETITEMHEIGHT, (WPARAM)top, 0);
    brood_add_rows(link, brood, count, top, (bounds->bottom - bounds->top) / max(height, 1) + 1);
}

static int64_t selected_list_row(struct link *link, struct element *list)
{
    int first = -1;
    if (!selects_several(list))
        return (int)link_ask(link, LB_GETCURSEL, 0, 0);
    return (int)link_ask(link, LB_GETSELITEMS, 1, (LPARAM)&first) > 0 ? first : -1;
}

static int64_t find_list_row(struct link *link, struct element *list, const wchar_t *name, int64_t after)
{
    return list_has_text(node_of(list)->style) ? find_after(link, LB_FINDSTRINGEXACT, name, after) : -1;
}

static char *read_list_text(struct link *link, const struct node *list, int row, int place)
{
    (void)place;
    return read_row_text(link, (WPARAM)row, list_has_text(list->style), LB_GETTEXTLEN, LB_GETTEXT);
}

static void describe_list(struct link *link, struct element *list)
{
    (void)link;
    list->selects_several = selects_several(list);
}

static const struct kind_table list_table = {
    .count_message = LB_GETCOUNT, .top_message = LB_GETTOPINDEX, .read_text = read_list_text};

const struct kind kind_list_box = {.type = CONTROL_LIST,
                                   .patterns = PATTERN_SELECTION | PATTERN_ITEM_CONTAINER,
                                   .labelled = true,
                                   .describe = describe_list,
                                   .add_items = add_list_rows,
                                   .item = &list_row,
                                   .selected = selected_list_row,
                                   .find = find_list_row,
                                   .table = &list_table};

/* It adds images to the combo box inside it. */
const struct kind kind_combo_frame = {.type = CONTROL_PANE, .unnamed = true};

/* Its rows are shown under the combo box, which is what must be told of a choice. */
const struct kind kind_combo_list = {.type = CONTROL_LIST, .unnamed = true};

static bool combo_has_text(LONG style)
{
    return !(style & (CBS_OWNERDRAWFIXED | CBS_OWNERDRAWVARIABLE)) || (style & CBS_HASSTRINGS);
}

static LONG combo_type(const struct element *element)
{
    return node_of(element)->style & CBS_DROPDOWNLIST;
}

static int64_t selected_combo_row(struct link *link, struct element *element)
{
    (void)element;
    return (int)link_ask(link, CB_GETCURSEL, 0, 0);
}

static void choose(struct link *link, const struct element *part, int64_t index)
{
    link_tell(link, CB_SETCURSEL, (WPARAM)index, 0);
    link_notify(link, CBN_SELENDOK);
    /* For a person's choice, Windows Forms sets the edit's text itself and so raises TextChanged (ComboBox.cs). */
    if (part->toolkit == TOOLKIT_FORMS && combo_type(part) != CBS_DROPDOWNLIST)
        link_notify(link, CBN_EDITCHANGE);
    link_notify(link, CBN_SELCHANGE);
    if (IsWindow(link->window) && link_ask(link, CB_GETDROPPEDSTATE, 0, 0))
        link_tell(link, CB_SHOWDROPDOWN, FALSE, 0);
}

static HWND combo_list(const struct link *link)
{
    COMBOBOXINFO info = {.cbSize = sizeof info};
    return GetComboBoxInfo(link->window, &info) && IsWindowVisible(info.hwndList) ? info.hwndList : NULL;
}

static void describe_combo_row(struct link *link, struct element *row)
{
    struct node *node = node_of(row);
    name_row(link, row, combo_has_text(node->style), CB_GETLBTEXTLEN, CB_GETLBTEXT);
    HWND list = link->failed ? NULL : combo_list(link);
    if (list && GetWindowRect(list, &node->view))
        row->bounds = row_bounds(link, list, node->index);
}

static void read_combo_row(struct link *link, struct element *row)
{
    row->selected = selected_combo_row(link, row) == node_of(row)->index;
}

static void select_combo_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    choose(link, row, node_of(row)->index);
}

static void reveal_combo_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    link_tell(link, CB_SETTOPINDEX, (WPARAM)node_of(row)->index, 0);
}

static const struct kind combo_row = {
    .type = CONTROL_LIST_ITEM,
    .patterns = PATTERN_SELECTION_ITEM | PATTERN_SCROLL_ITEM,
    .describe = describe_combo_row,
    .read_state = read_combo_row,
    .act = {[ACTION_SELECT] = select_combo_row, [ACTION_SCROLL_INTO_VIEW] = reveal_combo_row}};

static void describe_combo(struct link *link, struct element *combo)
{
    (void)link;
    combo->patterns &= ~(unsigned)(PATTERN_SCROLL | (combo_type(combo) == CBS_SIMPLE ? PATTERN_EXPAND : 0));
}

static void read_combo(struct link *link, struct element *combo)
{
    if (combo_type(combo) != CBS_DROPDOWNLIST || combo_has_text(node_of(combo)->style))
        element_set_text(&combo->value, link_window_text(link));
    combo->expand = link_ask(link, CB_GETDROPPEDSTATE, 0, 0) ? EXPAND_EXPANDED : EXPAND_COLLAPSED;
}

static void add_combo_rows(struct link *link, struct brood *brood)
{
    if (combo_type(brood->parent) == CBS_SIMPLE || link_ask(link, CB_GETDROPPEDSTATE, 0, 0))
        brood_add_rows(link, brood, (int)link_ask(link, CB_GETCOUNT, 0, 0), (int)link_ask(link, CB_GETTOPINDEX, 0, 0),
                       WHOLE_LIST_ROWS);
}

static int64_t find_combo_row(struct link *link, struct element *combo, const wchar_t *name, int64_t after)
{
    return combo_has_text(node_of(combo)->style) ? find_after(link, CB_FINDSTRINGEXACT, name, after) : -1;
}

static void refuse_with_choices(struct link *link, struct element *combo)
{
    struct element_list rows = {0};
    struct brood brood = {.parent = combo, .children = &rows, .limit = DESCRIBED_CHOICES + 1, .until = link->deadline};
    brood_add_range(link, &brood, 0, (int)link_ask(link, CB_GETCOUNT, 0, 0));
    if (!link->failed)
        describe_fail_no_choice(combo, &rows, link->error);
    link->failed = true;
    element_list_free(&rows);
}

/* The box passes its edit's change on to the application, as it does for typing. */
static void type_into_combo(struct link *link, const wchar_t *text)
{
    COMBOBOXINFO info = {.cbSize = sizeof info};
    if (!GetComboBoxInfo(link->window, &info))
        info.hwndItem = FindWindowExW(link->window, NULL, L"Edit", NULL);
    link_ask_window(link, info.hwndItem, EM_SETSEL, 0, -1);
    link_tell_window(link, info.hwndItem, EM_REPLACESEL, TRUE, (LPARAM)text);
}

/* An application may fill the list as it opens, and may take the choice as it closes. */
static void choose_by_name(struct link *link, struct element *combo, const wchar_t *name, bool opens)
{
    if (opens)
        link_ask(link, CB_SHOWDROPDOWN, TRUE, 0);
    int64_t index = find_combo_row(link, combo, name, -1);
    if (index >= 0) {
        choose(link, combo, index);
        return;
    }
    if (opens)
        link_ask(link, CB_SHOWDROPDOWN, FALSE, 0);
    refuse_with_choices(link, combo);
}

static void open_or_close_combo(struct link *link, struct element *combo, const struct action_request *request)
{
    (void)combo;
    link_tell(link, CB_SHOWDROPDOWN, request->action == ACTION_EXPAND, 0);
}

static void choose_by_index(struct link *link, struct element *combo, const struct action_request *request)
{
    choose(link, combo, (int64_t)request->number);
}

static void set_combo(struct link *link, struct element *combo, const struct action_request *request)
{
    wchar_t *text = wide_from_text(request->text);
    bool is_list = combo_type(combo) == CBS_DROPDOWNLIST;
    if (is_list || find_combo_row(link, combo, text, -1) >= 0)
        choose_by_name(link, combo, text, !request->in_background && combo_type(combo) != CBS_SIMPLE);
    else
        type_into_combo(link, text);
    free(text);
}

const struct kind kind_combo_box = {.type = CONTROL_COMBO_BOX,
                                    .patterns =
                                        PATTERN_VALUE | PATTERN_EXPAND | PATTERN_SELECTION | PATTERN_ITEM_CONTAINER,
                                    .labelled = true,
                                    .describe = describe_combo,
                                    .read_state = read_combo,
                                    .add_items = add_combo_rows,
                                    .act = {[ACTION_EXPAND] = open_or_close_combo,
                                            [ACTION_COLLAPSE] = open_or_close_combo,
                                            [ACTION_CHOOSE] = choose_by_index,
                                            [ACTION_SET_VALUE] = set_combo},
                                    .item = &combo_row,
                                    .selected = selected_combo_row,
                                    .find = find_combo_row};
