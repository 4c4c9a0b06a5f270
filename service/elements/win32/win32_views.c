#include "service/elements/win32/win32_views.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/sheet.h"
#include "service/elements/win32/win32_items.h"

#include <commctrl.h>
#include <stdlib.h>
#include <string.h>

/* The leading fields of LVITEM, TVITEM and HDITEM. */
static const char row_layout[] = "iiiiipiip", branch_layout[] = "ipiipiiiip", heading_layout[] = "iippi";
enum {
    ROW_STATE = 3,
    ROW_TEXT = 5,
    ROW_DATA = 8,
    ROW_FIELDS
};
enum {
    BRANCH_STATE = 2,
    BRANCH_TEXT = 4,
    BRANCH_CHILDREN = 8,
    BRANCH_DATA,
    BRANCH_FIELDS
};
enum {
    HEADING_WIDTH = 1,
    HEADING_TEXT = 2,
    HEADING_FIELDS = 5,
    STATE_IMAGE_SHIFT = 12,
    IMAGE_UNCHECKED = 1,
    IMAGE_CHECKED = 2
};

static void take_check_box(struct element *item, int64_t state)
{
    int64_t image = (state & LVIS_STATEIMAGEMASK) >> STATE_IMAGE_SHIFT;
    if (image)
        item->patterns |= PATTERN_TOGGLE;
    item->toggle = image == IMAGE_CHECKED ? TOGGLE_ON : TOGGLE_OFF;
}

static HWND header_of(struct link *link, LONG style)
{
    return (style & LVS_TYPEMASK) == LVS_REPORT ? LongToHandle((LONG)link_ask(link, LVM_GETHEADER, 0, 0)) : NULL;
}

static int count_columns(struct link *link, LONG style)
{
    HWND header = header_of(link, style);
    return header ? (int)link_ask_window(link, header, HDM_GETITEMCOUNT, 0, 0) : 0;
}

/* NULL if there is no such item. The other fields are the row's, for column 0. */
static char *read_item(struct link *link, int64_t row, int64_t column, int64_t fields[ROW_FIELDS])
{
    const int64_t question[ROW_FIELDS] = {LVIF_TEXT | (column ? 0 : LVIF_STATE | LVIF_PARAM),
                                          row,
                                          column,
                                          0,
                                          LVIS_SELECTED | LVIS_FOCUSED | LVIS_STATEIMAGEMASK,
                                          link_text_room(link),
                                          LINK_TEXT_LENGTH};
    if (!link_ask(link, LVM_GETITEMW, 0, link_put(link, row_layout, question)))
        return NULL;
    link_get(link, row_layout, fields);
    char *text = link_get_text(link, fields[ROW_TEXT]);
    return text ? text : text_copy("");
}

/* NULL if there is no such heading. */
static char *read_heading(struct link *link, HWND header, int64_t index, int64_t *width)
{
    int64_t fields[HEADING_FIELDS] = {HDI_TEXT | HDI_WIDTH, 0, link_text_room(link), 0, LINK_TEXT_LENGTH};
    if (!link_ask_window(link, header, HDM_GETITEMW, (WPARAM)index, link_put(link, heading_layout, fields)))
        return NULL;
    link_get(link, heading_layout, fields);
    *width = fields[HEADING_WIDTH];
    char *text = link_get_text(link, fields[HEADING_TEXT]);
    return text ? text : text_copy("");
}

/* Returns the row's state. */
static int64_t name_row_or_cell(struct link *link, struct element *item)
{
    const struct node *node = node_of(item);
    int64_t fields[ROW_FIELDS] = {0};
    char *text = read_item(link, node->index, node->column, fields);
    if (!text)
        item->type = 0;
    element_set_text(&item->name, text);
    win32_stamp(item, fields[ROW_DATA]);
    return fields[ROW_STATE];
}

static void describe_cell(struct link *link, struct element *cell)
{
    const struct node *node = node_of(cell);
    name_row_or_cell(link, cell);
    cell->bounds =
        link_ask_rect(link, LVM_GETSUBITEMRECT, (WPARAM)node->index, "ii", (int64_t[]){LVIR_BOUNDS, node->column});
}

static bool ascend_to_row(struct node *node)
{
    node->kind = kind_list_view.item;
    node->column = 0;
    return true;
}

