#include "service/elements/win32/win32_msaa.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/desktop/presence.h"
#include "service/elements/com_trace.h"
#include "service/elements/describe.h"
#include "service/elements/win32/win32_items.h"

#include <ole2.h>

/* mingw-w64's import library would give the address of a jump in place of IID_IAccessible. */
#include <initguid.h>

#include <oleacc.h>
#include <stdlib.h>

enum {
    CHILDREN_AT_ONCE = 64
};

static const struct {
    long role;
    int type;
    unsigned patterns;
} roles[] = {
    {.role = ROLE_SYSTEM_PUSHBUTTON, .type = CONTROL_BUTTON, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_BUTTONMENU, .type = CONTROL_BUTTON, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_BUTTONDROPDOWN, .type = CONTROL_SPLIT_BUTTON, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_SPLITBUTTON, .type = CONTROL_SPLIT_BUTTON, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_CHECKBUTTON, .type = CONTROL_CHECK_BOX, .patterns = PATTERN_TOGGLE},
    {.role = ROLE_SYSTEM_RADIOBUTTON, .type = CONTROL_RADIO_BUTTON, .patterns = PATTERN_SELECTION_ITEM},
    {.role = ROLE_SYSTEM_LINK, .type = CONTROL_HYPERLINK, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_MENUBAR, .type = CONTROL_MENU_BAR},
    {.role = ROLE_SYSTEM_MENUPOPUP, .type = CONTROL_MENU},
    {.role = ROLE_SYSTEM_MENUITEM, .type = CONTROL_MENU_ITEM, .patterns = PATTERN_INVOKE},
    {.role = ROLE_SYSTEM_TEXT, .type = CONTROL_EDIT, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_COMBOBOX, .type = CONTROL_COMBO_BOX, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_SLIDER, .type = CONTROL_SLIDER, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_SPINBUTTON, .type = CONTROL_SPINNER, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_PROGRESSBAR, .type = CONTROL_PROGRESS_BAR, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_CELL, .type = CONTROL_DATA_ITEM, .patterns = PATTERN_VALUE},
    {.role = ROLE_SYSTEM_STATICTEXT, .type = CONTROL_TEXT},
    {.role = ROLE_SYSTEM_GRAPHIC, .type = CONTROL_IMAGE},
    {.role = ROLE_SYSTEM_LIST, .type = CONTROL_LIST},
    {.role = ROLE_SYSTEM_LISTITEM, .type = CONTROL_LIST_ITEM, .patterns = PATTERN_SELECTION_ITEM},
    {.role = ROLE_SYSTEM_OUTLINE, .type = CONTROL_TREE},
    {.role = ROLE_SYSTEM_OUTLINEITEM, .type = CONTROL_TREE_ITEM, .patterns = PATTERN_SELECTION_ITEM},
    {.role = ROLE_SYSTEM_PAGETABLIST, .type = CONTROL_TAB},
    {.role = ROLE_SYSTEM_PAGETAB, .type = CONTROL_TAB_ITEM, .patterns = PATTERN_SELECTION_ITEM},
    {.role = ROLE_SYSTEM_TABLE, .type = CONTROL_TABLE},
    {.role = ROLE_SYSTEM_COLUMNHEADER, .type = CONTROL_HEADER_ITEM},
    {.role = ROLE_SYSTEM_DOCUMENT, .type = CONTROL_DOCUMENT},
    {.role = ROLE_SYSTEM_GROUPING, .type = CONTROL_GROUP},
    {.role = ROLE_SYSTEM_TOOLBAR, .type = CONTROL_TOOL_BAR},
    {.role = ROLE_SYSTEM_STATUSBAR, .type = CONTROL_STATUS_BAR},
    {.role = ROLE_SYSTEM_SEPARATOR, .type = CONTROL_SEPARATOR},
    {.role = ROLE_SYSTEM_WINDOW, .type = 0}, /* the walk over windows has it already */
};

static BOOL CALLBACK start_com(INIT_ONCE *once, void *parameter, void **context)
{
    (void)once, (void)parameter, (void)context;
    CO_MTA_USAGE_COOKIE for_good;
    return SUCCEEDED(CoIncrementMTAUsage(&for_good));
}

/* AccessibleObjectFromWindow() in its two steps, since it would wait for the application without a limit. */
static IAccessible *open_object(struct link *link, LONG id, bool or_standard)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    IAccessible *object = NULL;
    LRESULT answer = link_ask(link, WM_GETOBJECT, 0, id);
    if (link->failed || (answer <= 0 && !or_standard))
        return NULL;
    if (!InitOnceExecuteOnce(&once, start_com, NULL, NULL))
        return NULL;
    HRESULT result;
    if (answer > 0)
        result = TRACED(ObjectFromLresult(answer, &IID_IAccessible, 0, (void **)&object));
    else
        result = TRACED(CreateStdAccessibleObject(link->window, id, &IID_IAccessible, (void **)&object));
    return SUCCEEDED(result) ? object : NULL;
}

static VARIANT child_id(int64_t id)
{
    VARIANT child;
    V_VT(&child) = VT_I4;
    V_I4(&child) = (LONG)id;
    return child;
}

