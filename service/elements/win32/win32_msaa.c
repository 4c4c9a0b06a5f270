/* Menus, and whatever a window of an unknown class tells Microsoft Active Accessibility. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/elements/describe.h"
#include "service/elements/win32/win32_kinds.h"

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
    {ROLE_SYSTEM_PUSHBUTTON, CONTROL_BUTTON, PATTERN_INVOKE},
    {ROLE_SYSTEM_BUTTONMENU, CONTROL_BUTTON, PATTERN_INVOKE},
    {ROLE_SYSTEM_BUTTONDROPDOWN, CONTROL_SPLIT_BUTTON, PATTERN_INVOKE},
    {ROLE_SYSTEM_SPLITBUTTON, CONTROL_SPLIT_BUTTON, PATTERN_INVOKE},
    {ROLE_SYSTEM_CHECKBUTTON, CONTROL_CHECK_BOX, PATTERN_TOGGLE},
    {ROLE_SYSTEM_RADIOBUTTON, CONTROL_RADIO_BUTTON, PATTERN_SELECTION_ITEM},
    {ROLE_SYSTEM_LINK, CONTROL_HYPERLINK, PATTERN_INVOKE},
    {ROLE_SYSTEM_MENUBAR, CONTROL_MENU_BAR},
    {ROLE_SYSTEM_MENUPOPUP, CONTROL_MENU},
    {ROLE_SYSTEM_MENUITEM, CONTROL_MENU_ITEM, PATTERN_INVOKE},
    {ROLE_SYSTEM_TEXT, CONTROL_EDIT, PATTERN_VALUE},
    {ROLE_SYSTEM_COMBOBOX, CONTROL_COMBO_BOX, PATTERN_VALUE},
    {ROLE_SYSTEM_SLIDER, CONTROL_SLIDER, PATTERN_VALUE},
    {ROLE_SYSTEM_SPINBUTTON, CONTROL_SPINNER, PATTERN_VALUE},
    {ROLE_SYSTEM_PROGRESSBAR, CONTROL_PROGRESS_BAR, PATTERN_VALUE},
    {ROLE_SYSTEM_CELL, CONTROL_DATA_ITEM, PATTERN_VALUE},
    {ROLE_SYSTEM_STATICTEXT, CONTROL_TEXT},
    {ROLE_SYSTEM_GRAPHIC, CONTROL_IMAGE},
    {ROLE_SYSTEM_LIST, CONTROL_LIST},
    {ROLE_SYSTEM_LISTITEM, CONTROL_LIST_ITEM, PATTERN_SELECTION_ITEM},
    {ROLE_SYSTEM_OUTLINE, CONTROL_TREE},
    {ROLE_SYSTEM_OUTLINEITEM, CONTROL_TREE_ITEM, PATTERN_SELECTION_ITEM},
    {ROLE_SYSTEM_PAGETABLIST, CONTROL_TAB},
    {ROLE_SYSTEM_PAGETAB, CONTROL_TAB_ITEM, PATTERN_SELECTION_ITEM},
    {ROLE_SYSTEM_TABLE, CONTROL_TABLE},
    {ROLE_SYSTEM_COLUMNHEADER, CONTROL_HEADER_ITEM},
    {ROLE_SYSTEM_DOCUMENT, CONTROL_DOCUMENT},
    {ROLE_SYSTEM_GROUPING, CONTROL_GROUP},
    {ROLE_SYSTEM_TOOLBAR, CONTROL_TOOL_BAR},
    {ROLE_SYSTEM_STATUSBAR, CONTROL_STATUS_BAR},
    {ROLE_SYSTEM_SEPARATOR, CONTROL_SEPARATOR},
    {ROLE_SYSTEM_WINDOW, 0}, /* the walk over windows has it already */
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
    if (link->failed || (answer <= 0 && !or_standard) || !InitOnceExecuteOnce(&once, start_com, NULL, NULL))
        return NULL;
    HRESULT result = answer > 0 ? ObjectFromLresult(answer, &IID_IAccessible, 0, (void **)&object)
                                : CreateStdAccessibleObject(link->window, id, &IID_IAccessible, (void **)&object);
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
    if (FAILED(IAccessible_get_accRole(object, child_id(id), &value)))
        return false;
    *role = take_number(&value);
    *state = SUCCEEDED(IAccessible_get_accState(object, child_id(id), &value)) ? take_number(&value) : 0;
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
    IAccessible_get_accName(node->accessible, child_id(node->index), &name);
    element_set_text(&element->name, take_text(name));
    win32_stamp(element, role);
    if (IAccessible_accLocation(node->accessible, &x, &y, &width, &height, child_id(node->index)) == S_OK)
        SetRect(&element->bounds, x, y, x + width, y + height);
    element->enabled = !(state & STATE_SYSTEM_UNAVAILABLE);
    element->focused = state & STATE_SYSTEM_FOCUSED;
    element->password = state & STATE_SYSTEM_PROTECTED;
    element->read_only = state & STATE_SYSTEM_READONLY;
    take_checked(element, role, state);
    if (node->index != CHILDID_SELF)
        element->kinship = CHILDREN_NONE;
}

