/* Classic menus as elements. An open submenu is a window of its own, and no child of its item. */
#include "tests/platform/uia/core.h"

#include "tests/platform/msaa/menus.h"

/* A request reads a menu once, however many properties it wants. */
static _Thread_local struct {
    HWND window;
    struct menu *menu;
} last_read;

void menu_forget(void)
{
    free(last_read.menu);
    last_read.menu = NULL;
}

static long entry_number(struct node node)
{
    return node.in_popup_menu ? node.part : PART_MENU_BAR - node.part;
}

static struct node with_entry(struct node node, long entry)
{
    node.part = node.in_popup_menu ? entry : PART_MENU_BAR - entry;
    return node;
}

static HRESULT read_menu(struct node node, const struct request *request, const struct menu **menu)
{
    if (!last_read.menu || last_read.window != node.window) {
        struct menu *fresh;
        InterlockedIncrement(&counters->round_trips);
        HRESULT result = menu_read(node.window, NULL, request->deadline, &fresh);
        if (FAILED(result))
            return result;
        menu_forget();
        last_read.window = node.window;
        last_read.menu = fresh;
    }
    *menu = last_read.menu;
    return entry_number(node) <= (*menu)->count ? S_OK : E_GONE;
}

struct node menu_step(struct route *route, struct node node, enum NavigateDirection direction)
{
    const struct menu *menu;
    long entry = entry_number(node), next = 0;
    if (SUCCEEDED(route->result))
        route->result = read_menu(node, route->request, &menu);
    if (FAILED(route->result))
        return (struct node){0};
    if (direction == NavigateDirection_Parent)
        return with_entry(node, 0);
    if (direction == NavigateDirection_NextSibling || direction == NavigateDirection_PreviousSibling)
        next = direction == NavigateDirection_NextSibling ? entry + 1 : entry - 1;
    else if (!entry)
        next = direction == NavigateDirection_FirstChild ? 1 : menu->count;
    return next >= 1 && next <= menu->count ? with_entry(node, next) : (struct node){0};
}

struct node menu_node_at(struct route *route, struct node window)
{
    POINT point = {(LONG)route->request->real[0], (LONG)route->request->real[1]};
    const struct menu *menu;
    if (!menu_may_be_at(window.window, point))
        return (struct node){0};
    route->result = read_menu(with_entry(window, 0), route->request, &menu);
    long entry = SUCCEEDED(route->result) ? menu_entry_at(menu, point) : -1;
    return entry < 0 ? (struct node){0} : with_entry(window, entry);
}

static CONTROLTYPEID type_of(const struct menu_entry *entry)
{
    if (entry->role == ROLE_SYSTEM_MENUBAR)
        return UIA_MenuBarControlTypeId;
    if (entry->role == ROLE_SYSTEM_MENUPOPUP)
        return UIA_MenuControlTypeId;
    return entry->role == ROLE_SYSTEM_SEPARATOR ? UIA_SeparatorControlTypeId : UIA_MenuItemControlTypeId;
}

/* An item does not tell that it can be checked, so it has Toggle only while it is. */
static bool has_pattern(const struct menu_entry *entry, PATTERNID pattern)
{
    if (entry->role != ROLE_SYSTEM_MENUITEM)
        return false;
    if (entry->submenu)
        return pattern == UIA_ExpandCollapsePatternId;
    if (pattern == UIA_TogglePatternId)
        return (entry->state & STATE_SYSTEM_CHECKED) && !entry->is_radio;
    return pattern == UIA_InvokePatternId || (pattern == UIA_SelectionItemPatternId && entry->is_radio);
}

static void put_pattern_property(const struct menu_entry *entry, PROPERTYID id, struct buffer *out)
{
    const struct pattern_facts *facts = pattern_facts(0, id);
    if (facts && has_pattern(entry, facts->pattern))
        value_put_bool(out, true);
    else if (id == UIA_ExpandCollapseExpandCollapseStatePropertyId && entry->submenu)
        value_put_int(out, entry->open_levels ? ExpandCollapseState_Expanded : ExpandCollapseState_Collapsed);
    else if (id == UIA_ToggleToggleStatePropertyId && has_pattern(entry, UIA_TogglePatternId))
        value_put_int(out, ToggleState_On);
    else if (id == UIA_SelectionItemIsSelectedPropertyId && has_pattern(entry, UIA_SelectionItemPatternId))
        value_put_bool(out, entry->state & STATE_SYSTEM_CHECKED);
    else if (id == UIA_LegacyIAccessibleRolePropertyId)
        value_put_int(out, entry->role);
    else if (id == UIA_LegacyIAccessibleStatePropertyId)
        value_put_int(out, entry->state);
    else if (id == UIA_LegacyIAccessibleDefaultActionPropertyId && menu_default_action(entry))
        value_put_text(out, menu_default_action(entry));
}

