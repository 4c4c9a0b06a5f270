#include "service/elements/win32/win32_bars.h"

#include "common/base/text.h"
#include "service/elements/win32/win32_items.h"

#include <commctrl.h>

static void describe_tab(struct link *link, struct element *tab)
{
    enum {
        TEXT_FIELD = 3
    };
    static const char layout[] = "iiipi"; /* TCITEM */
    WPARAM index = (WPARAM)node_of(tab)->index;
    int64_t fields[] = {TCIF_TEXT, 0, 0, link_text_room(link), LINK_TEXT_LENGTH};
    if (!link_ask(link, TCM_GETITEMW, index, link_put(link, layout, fields)))
        tab->type = 0;
    link_get(link, layout, fields);
    element_set_text(&tab->name, win32_strip_mnemonic(link_get_text(link, fields[TEXT_FIELD])));
    win32_stamp(tab, 0);
    tab->bounds = link_ask_rect(link, TCM_GETITEMRECT, index, "", NULL);
}

static int64_t selected_tab(struct link *link, struct element *element)
{
    (void)element;
    return (int)link_ask(link, TCM_GETCURSEL, 0, 0);
}

static void read_tab(struct link *link, struct element *tab)
{
    tab->selected = selected_tab(link, tab) == node_of(tab)->index;
    tab->focused = tab->selected && win32_focused_window() == link->window;
}

/* TCM_SETCURSEL tells nobody, so the page would stay. Moving the control's own focus selects as an arrow key does. */
static void select_tab(struct link *link, struct element *tab, const struct action_request *request)
{
    link_tell(link, TCM_SETCURFOCUS, (WPARAM)node_of(tab)->index, 0);
    if ((node_of(tab)->style & TCS_BUTTONS) && request->action == ACTION_SELECT)
        link_tell(link, WM_KEYDOWN, VK_SPACE, 0);
}

static void add_tabs(struct link *link, struct brood *brood)
{
    brood_add_range(link, brood, 0, (int)link_ask(link, TCM_GETITEMCOUNT, 0, 0));
}

static const struct kind tab_item = {.type = CONTROL_TAB_ITEM,
                                     .patterns = PATTERN_SELECTION_ITEM,
                                     .describe = describe_tab,
                                     .read_state = read_tab,
                                     .act = {[ACTION_SELECT] = select_tab, [ACTION_FOCUS] = select_tab}};
const struct kind kind_tabs = {.type = CONTROL_TAB,
                               .patterns = PATTERN_SELECTION,
                               .add_items = add_tabs,
                               .item = &tab_item,
                               .selected = selected_tab};

struct tool {
    int command;
    BYTE state, style;
};

static bool read_tool(struct link *link, int64_t index, struct tool *tool)
{
    int64_t fields[3]; /* TBBUTTON: the image, the command, and the state and style in a byte each */
    bool exists = link_ask(link, TB_GETBUTTON, (WPARAM)index, link_put(link, "", NULL));
    link_get(link, "iii", fields);
    *tool = (struct tool){.command = (int)fields[1], .state = LOBYTE(fields[2]), .style = HIBYTE(fields[2])};
    return exists;
}

static void describe_tool(struct link *link, struct element *button)
{
    struct tool tool;
    int64_t index = node_of(button)->index;
    if (!read_tool(link, index, &tool) || (tool.state & TBSTATE_HIDDEN) || (tool.style & BTNS_SEP)) {
        button->type = 0;
        return;
    }
    int length = (int)link_ask(link, TB_GETBUTTONTEXTW, (WPARAM)tool.command, 0);
    bool named = length > 0 && length < LINK_TEXT_LENGTH;
    if (named)
        named = (int)link_ask(link, TB_GETBUTTONTEXTW, (WPARAM)tool.command, link_text_room(link)) > 0;
    element_set_text(&button->name, named ? win32_strip_mnemonic(link_get_text(link, link_text_room(link))) : NULL);
    element_set_text(&button->automation_id, text_format("Item %d", tool.command));
    node_of(button)->stamp = (uint32_t)tool.command;
    button->enabled = tool.state & TBSTATE_ENABLED;
    button->patterns = tool.style & BTNS_CHECK ? PATTERN_TOGGLE : PATTERN_INVOKE;
    button->toggle = tool.state & TBSTATE_CHECKED ? TOGGLE_ON : TOGGLE_OFF;
    button->bounds = link_ask_rect(link, TB_GETITEMRECT, (WPARAM)index, "", NULL);
}

/* Only the toolbar knows whom it notifies, and which buttons form a group, so it is handed a click. */
static void press_tool(struct link *link, struct element *button, const struct action_request *request)
{
    (void)request;
    int64_t edges[4];
    WPARAM index = (WPARAM)node_of(button)->index;
    if (!link_ask(link, TB_GETITEMRECT, index, link_put(link, "", NULL)))
        link_fail_stale(link);
    link_get(link, "iiii", edges);

    /* Left of the middle, clear of a drop-down arrow. */
    LPARAM point = MAKELPARAM(edges[0] + (edges[2] - edges[0]) / 4, (edges[1] + edges[3]) / 2);
    link_tell(link, WM_LBUTTONDOWN, MK_LBUTTON, point);
    link_tell(link, WM_LBUTTONUP, 0, point);
}