static void read_object(struct link *link, struct element *element)
{
    (void)link;
    const struct node *node = node_of(element);
    BSTR value = NULL;
    if ((element->patterns & PATTERN_VALUE) && !element->password)
        IAccessible_get_accValue(node->accessible, child_id(node->index), &value);
    element_set_text(&element->value, take_text(value));
}

static void act_on_object(struct link *link, struct element *element, const struct action_request *request)
{
    const struct node *node = node_of(element);
    VARIANT child = child_id(node->index);
    HRESULT result;
    bool selects =
        request->action == ACTION_SELECT && (element->type == CONTROL_LIST_ITEM || element->type == CONTROL_TREE_ITEM);
    if (request->action == ACTION_SET_VALUE) {
        wchar_t *wide = wide_from_text(request->text);
        BSTR value = SysAllocString(wide);
        result = IAccessible_put_accValue(node->accessible, child, value);
        SysFreeString(value);
        free(wide);
    } else if (selects || request->action == ACTION_FOCUS) {
        result = IAccessible_accSelect(node->accessible, selects ? SELFLAG_TAKESELECTION : SELFLAG_TAKEFOCUS, child);
    } else {
        result = IAccessible_accDoDefaultAction(node->accessible, child);
    }
    link->failed = result != S_OK;
    link->changed =
        result != S_FALSE && result != E_NOTIMPL && result != DISP_E_MEMBERNOTFOUND && result != E_INVALIDARG;
    if (link->failed)
        wide_fail(link->error, ERR_ACTION_REFUSED, (DWORD)result, "The control did not carry out the action");
}

static void add_inner_objects(struct link *link, struct brood *brood);

static const struct kind accessible_object = {CONTROL_PANE, .describe = describe_object, .read_state = read_object,
                                              .add_items = add_inner_objects, .act = act_on_object};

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
    IAccessible_get_accChildCount(object, &count);
    for (LONG first = 0; first < count && brood_has_room(link, brood); first += got) {
        VARIANT batch[CHILDREN_AT_ONCE];
        if (FAILED(AccessibleChildren(object, first, min(count - first, CHILDREN_AT_ONCE), batch, &got)) || !got)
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
    IAccessible *object = GetWindow(link->window, GW_CHILD) ? open_object(link, OBJID_CLIENT, false) : NULL;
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
    IAccessible *bar = has_bar ? open_object(link, OBJID_MENU, true) : NULL;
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

const struct kind kind_menu = {CONTROL_MENU, .add_items = add_window_objects};
const struct kind kind_other = {CONTROL_PANE, .add_items = add_window_objects};