static const struct kind view_cell = {.type = CONTROL_TEXT, .describe = describe_cell, .ascend = ascend_to_row};

static bool has_check_boxes(struct link *link)
{
    return link_ask(link, LVM_GETEXTENDEDLISTVIEWSTYLE, 0, 0) & LVS_EX_CHECKBOXES;
}

static void describe_row(struct link *link, struct element *row)
{
    int64_t state = name_row_or_cell(link, row);
    row->selected = state & LVIS_SELECTED;
    row->focused = (state & LVIS_FOCUSED) && win32_focused_window() == link->window;
    if ((state & LVIS_STATEIMAGEMASK) && has_check_boxes(link))
        take_check_box(row, state);

    /* The middle of these bounds selects the row, which that of the whole row may not. */
    row->bounds =
        link_ask_rect(link, LVM_GETITEMRECT, (WPARAM)node_of(row)->index, "i", (int64_t[]){LVIR_SELECTBOUNDS});
}

/* The first column is the row's own name. */
static void add_cells(struct link *link, struct brood *brood)
{
    const struct node *row = node_of(brood->parent);
    for (int64_t column = 1; column < row->columns && brood_has_room(link, brood); column++)
        brood_add(link, brood, &(struct node){.kind = &view_cell, .index = row->index, .column = column});
}

static void set_row_state(struct link *link, int64_t index, int64_t state, int64_t mask)
{
    link_tell(link, LVM_SETITEMSTATE, (WPARAM)index, link_put(link, "iiiii", (int64_t[]){0, 0, 0, state, mask}));
}

static void select_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    set_row_state(link, -1, 0, LVIS_SELECTED);
    set_row_state(link, node_of(row)->index, LVIS_SELECTED | LVIS_FOCUSED, LVIS_SELECTED | LVIS_FOCUSED);
}

static void add_or_remove_row(struct link *link, struct element *row, const struct action_request *request)
{
    set_row_state(link, node_of(row)->index, request->action == ACTION_ADD_TO_SELECTION ? LVIS_SELECTED : 0,
                  LVIS_SELECTED);
}

static void toggle_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    int64_t image = row->toggle == TOGGLE_ON ? IMAGE_UNCHECKED : IMAGE_CHECKED;
    set_row_state(link, node_of(row)->index, image << STATE_IMAGE_SHIFT, LVIS_STATEIMAGEMASK);
}

static void focus_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    set_row_state(link, node_of(row)->index, LVIS_FOCUSED, LVIS_FOCUSED);
}

static void reveal_row(struct link *link, struct element *row, const struct action_request *request)
{
    (void)request;
    link_tell(link, LVM_ENSUREVISIBLE, (WPARAM)node_of(row)->index, FALSE);
}

static const struct kind view_row = {.type = CONTROL_LIST_ITEM,
                                     .patterns = PATTERN_SELECTION_ITEM | PATTERN_SCROLL_ITEM,
                                     .describe = describe_row,
                                     .add_items = add_cells,
                                     .act = {[ACTION_SELECT] = select_row,
                                             [ACTION_ADD_TO_SELECTION] = add_or_remove_row,
                                             [ACTION_REMOVE_FROM_SELECTION] = add_or_remove_row,
                                             [ACTION_TOGGLE] = toggle_row,
                                             [ACTION_FOCUS] = focus_row,
                                             [ACTION_SCROLL_INTO_VIEW] = reveal_row}};

static void add_rows(struct link *link, struct brood *brood)
{
    struct node *view = node_of(brood->parent);
    view->columns = count_columns(link, view->style);
    brood_add_rows(link, brood, (int)link_ask(link, LVM_GETITEMCOUNT, 0, 0), (int)link_ask(link, LVM_GETTOPINDEX, 0, 0),
                   (int)link_ask(link, LVM_GETCOUNTPERPAGE, 0, 0) + 1);
}

static int64_t selected_row(struct link *link, struct element *view)
{
    (void)view;
    return (int)link_ask(link, LVM_GETNEXTITEM, (WPARAM)-1, LVNI_SELECTED);
}

static int64_t find_row(struct link *link, struct element *view, const wchar_t *name, int64_t after)
{
    (void)view;
    LPARAM query = link_put(link, "ip", (int64_t[]){LVFI_STRING, link_text_room(link)});
    if (!link_put_text(link, name))
        return -1;
    int index = (int)link_ask(link, LVM_FINDITEMW, (WPARAM)after, query);
    return link->failed || index <= after ? -1 : index;
}