static void focus_tool(struct link *link, struct element *button, const struct action_request *request)
{
    (void)request;
    link_tell(link, TB_SETHOTITEM, (WPARAM)node_of(button)->index, 0);
}

static void add_tools(struct link *link, struct brood *brood)
{
    brood_add_range(link, brood, 0, (int)link_ask(link, TB_BUTTONCOUNT, 0, 0));
}

static const struct kind tool_item = {
    .type = CONTROL_BUTTON,
    .describe = describe_tool,
    .act = {[ACTION_INVOKE] = press_tool, [ACTION_TOGGLE] = press_tool, [ACTION_FOCUS] = focus_tool}};
const struct kind kind_toolbar = {.type = CONTROL_TOOL_BAR, .add_items = add_tools, .item = &tool_item};

/* A part keeps its identity as its text changes. */
static void describe_part(struct link *link, struct element *part)
{
    WPARAM index = (WPARAM)node_of(part)->index;
    LRESULT measure = link_ask(link, SB_GETTEXTLENGTHW, index, 0);
    bool named = LOWORD(measure) && !(HIWORD(measure) & SBT_OWNERDRAW);
    if (named)
        link_ask(link, SB_GETTEXTW, index, link_text_room(link));
    element_set_text(&part->name, named ? link_get_text(link, link_text_room(link)) : NULL);
    part->bounds = link_ask_rect(link, SB_GETRECT, index, "", NULL);
}

static void add_parts(struct link *link, struct brood *brood)
{
    brood_add_range(link, brood, 0, (int)link_ask(link, SB_GETPARTS, 0, 0));
}

static const struct kind status_part = {.type = CONTROL_TEXT, .describe = describe_part};
const struct kind kind_status_bar = {
    .type = CONTROL_STATUS_BAR, .unnamed = true, .add_items = add_parts, .item = &status_part};

static void read_trackbar(struct link *link, struct element *trackbar)
{
    trackbar->range = (int)link_ask(link, TBM_GETPOS, 0, 0);
}

static void set_trackbar(struct link *link, struct element *trackbar, const struct action_request *request)
{
    if (request->number < (int)link_ask(link, TBM_GETRANGEMIN, 0, 0) ||
        request->number > (int)link_ask(link, TBM_GETRANGEMAX, 0, 0)) {
        link_refuse(link, "The value is outside the control's range.");
        return;
    }
    int position = (int)request->number;
    UINT message = node_of(trackbar)->style & TBS_VERT ? WM_VSCROLL : WM_HSCROLL;
    static const WORD drag[] = {TB_THUMBTRACK, TB_THUMBPOSITION, TB_ENDTRACK};
    link_tell(link, TBM_SETPOS, TRUE, position);
    for (size_t i = 0; i < ARRAYSIZE(drag); i++)
        link_tell_window(link, GetParent(link->window), message, MAKEWPARAM(drag[i], position), (LPARAM)link->window);
}

static char *read_trackbar_limits(struct link *link)
{
    int least = (int)link_ask(link, TBM_GETRANGEMIN, 0, 0);
    return text_format("%d to %d", least, (int)link_ask(link, TBM_GETRANGEMAX, 0, 0));
}

const struct kind kind_trackbar = {.type = CONTROL_SLIDER,
                                   .patterns = PATTERN_RANGE,
                                   .labelled = true,
                                   .read_state = read_trackbar,
                                   .read_limits = read_trackbar_limits,
                                   .act = {[ACTION_SET_RANGE] = set_trackbar}};

/* UI Automation gives progress as a percentage. */
static void read_progress(struct link *link, struct element *bar)
{
    double low = (int)link_ask(link, PBM_GETRANGE, TRUE, 0), high = (int)link_ask(link, PBM_GETRANGE, FALSE, 0);
    bar->range = high > low ? ((int)link_ask(link, PBM_GETPOS, 0, 0) - low) * 100 / (high - low) : 0;
    bar->read_only = true;
}

const struct kind kind_progress_bar = {
    .type = CONTROL_PROGRESS_BAR, .patterns = PATTERN_RANGE, .labelled = true, .read_state = read_progress};

/* Its number is set through the edit beside it. */
static void read_spinner(struct link *link, struct element *spinner)
{
    spinner->range = (int)link_ask(link, UDM_GETPOS32, 0, 0);
    spinner->read_only = true;
}

const struct kind kind_spinner = {
    .type = CONTROL_SPINNER, .patterns = PATTERN_RANGE, .unnamed = true, .read_state = read_spinner};
