#include "service/elements/win32/win32_basic.h"

#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/win32/win32_msaa.h"
#include "service/elements/win32/win32_text_selection.h"

#include <stdlib.h>

enum {
    LONGEST_TYPED_TEXT = 256
};

static LONG button_type(LONG style)
{
    return style & BS_TYPEMASK;
}

static void describe_button(struct link *link, struct element *element)
{
    switch (button_type(node_of(element)->style)) {
    case BS_CHECKBOX:
    case BS_AUTOCHECKBOX:
    case BS_3STATE:
    case BS_AUTO3STATE:
        element->type = CONTROL_CHECK_BOX;
        break;
    case BS_RADIOBUTTON:
    case BS_AUTORADIOBUTTON:
        element->type = CONTROL_RADIO_BUTTON;
        break;
    case BS_GROUPBOX:
        element->type = CONTROL_GROUP;
        element->focusable = false;
        return;
    case BS_OWNERDRAW:
        win32_describe_drawn_button(link, element);
        break;
    default:
        break;
    }
    if (element->type == CONTROL_BUTTON)
        element->patterns |= PATTERN_INVOKE;
    else
        element->patterns |= element->type == CONTROL_CHECK_BOX ? PATTERN_TOGGLE : PATTERN_SELECTION_ITEM;
}

static void read_button(struct link *link, struct element *element)
{
    if (!(element->patterns & (PATTERN_TOGGLE | PATTERN_SELECTION_ITEM)) ||
        button_type(node_of(element)->style) == BS_OWNERDRAW)
        return;
    LRESULT check = link_ask(link, BM_GETCHECK, 0, 0);
    element->toggle = check == BST_INDETERMINATE ? TOGGLE_INDETERMINATE : check ? TOGGLE_ON : TOGGLE_OFF;
    element->selected = element->type == CONTROL_RADIO_BUTTON && check == BST_CHECKED;
}

static void clear_radio_group(struct link *link)
{
    HWND first = link->window;
    while (!(GetWindowLongW(first, GWL_STYLE) & WS_GROUP) && GetWindow(first, GW_HWNDPREV))
        first = GetWindow(first, GW_HWNDPREV);
    for (HWND other = first; other; other = GetWindow(other, GW_HWNDNEXT)) {
        LONG style = GetWindowLongW(other, GWL_STYLE);
        if (other != first && (style & WS_GROUP))
            break;
        if (other != link->window && button_type(style) == BS_AUTORADIOBUTTON &&
            (link_ask_window(link, other, WM_GETDLGCODE, 0, 0) & DLGC_RADIOBUTTON))
            link_tell_window(link, other, BM_SETCHECK, BST_UNCHECKED, 0);
    }
}

/* BM_CLICK would take the focus, and may fail in a dialog that is not active. This is what it does besides. */
static void press_button(struct link *link, struct element *element, const struct action_request *request)
{
    (void)request;
    LONG type = button_type(node_of(element)->style);
    if (type == BS_AUTOCHECKBOX || type == BS_AUTO3STATE) {
        LRESULT next = (link_ask(link, BM_GETCHECK, 0, 0) + 1) % (type == BS_AUTO3STATE ? 3 : 2);
        link_tell(link, BM_SETCHECK, (WPARAM)next, 0);
    } else if (type == BS_AUTORADIOBUTTON) {
        link_tell(link, BM_SETCHECK, BST_CHECKED, 0);
        clear_radio_group(link);
    }
    link_notify(link, BN_CLICKED);
}

const struct kind kind_button = {
    .type = CONTROL_BUTTON,
    .describe = describe_button,
    .read_state = read_button,
    .act = {[ACTION_INVOKE] = press_button, [ACTION_TOGGLE] = press_button, [ACTION_SELECT] = press_button}};

static void describe_static(struct link *link, struct element *element)
{
    (void)link;
    LONG type = node_of(element)->style & SS_TYPEMASK;
    if (type == SS_ICON || type == SS_BITMAP || type == SS_ENHMETAFILE) {
        element->type = CONTROL_IMAGE;
        element_set_text(&element->name, NULL); /* the text names a resource */
    }
}

const struct kind kind_static = {.type = CONTROL_TEXT, .describe = describe_static};

static void describe_edit(struct link *link, struct element *element)
{
    const struct node *node = node_of(element);
    element->read_only = node->style & ES_READONLY;
    element->password = node->style & ES_PASSWORD;
    /* A rich edit that is told to mask its text does not change its style. */
    if (node->kind == &kind_rich_edit && link_ask(link, EM_GETPASSWORDCHAR, 0, 0))
        element->password = true;
}

static void read_edit(struct link *link, struct element *element)
{
    element_set_text(&element->value, element->password ? NULL : link_window_text(link));
}

/* A MaskedTextBox cannot be told from a TextBox, and it keeps a text of its own that only typing changes. */
static bool must_be_typed(const struct element *element, const wchar_t *text)
{
    for (const wchar_t *at = text; *at; at++)
        if (*at < L' ' || at - text == LONGEST_TYPED_TEXT)
            return false;
    return element->toolkit == TOOLKIT_FORMS && element->type == CONTROL_EDIT &&
           !(node_of(element)->style & ES_MULTILINE);
}

/* WM_SETTEXT would mark the text unmodified, and then a file dialog or an editor takes no notice of it. */
static void set_edit(struct link *link, struct element *element, const struct action_request *request)
{
    wchar_t *text = wide_from_text(request->text);
    size_t length = wcslen(text), limit = (DWORD)link_ask(link, EM_GETLIMITTEXT, 0, 0);
    if (limit && length > limit)
        link_refuse(link, "The text is longer than the control accepts.");
    link_ask(link, EM_SETSEL, 0, -1);
    if (!must_be_typed(element, text)) {
        link_tell(link, EM_REPLACESEL, TRUE, (LPARAM)text);
    } else if (!length) {
        link_tell(link, WM_CLEAR, 0, 0);
    } else {
        for (size_t i = 0; i < length; i++)
            link_tell(link, WM_CHAR, text[i], 1);
    }
    free(text);
}

const struct kind kind_edit = {.type = CONTROL_EDIT,
                               .patterns = PATTERN_VALUE,
                               .labelled = true,
                               .describe = describe_edit,
                               .read_state = read_edit,
                               .read_selection = win32_read_edit_selection,
                               .act = {[ACTION_SET_VALUE] = set_edit, [ACTION_SELECT_TEXT] = win32_select_edit_text}};
const struct kind kind_rich_edit = {
    .type = CONTROL_DOCUMENT,
    .patterns = PATTERN_VALUE,
    .labelled = true,
    .describe = describe_edit,
    .read_state = read_edit,
    .read_selection = win32_read_rich_selection,
    .act = {[ACTION_SET_VALUE] = set_edit, [ACTION_SELECT_TEXT] = win32_select_rich_text}};