/* An application hides a column by giving it no width. */
static void add_columns(struct link *link, struct node *view, struct sheet *sheet)
{
    HWND header = header_of(link, view->style);
    view->columns = count_columns(link, view->style);
    for (int place = 0; place < view->columns; place++) {
        int64_t width = 0;
        char *name = read_heading(link, header, place, &width);
        if (width > 0)
            sheet_add_column(sheet, name, place);
        else
            free(name);
    }
    if (!has_check_boxes(link))
        return;
    if (!sheet->column_count)
        sheet_add_column(sheet, text_copy("Item"), 0);
    sheet_add_column(sheet, text_copy("Checked"), SHEET_MARK_PLACE);
}

static char *read_cell_text(struct link *link, const struct node *view, int row, int place)
{
    (void)view;
    int64_t fields[ROW_FIELDS];
    if (place != SHEET_MARK_PLACE)
        return read_item(link, row, place, fields);
    LRESULT state = link_ask(link, LVM_GETITEMSTATE, (WPARAM)row, LVIS_STATEIMAGEMASK);
    return text_copy(state >> STATE_IMAGE_SHIFT == IMAGE_CHECKED ? "True" : "False");
}

static void describe_view(struct link *link, struct element *view)
{
    (void)link;
    view->selects_several = !(node_of(view)->style & LVS_SINGLESEL);
}

static const struct kind_table view_table = {.count_message = LVM_GETITEMCOUNT,
                                             .top_message = LVM_GETTOPINDEX,
                                             .cell = &view_cell,
                                             .add_columns = add_columns,
                                             .read_text = read_cell_text};

const struct kind kind_list_view = {.type = CONTROL_LIST,
                                    .patterns = PATTERN_SELECTION | PATTERN_ITEM_CONTAINER,
                                    .labelled = true,
                                    .describe = describe_view,
                                    .add_items = add_rows,
                                    .item = &view_row,
                                    .selected = selected_row,
                                    .find = find_row,
                                    .table = &view_table};

static void describe_heading(struct link *link, struct element *heading)
{
    WPARAM index = (WPARAM)node_of(heading)->index;
    int64_t width;
    char *text = read_heading(link, link->window, (int64_t)index, &width);
    if (!text)
        heading->type = 0;
    element_set_text(&heading->name, text);
    win32_stamp(heading, 0);
    heading->bounds = link_ask_rect(link, HDM_GETITEMRECT, index, "", NULL);
}

static void add_headings(struct link *link, struct brood *brood)
{
    brood_add_range(link, brood, 0, (int)link_ask(link, HDM_GETITEMCOUNT, 0, 0));
}

static const struct kind heading = {.type = CONTROL_HEADER_ITEM, .describe = describe_heading};
const struct kind kind_header = {.type = CONTROL_HEADER, .unnamed = true, .add_items = add_headings, .item = &heading};

/* A tree item's `index` is its handle. */
static int64_t next_branch(struct link *link, WPARAM relation, int64_t from)
{
    return link_ask(link, TVM_GETNEXTITEM, relation, (LPARAM)from);
}

static int64_t first_branch(struct link *link, int64_t parent)
{
    return next_branch(link, parent ? TVGN_CHILD : TVGN_ROOT, parent);
}

/* A handle is a pointer that the control follows unchecked, so one that was kept is first found again. */
static bool branch_exists(struct link *link, const struct node *node)
{
    for (size_t level = 0; level < node->depth; level++) {
        int64_t sibling = first_branch(link, level ? node->path[level - 1] : 0);
        while (sibling && sibling != node->path[level])
            sibling = next_branch(link, TVGN_NEXT, sibling);
        if (!sibling)
            return false;
    }
    return true;
}