/* A role may also be a text, and then there is no number for it. */
static long take_number(VARIANT *value)
{
    long number = V_VT(value) == VT_I4 ? V_I4(value) : 0;
    VariantClear(value);
    return number;
}

static char *take_text(BSTR text)
{
    char *taken = text ? wide_to_text_counted(text, min(SysStringLen(text), VALUE_MAX_CHARACTERS)) : NULL;
    SysFreeString(text);
    return taken;
}

static bool read_role_and_state(IAccessible *object, int64_t id, long *role, long *state)
{
    VARIANT value;
    VariantInit(&value);
    if (FAILED(TRACED(IAccessible_get_accRole(object, child_id(id), &value))))
        return false;
    *role = take_number(&value);
    *state = 0;
    if (SUCCEEDED(TRACED(IAccessible_get_accState(object, child_id(id), &value))))
        *state = take_number(&value);
    return true;
}

static void take_checked(struct element *element, long role, long state)
{
    element->toggle = state & STATE_SYSTEM_CHECKED ? TOGGLE_ON : TOGGLE_OFF;
    if (state & STATE_SYSTEM_MIXED)
        element->toggle = TOGGLE_INDETERMINATE;
    element->selected = state & (role == ROLE_SYSTEM_RADIOBUTTON ? STATE_SYSTEM_CHECKED : STATE_SYSTEM_SELECTED);
}

void win32_describe_drawn_button(struct link *link, struct element *element)
{
    long role, state;
    IAccessible *object = open_object(link, OBJID_CLIENT, false);
    if (!object)
        return;
    if (read_role_and_state(object, CHILDID_SELF, &role, &state) &&
        (role == ROLE_SYSTEM_CHECKBUTTON || role == ROLE_SYSTEM_RADIOBUTTON)) {
        element->type = role == ROLE_SYSTEM_CHECKBUTTON ? CONTROL_CHECK_BOX : CONTROL_RADIO_BUTTON;
        take_checked(element, role, state);
    }
    IAccessible_Release(object);
}

static void describe_menu_item(struct element *item, long state)
{
    item->expand = state & STATE_SYSTEM_EXPANDED ? EXPAND_EXPANDED : EXPAND_COLLAPSED;
    if (state & STATE_SYSTEM_HASPOPUP)
        item->patterns |= PATTERN_EXPAND;
    if (state & STATE_SYSTEM_CHECKED)
        item->patterns |= PATTERN_TOGGLE;
}

/* An object has no lasting id, so it is known by its name and by the places, kept in `column`, that lead to it. */
static void describe_object(struct link *link, struct element *element)
{
    (void)link;
    const struct node *node = node_of(element);
    long role, state, x, y, width, height;
    BSTR name = NULL;
    if (!read_role_and_state(node->accessible, node->index, &role, &state) ||
        (state & (STATE_SYSTEM_INVISIBLE | STATE_SYSTEM_OFFSCREEN)) == STATE_SYSTEM_INVISIBLE) {
        element->type = 0;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (roles[i].role == role) {
            element->type = roles[i].type;
            element->patterns = roles[i].patterns;
        }
    }
    TRACED(IAccessible_get_accName(node->accessible, child_id(node->index), &name));
    element_set_text(&element->name, take_text(name));
    win32_stamp(element, role);
    if (TRACED(IAccessible_accLocation(node->accessible, &x, &y, &width, &height, child_id(node->index))) == S_OK)
        SetRect(&element->bounds, x, y, x + width, y + height);
    element->enabled = !(state & STATE_SYSTEM_UNAVAILABLE);
    element->focused = state & STATE_SYSTEM_FOCUSED;
    element->password = state & STATE_SYSTEM_PROTECTED;
    element->read_only = state & STATE_SYSTEM_READONLY;
    take_checked(element, role, state);
    if (role == ROLE_SYSTEM_MENUITEM)
        describe_menu_item(element, state);
    if (node->index != CHILDID_SELF)
        element->kinship = CHILDREN_NONE;
}

static void read_object(struct link *link, struct element *element)
{
    (void)link;
    const struct node *node = node_of(element);
    BSTR value = NULL;
    if ((element->patterns & PATTERN_VALUE) && !element->password)
        TRACED(IAccessible_get_accValue(node->accessible, child_id(node->index), &value));
    element_set_text(&element->value, take_text(value));
}

static void note_outcome(struct link *link, HRESULT result)
{
    link->failed = result != S_OK;
    link->changed =
        result != S_FALSE && result != E_NOTIMPL && result != DISP_E_MEMBERNOTFOUND && result != E_INVALIDARG;
    if (link->failed)
        wide_fail(link->error, ERR_ACTION_REFUSED, (DWORD)result, "The control did not carry out the action");
}

static void press_object(struct link *link, struct element *element, const struct action_request *request)
{
    (void)request;
    const struct node *node = node_of(element);
    presence_begin_own_input(OWN_INPUT_OF_PROVIDER);
    note_outcome(link, TRACED(IAccessible_accDoDefaultAction(node->accessible, child_id(node->index))));
    presence_end_own_input(OWN_INPUT_OF_PROVIDER);
}