static void put_automation_id(const struct menu_entry *entry, struct buffer *out)
{
    wchar_t command[16] = L"";
    if (has_pattern(entry, UIA_InvokePatternId))
        _ultow(entry->command, command, 10);
    value_put_text(out, entry->role == ROLE_SYSTEM_MENUBAR ? L"MenuBar" : command);
}

static void put_access_key(struct node node, const struct menu_entry *entry, struct buffer *out)
{
    wchar_t key[8];
    swprintf(key, COUNT_OF(key), L"%ls%lc", node.in_popup_menu ? L"" : L"Alt+", entry->access_key);
    value_put_text(out, key);
}

HRESULT menu_property(struct node node, PROPERTYID id, const struct request *request, struct buffer *out)
{
    const struct menu *menu;
    HRESULT result = read_menu(node, request, &menu);
    if (FAILED(result))
        return result;
    const struct menu_entry *entry = &menu->entries[entry_number(node)];
    const wchar_t *tab = wcschr(entry->name, L'\t');
    bool is_item = entry->role == ROLE_SYSTEM_MENUITEM;
    if (id == UIA_ControlTypePropertyId)
        value_put_int(out, type_of(entry));
    else if (id == UIA_NamePropertyId)
        value_put_text(out, entry->name);
    else if (id == UIA_AutomationIdPropertyId)
        put_automation_id(entry, out);
    else if (id == UIA_AcceleratorKeyPropertyId && tab)
        value_put_text(out, tab + 1);
    else if (id == UIA_AccessKeyPropertyId && is_item && entry->access_key)
        put_access_key(node, entry, out);
    else if (id == UIA_BoundingRectanglePropertyId)
        value_put_rect(out, entry->bounds);
    else if (id == UIA_IsEnabledPropertyId)
        value_put_bool(out, !(entry->state & STATE_SYSTEM_UNAVAILABLE));
    else if (id == UIA_IsOffscreenPropertyId)
        value_put_bool(out, entry->state & STATE_SYSTEM_INVISIBLE);
    else if (id == UIA_HasKeyboardFocusPropertyId)
        value_put_bool(out, entry->state & STATE_SYSTEM_FOCUSED);
    else if (id == UIA_IsKeyboardFocusablePropertyId || id == UIA_IsContentElementPropertyId)
        value_put_bool(out, is_item);
    else
        put_pattern_property(entry, id, out);
    return S_OK;
}

HRESULT menu_call(const struct request *request)
{
    const struct menu *menu;
    HRESULT result = read_menu(request->node, request, &menu);
    if (FAILED(result))
        return result;
    long item = entry_number(request->node);
    const struct menu_entry *entry = &menu->entries[item];
    bool by_default = request->id == UIA_LegacyIAccessiblePatternId &&
                      request->method == METHOD(ILegacyIAccessibleProvider, DoDefaultAction);
    if (by_default ? !menu_default_action(entry) : !has_pattern(entry, request->id))
        return E_UNSUPPORTED;
    if (entry->state & STATE_SYSTEM_UNAVAILABLE)
        return (HRESULT)UIA_E_ELEMENTNOTENABLED;
    if (request->id == UIA_SelectionItemPatternId && request->method != METHOD(ISelectionItemProvider, Select))
        return (HRESULT)UIA_E_INVALIDOPERATION;
    bool to_open = request->method == METHOD(IExpandCollapseProvider, Expand);
    if (request->id == UIA_ExpandCollapsePatternId && to_open == (entry->open_levels > 0))
        return S_OK;
    return menu_press(menu, item) ? S_OK : (HRESULT)UIA_E_INVALIDOPERATION;
}