static void describe_branch(struct link *link, struct element *branch)
{
    const struct node *node = node_of(branch);
    int64_t fields[BRANCH_FIELDS] = {TVIF_HANDLE | TVIF_TEXT | TVIF_STATE | TVIF_CHILDREN | TVIF_PARAM,
                                     node->index,
                                     0,
                                     TVIS_SELECTED | TVIS_EXPANDED | TVIS_STATEIMAGEMASK,
                                     link_text_room(link),
                                     LINK_TEXT_LENGTH};
    bool was_kept = branch->identity != 0;
    if ((was_kept && !branch_exists(link, node)) ||
        !link_ask(link, TVM_GETITEMW, 0, link_put(link, branch_layout, fields))) {
        branch->type = 0;
        return;
    }
    link_get(link, branch_layout, fields);
    element_set_text(&branch->name, link_get_text(link, fields[BRANCH_TEXT]));
    win32_stamp(branch, 0);
    branch->selected = fields[BRANCH_STATE] & TVIS_SELECTED;
    branch->focused = branch->selected && win32_focused_window() == link->window;
    branch->expand = fields[BRANCH_STATE] & TVIS_EXPANDED ? EXPAND_EXPANDED : EXPAND_COLLAPSED;
    if (!fields[BRANCH_CHILDREN])
        branch->expand = EXPAND_LEAF;
    if (branch->expand != EXPAND_EXPANDED)
        branch->kinship = CHILDREN_NONE;
    if (node->style & TVS_CHECKBOXES)
        take_check_box(branch, fields[BRANCH_STATE]);
    branch->bounds = link_ask_rect(link, TVM_GETITEMRECT, TRUE, "p", &node->index);
}

static void add_branches(struct link *link, struct brood *brood)
{
    const struct node *parent = node_of(brood->parent);
    struct node place = {.kind = kind_tree_view.item, .depth = parent->depth + 1};
    if (parent->is_item && brood->parent->expand != EXPAND_EXPANDED)
        return;
    place.path = memory_new(place.depth, sizeof *place.path);
    if (parent->path)
        memcpy(place.path, parent->path, parent->depth * sizeof *place.path);
    for (place.index = first_branch(link, parent->index); place.index && brood_has_room(link, brood);
         place.index = next_branch(link, TVGN_NEXT, place.index)) {
        place.path[parent->depth] = place.index;
        brood_add(link, brood, &place);
    }
    free(place.path);
}

static bool ascend_branch(struct node *node)
{
    if (node->depth < 2)
        return false;
    node->index = node->path[--node->depth - 1];
    return true;
}

static void select_branch(struct link *link, struct element *branch, const struct action_request *request)
{
    (void)request;
    if (!link_tell(link, TVM_SELECTITEM, TVGN_CARET, (LPARAM)node_of(branch)->index))
        link_refuse(link, "The application did not let the selection change.");
}

static void toggle_branch(struct link *link, struct element *branch, const struct action_request *request)
{
    select_branch(link, branch, request);
    link_tell(link, WM_KEYDOWN, VK_SPACE, 0);
}

/* The application hears of the first expansion only, which is when it fills the branch. */
static void open_or_close_branch(struct link *link, struct element *branch, const struct action_request *request)
{
    WPARAM change = request->action == ACTION_EXPAND ? TVE_EXPAND : TVE_COLLAPSE;
    link_tell(link, TVM_EXPAND, change, (LPARAM)node_of(branch)->index);
}

static void reveal_branch(struct link *link, struct element *branch, const struct action_request *request)
{
    (void)request;
    link_tell(link, TVM_ENSUREVISIBLE, 0, (LPARAM)node_of(branch)->index);
}

static const struct kind tree_branch = {.type = CONTROL_TREE_ITEM,
                                        .patterns = PATTERN_SELECTION_ITEM | PATTERN_EXPAND | PATTERN_SCROLL_ITEM,
                                        .describe = describe_branch,
                                        .add_items = add_branches,
                                        .act = {[ACTION_SELECT] = select_branch,
                                                [ACTION_FOCUS] = select_branch,
                                                [ACTION_TOGGLE] = toggle_branch,
                                                [ACTION_EXPAND] = open_or_close_branch,
                                                [ACTION_COLLAPSE] = open_or_close_branch,
                                                [ACTION_SCROLL_INTO_VIEW] = reveal_branch},
                                        .ascend = ascend_branch};

static int64_t selected_branch(struct link *link, struct element *tree)
{
    (void)tree;
    int64_t handle = next_branch(link, TVGN_CARET, 0);
    return handle ? handle : -1;
}

const struct kind kind_tree_view = {.type = CONTROL_TREE,
                                    .patterns = PATTERN_SELECTION,
                                    .labelled = true,
                                    .add_items = add_branches,
                                    .item = &tree_branch,
                                    .selected = selected_branch};