static void select_object(struct link *link, struct element *element, const struct action_request *request)
{
    const struct node *node = node_of(element);
    if (element->type == CONTROL_LIST_ITEM || element->type == CONTROL_TREE_ITEM)
        note_outcome(link,
                     TRACED(IAccessible_accSelect(node->accessible, SELFLAG_TAKESELECTION, child_id(node->index))));
    else
        press_object(link, element, request);
}

static void focus_object(struct link *link, struct element *element, const struct action_request *request)
{
    (void)request;
    const struct node *node = node_of(element);
    note_outcome(link, TRACED(IAccessible_accSelect(node->accessible, SELFLAG_TAKEFOCUS, child_id(node->index))));
}

static void set_object(struct link *link, struct element *element, const struct action_request *request)
{
    const struct node *node = node_of(element);
    wchar_t *wide = wide_from_text(request->text);
    BSTR value = SysAllocString(wide);
    note_outcome(link, TRACED(IAccessible_put_accValue(node->accessible, child_id(node->index), value)));
    SysFreeString(value);
    free(wide);
}

static void add_inner_objects(struct link *link, struct brood *brood);

static const struct kind accessible_object = {.type = CONTROL_PANE,
                                              .describe = describe_object,
                                              .read_state = read_object,
                                              .add_items = add_inner_objects,
                                              .act = {[ACTION_INVOKE] = press_object,
                                                      [ACTION_TOGGLE] = press_object,
                                                      [ACTION_EXPAND] = press_object,
                                                      [ACTION_SELECT] = select_object,
                                                      [ACTION_FOCUS] = focus_object,
                                                      [ACTION_SET_VALUE] = set_object}};

static void add_object(struct link *link, struct brood *brood, IAccessible *object, int64_t id, long place)
{
    int64_t trail = (int32_t)((uint32_t)node_of(brood->parent)->column * 8191u + (uint32_t)place);
    if (brood_has_room(link, brood))
        brood_add(link, brood,
                  &(struct node){.kind = &accessible_object, .index = id, .column = trail, .accessible = object});
}

static void add_children_of(struct link *link, struct brood *brood, IAccessible *object)
{
    LONG count = 0, got = 0;
    TRACED(IAccessible_get_accChildCount(object, &count));
    for (LONG first = 0; first < count && brood_has_room(link, brood); first += got) {
        VARIANT batch[CHILDREN_AT_ONCE];
        if (FAILED(TRACED(AccessibleChildren(object, first, min(count - first, CHILDREN_AT_ONCE), batch, &got))) ||
            !got)
            return;
        for (LONG i = 0; i < got; i++) {
            IAccessible *child;
            if (V_VT(&batch[i]) == VT_I4) {
                add_object(link, brood, object, V_I4(&batch[i]), first + i + 1);
            } else if (V_VT(&batch[i]) == VT_DISPATCH && V_DISPATCH(&batch[i]) &&
                       SUCCEEDED(IDispatch_QueryInterface(V_DISPATCH(&batch[i]), &IID_IAccessible, (void **)&child))) {
                add_object(link, brood, child, CHILDID_SELF, first + i + 1);
                IAccessible_Release(child);
            }
            VariantClear(&batch[i]);
        }
    }
}

static void add_inner_objects(struct link *link, struct brood *brood)
{
    const struct node *node = node_of(brood->parent);
    if (node->index == CHILDID_SELF)
        add_children_of(link, brood, node->accessible);
}

/* A grid or a tool strip has child windows too, but also parts that it draws itself. */
static bool has_only_controls(struct link *link)
{
    long role = 0, state;
    if (!GetWindow(link->window, GW_CHILD))
        return false;
    IAccessible *object = open_object(link, OBJID_CLIENT, false);
    if (!object)
        return false;
    read_role_and_state(object, CHILDID_SELF, &role, &state);
    IAccessible_Release(object);
    return role != ROLE_SYSTEM_TABLE && role != ROLE_SYSTEM_TOOLBAR && role != ROLE_SYSTEM_MENUBAR &&
           role != ROLE_SYSTEM_MENUPOPUP && role != ROLE_SYSTEM_STATUSBAR;
}

static void add_window_objects(struct link *link, struct brood *brood)
{
    const struct element *window = brood->parent;
    bool has_bar = window->handle == window->window && GetMenu(link->window);
    IAccessible *bar = NULL;
    if (has_bar)
        bar = open_object(link, OBJID_MENU, true);
    if (bar) {
        add_object(link, brood, bar, CHILDID_SELF, 0);
        IAccessible_Release(bar);
    }
    /* A Windows Forms container's accessible children are its controls, which the walk over windows has found. */
    if (window->toolkit == TOOLKIT_FORMS && has_only_controls(link))
        return;
    IAccessible *client = open_object(link, OBJID_CLIENT, node_of(window)->kind == &kind_menu);
    if (client) {
        add_children_of(link, brood, client);
        IAccessible_Release(client);
    }
}

const struct kind kind_menu = {.type = CONTROL_MENU, .add_items = add_window_objects};
const struct kind kind_other = {.type = CONTROL_PANE, .add_items = add_window_objects};
