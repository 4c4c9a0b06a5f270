/* The parts of UI Automation that Microsoft's winapp.exe does not use, against the drawn fixture. */
#include "tests/e2e/harness.h"
#include "tests/platform/uia/counters.h"

#include <ole2.h>

#include <initguid.h>

#include "tests/fixtures/drawn/uia_api.h"

#include <oleacc.h>

#define OK(call) assert_int_equal(call, S_OK)
#define RELEASE(object) IUnknown_Release((IUnknown *)(object))

static IUIAutomation2 *automation;

static IUIAutomationElement *root_of(const struct fixture *fixture)
{
    IUIAutomationElement *root;
    OK(IUIAutomation2_ElementFromHandle(automation, fixture->window, &root));
    return root;
}

/* Releases the root. */
static HRESULT find_in(IUIAutomationElement *root, const wchar_t *name, IUIAutomationElement **found)
{
    IUIAutomationCondition *condition;
    VARIANT wanted = {0};
    V_VT(&wanted) = VT_BSTR;
    V_BSTR(&wanted) = SysAllocString(name);
    OK(IUIAutomation2_CreatePropertyCondition(automation, UIA_NamePropertyId, wanted, &condition));
    HRESULT result = IUIAutomationElement_FindFirst(root, TreeScope_Descendants, condition, found);
    VariantClear(&wanted);
    RELEASE(condition);
    RELEASE(root);
    return result;
}

static HRESULT find_under(HWND window, const wchar_t *name, IUIAutomationElement **found)
{
    IUIAutomationElement *root;
    OK(IUIAutomation2_ElementFromHandle(automation, window, &root));
    return find_in(root, name, found);
}

static HRESULT find(const struct fixture *fixture, const wchar_t *name, IUIAutomationElement **found)
{
    return find_under(fixture->window, name, found);
}

TEST(a_cache_holds_only_what_was_asked_for)
{
    IUIAutomationElement *root = root_of(fixture_drawn("--scene", "default")), *cached, *button;
    IUIAutomationCacheRequest *request;
    IUIAutomationElementArray *children;
    BSTR text;
    struct uia_counters *counters = uia_counters_open(GetCurrentProcessId(), FALSE); /* NULL on Windows */
    struct uia_counters before = counters ? *counters : (struct uia_counters){0};
    OK(IUIAutomation2_CreateCacheRequest(automation, &request));
    OK(IUIAutomationCacheRequest_AddProperty(request, UIA_NamePropertyId));
    OK(IUIAutomationCacheRequest_put_TreeScope(request, TreeScope_Children));
    OK(IUIAutomationElement_BuildUpdatedCache(root, request, &cached));
    OK(IUIAutomationElement_GetCachedChildren(cached, &children));
    OK(IUIAutomationElementArray_GetElement(children, 2, &button));
    OK(IUIAutomationElement_get_CachedName(button, &text));
    assert_non_null(text);
    SysFreeString(text);
    assert_int_equal(IUIAutomationElement_get_CachedClassName(button, &text), E_INVALIDARG);
    assert_int_equal(IUIAutomationElement_get_CachedName(cached, &text), E_INVALIDARG);
    RELEASE(button);
    RELEASE(children);
    RELEASE(cached);
    RELEASE(request);
    if (counters) {
        assert_int_equal(counters->round_trips, before.round_trips + 1);
        assert_int_equal(counters->live_references, before.live_references);
    }
    RELEASE(root);
}

TEST(large_trees_are_searched_and_endless_ones_fail)
{
    IUIAutomationElement *found;
    OK(find(fixture_drawn("--scene", "rows", "--count", "10000"), L"Row 10000", &found));
    RELEASE(found);
    OK(find(fixture_drawn("--scene", "deep", "--count", "1000"), L"Bottom", &found));
    RELEASE(found);
    OK(find(fixture_drawn("--scene", "many", "--count", "5000"), L"Submit", &found));
    RELEASE(found);
    OK(find(fixture_drawn("--scene", "virtual"), L"Row 100", &found));
    assert_null(found);
    struct fixture *late = fixture_drawn("--scene", "late");
    WAIT_UNTIL(find(late, L"Submit", &found) == S_OK && found);
    RELEASE(found);
    OK(IUIAutomation2_put_TransactionTimeout(automation, 500));
    for (const char *const *scene = ARGS("cycle", "sibling-cycle", "endless"); *scene; scene++) {
        struct fixture *fixture = fixture_drawn("--scene", *scene);
        assert_true(FAILED(find(fixture, L"Absent", &found)));
        child_kill(fixture->child);
    }
    OK(IUIAutomation2_put_TransactionTimeout(automation, 20000));
}

TEST(a_classic_window_has_a_frame_and_proxies)
{
    struct fixture *fixture = fixture_classic("--scene", "form");
    IUIAutomationElement *root = root_of(fixture), *box, *close;
    IUIAutomationWindowPattern *window;
    IUIAutomationLegacyIAccessiblePattern *legacy;
    BOOL can_minimize = FALSE;
    OK(IUIAutomationElement_GetCurrentPattern(root, UIA_WindowPatternId, (IUnknown **)&window));
    OK(IUIAutomationWindowPattern_get_CurrentCanMinimize(window, &can_minimize));
    assert_true(can_minimize);
    OK(find(fixture, L"Close", &close));
    assert_non_null(close);
    OK(find(fixture, L"Remember", &box));
    OK(IUIAutomationElement_GetCurrentPattern(box, UIA_LegacyIAccessiblePatternId, (IUnknown **)&legacy));
    OK(IUIAutomationLegacyIAccessiblePattern_DoDefaultAction(legacy));
    assert_string_equal(fixture_wait(fixture, "toggled remember", 1), "on");
    void *held[] = {root, box, close, window, legacy};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        RELEASE(held[i]);
}

TEST(a_blocked_invoke_times_out_and_its_dialog_is_usable)
{
    struct fixture *fixture = fixture_drawn("--scene", "form");
    IUIAutomationElement *button;
    IUIAutomationInvokePattern *invoke;
    for (int i = 0; i < 2; i++) {
        OK(find(fixture, i ? L"OK" : L"Open dialog", &button));
        OK(IUIAutomationElement_GetCurrentPattern(button, UIA_InvokePatternId, (IUnknown **)&invoke));
        OK(IUIAutomation2_put_TransactionTimeout(automation, i ? 20000 : 300));
        assert_int_equal(IUIAutomationInvokePattern_Invoke(invoke), i ? S_OK : (HRESULT)UIA_E_TIMEOUT);
        OK(IUIAutomation2_put_TransactionTimeout(automation, 20000));
        fixture_wait(fixture, i ? "dialog-closed ok" : "dialog-opened", 1);
        RELEASE(invoke);
        RELEASE(button);
    }
}

static volatile LONG changes;

static HRESULT WINAPI handler_query(IUIAutomationStructureChangedEventHandler *self, REFIID iid, void **out)
{
    *out =
        IsEqualIID(iid, &IID_IUnknown) || IsEqualIID(iid, &IID_IUIAutomationStructureChangedEventHandler) ? self : NULL;
    return *out ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI handler_count(IUIAutomationStructureChangedEventHandler *self)
{
    (void)self;
    return 1;
}

static HRESULT WINAPI handler_changed(IUIAutomationStructureChangedEventHandler *self, IUIAutomationElement *sender,
                                      enum StructureChangeType change, SAFEARRAY *id)
{
    (void)self, (void)sender, (void)change, (void)id;
    InterlockedIncrement(&changes);
    return S_OK;
}

TEST(a_removed_element_raises_an_event_and_is_not_available)
{
    static IUIAutomationStructureChangedEventHandlerVtbl methods = {handler_query, handler_count, handler_count,
                                                                    handler_changed};
    static IUIAutomationStructureChangedEventHandler handler = {&methods};
    struct fixture *fixture = fixture_drawn("--scene", "form");
    IUIAutomationElement *root = root_of(fixture), *extra;
    BSTR name;
    fixture_command(fixture, "add-control");
    OK(find(fixture, L"Extra", &extra));
    OK(IUIAutomation2_AddStructureChangedEventHandler(automation, root, TreeScope_Subtree, NULL, &handler));
    fixture_command(fixture, "remove-control");
    WAIT_UNTIL(changes > 0);
    assert_int_equal(IUIAutomationElement_get_CurrentName(extra, &name), (HRESULT)UIA_E_ELEMENTNOTAVAILABLE);
    OK(IUIAutomation2_RemoveAllEventHandlers(automation));
    RELEASE(extra);
    RELEASE(root);
}

/* The popup menu that was opened last, or NULL. */
static HWND top_popup(void)
{
    HWND popup = NULL;
    do
        popup = FindWindowExW(NULL, popup, L"#32768", NULL);
    while (popup && !IsWindowVisible(popup));
    return popup;
}

static IUIAutomationElement *wait_for(HWND window, const wchar_t *name)
{
    IUIAutomationElement *found;
    WAIT_UNTIL(find_under(window, name, &found) == S_OK && found);
    return found;
}

/* A column of the list view is called File too. */
static IUIAutomationElement *file_item(HWND window)
{
    IUIAutomationElement *found;
    OK(find_in(wait_for(window, L"Application"), L"File", &found));
    return found;
}

/* A function whose name starts with take releases the element that it is given. */
static const char *take_property(IUIAutomationElement *element, PROPERTYID id)
{
    VARIANT value;
    OK(IUIAutomationElement_GetCurrentPropertyValue(element, id, &value));
    OK(VariantChangeType(&value, &value, VARIANT_ALPHABOOL, VT_BSTR));
    const char *text = harness_keep(wide_to_text(V_BSTR(&value) ? V_BSTR(&value) : L""));
    VariantClear(&value);
    RELEASE(element);
    return text;
}

static void *take_pattern(IUIAutomationElement *element, PATTERNID id)
{
    IUnknown *pattern;
    OK(IUIAutomationElement_GetCurrentPattern(element, id, &pattern));
    assert_non_null(pattern);
    RELEASE(element);
    return pattern;
}

static HRESULT invoke_item(HWND window, const wchar_t *name)
{
    IUIAutomationInvokePattern *pattern = take_pattern(wait_for(window, name), UIA_InvokePatternId);
    HRESULT result = IUIAutomationInvokePattern_Invoke(pattern);
    RELEASE(pattern);
    return result;
}

/* Releases the item, and returns its pattern once it says that the submenu is open. */
static IUIAutomationExpandCollapsePattern *expand_item(IUIAutomationElement *item)
{
    IUIAutomationExpandCollapsePattern *pattern = take_pattern(item, UIA_ExpandCollapsePatternId);
    enum ExpandCollapseState shape;
    OK(IUIAutomationExpandCollapsePattern_Expand(pattern));
    WAIT_UNTIL(IUIAutomationExpandCollapsePattern_get_CurrentExpandCollapseState(pattern, &shape) == S_OK &&
               shape == ExpandCollapseState_Expanded);
    return pattern;
}

static void open_item(IUIAutomationElement *item)
{
    IUIAutomationExpandCollapsePattern *pattern = expand_item(item);
    RELEASE(pattern);
}

static const char *property_of(HWND window, const wchar_t *name, PROPERTYID id)
{
    return take_property(wait_for(window, name), id);
}

static bool lacks(const struct fixture *fixture, const wchar_t *name)
{
    IUIAutomationElement *found;
    HRESULT result = find(fixture, name, &found);
    if (result == S_OK && found)
        RELEASE(found);
    return result == S_OK && !found;
}

static POINT take_middle(IUIAutomationElement *element)
{
    RECT bounds;
    OK(IUIAutomationElement_get_CurrentBoundingRectangle(element, &bounds));
    RELEASE(element);
    return (POINT){(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2};
}

TEST(a_menu_bar_follows_the_title_bar_and_describes_its_items)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    HWND window = fixture->window;
    IUIAutomationElement *bar = wait_for(window, L"Application"), *other;
    IUIAutomationTreeWalker *walker;
    OK(IUIAutomation2_get_RawViewWalker(automation, &walker));
    OK(IUIAutomationTreeWalker_GetPreviousSiblingElement(walker, bar, &other));
    assert_int_equal(atoi(take_property(other, UIA_ControlTypePropertyId)), UIA_TitleBarControlTypeId);
    assert_string_equal(take_property(bar, UIA_AutomationIdPropertyId), "MenuBar");
    assert_string_equal(take_property(file_item(window), UIA_IsInvokePatternAvailablePropertyId), "False");
    assert_true(lacks(fixture, L"Save"));
    OK(IUIAutomation2_ElementFromPoint(automation, take_middle(wait_for(window, L"Help")), &other));
    assert_string_equal(take_property(other, UIA_NamePropertyId), "Help");

    open_item(file_item(window));
    assert_int_equal(atoi(property_of(window, L"File", UIA_ControlTypePropertyId)), UIA_MenuControlTypeId);
    assert_string_equal(property_of(window, L"Print\tCtrl+P", UIA_AutomationIdPropertyId), "409");
    assert_string_equal(property_of(window, L"Revert", UIA_IsEnabledPropertyId), "False");
    IUIAutomationElement *save = wait_for(window, L"Save");
    OK(IUIAutomationTreeWalker_GetNextSiblingElement(walker, save, &other));
    assert_int_equal(atoi(take_property(other, UIA_ControlTypePropertyId)), UIA_SeparatorControlTypeId);
    OK(IUIAutomation2_ElementFromPoint(automation, take_middle(save), &other));
    assert_string_equal(take_property(other, UIA_NamePropertyId), "Save");
    RELEASE(walker);
}

TEST(menu_items_run_through_the_menu_loop)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    HWND window = fixture->window;
    open_item(file_item(window));
    assert_int_equal(invoke_item(window, L"Revert"), (HRESULT)UIA_E_ELEMENTNOTENABLED);
    open_item(wait_for(window, L"Export"));
    open_item(wait_for(window, L"Picture"));
    OK(invoke_item(window, L"JPEG"));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 1), "JPEG");
    open_item(wait_for(window, L"Help"));
    open_item(file_item(window));
    open_item(wait_for(window, L"Recent"));
    OK(invoke_item(window, L"Tuesday"));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 2), "Tuesday");
    OK(invoke_item(window, L"Sync"));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 3), "Sync");
    assert_null(top_popup());
}

TEST(only_a_checked_menu_item_has_toggle)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    HWND window = fixture->window;
    open_item(file_item(window));
    assert_string_equal(property_of(window, L"Word wrap", UIA_IsTogglePatternAvailablePropertyId), "False");
    OK(invoke_item(window, L"Word wrap"));
    assert_string_equal(fixture_wait(fixture, "toggled word-wrap", 1), "on");
    open_item(file_item(window));
    assert_string_equal(property_of(window, L"Word wrap", UIA_IsInvokePatternAvailablePropertyId), "True");
    IUIAutomationTogglePattern *toggle = take_pattern(wait_for(window, L"Word wrap"), UIA_TogglePatternId);
    OK(IUIAutomationTogglePattern_Toggle(toggle));
    assert_string_equal(fixture_wait(fixture, "toggled word-wrap", 2), "off");
    assert_int_equal(IUIAutomationTogglePattern_Toggle(toggle), (HRESULT)UIA_E_ELEMENTNOTAVAILABLE);
    RELEASE(toggle);
}

TEST(collapsing_a_menu_item_closes_all_below_it)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    IUIAutomationExpandCollapsePattern *file = expand_item(file_item(fixture->window));
    IUIAutomationExpandCollapsePattern *formats = expand_item(wait_for(fixture->window, L"Export"));
    open_item(wait_for(fixture->window, L"Picture"));
    OK(IUIAutomationExpandCollapsePattern_Collapse(formats));
    WAIT_UNTIL(lacks(fixture, L"PDF"));
    assert_false(lacks(fixture, L"Save"));
    OK(IUIAutomationExpandCollapsePattern_Collapse(file));
    WAIT_UNTIL(!top_popup());
    assert_events(fixture, "menu-picked", 0);
    RELEASE(formats);
    RELEASE(file);
}

static HWND open_context_menu(const struct fixture *fixture)
{
    PostMessageW(fixture->window, WM_CONTEXTMENU, (WPARAM)fixture->window, -1);
    WAIT_UNTIL(top_popup());
    return top_popup();
}

TEST(a_context_menu_lies_under_the_desktop_and_returns_its_command)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    HWND popup = open_context_menu(fixture);
    assert_int_equal(atoi(property_of(GetDesktopWindow(), L"Context", UIA_ControlTypePropertyId)),
                     UIA_MenuControlTypeId);
    assert_true(lacks(fixture, L"Paste"));
    open_item(wait_for(popup, L"Recent"));
    OK(invoke_item(fixture->window, L"Monday"));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 1), "Monday");
}

TEST(a_menu_is_found_in_an_application_that_has_providers)
{
    struct fixture *fixture = fixture_drawn("--scene", "default");
    PostMessageW(fixture->window, WM_SYSCOMMAND, SC_KEYMENU, ' ');
    OK(invoke_item(fixture->window, L"Close\tAlt+F4"));
    fixture_wait(fixture, "close", 1);
}

TEST(the_menu_of_a_frozen_application_times_out)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    IUIAutomationInvokePattern *invoke = take_pattern(wait_for(fixture->window, L"Sync"), UIA_InvokePatternId);
    fixture_command(fixture, "freeze");
    OK(IUIAutomation2_put_TransactionTimeout(automation, 300));
    HRESULT result = IUIAutomationInvokePattern_Invoke(invoke);
    OK(IUIAutomation2_put_TransactionTimeout(automation, 20000));
    assert_int_equal(result, (HRESULT)UIA_E_TIMEOUT);
    fixture_command(fixture, "unfreeze");
    assert_events(fixture, "menu-picked", 0);
    OK(IUIAutomationInvokePattern_Invoke(invoke));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 1), "Sync");
    RELEASE(invoke);
}

static VARIANT child_id(long id)
{
    VARIANT child = {0};
    V_VT(&child) = VT_I4;
    V_I4(&child) = id;
    return child;
}

static IAccessible *child_of(IAccessible *parent, long id)
{
    IDispatch *child;
    IAccessible *object;
    OK(IAccessible_get_accChild(parent, child_id(id), &child));
    OK(IDispatch_QueryInterface(child, &IID_IAccessible, (void **)&object));
    RELEASE(child);
    return object;
}

static const char *accessible_name(IAccessible *object, long id)
{
    BSTR name;
    OK(IAccessible_get_accName(object, child_id(id), &name));
    const char *text = harness_keep(wide_to_text(name));
    SysFreeString(name);
    return text;
}

static long accessible_state(IAccessible *object, long id)
{
    VARIANT flags;
    OK(IAccessible_get_accState(object, child_id(id), &flags));
    return V_I4(&flags);
}

enum {
    PLACE_OF_COPY = 2,
    PLACE_OF_PRINT = 5,
    PLACE_OF_REVERT,
    PLACE_OF_WORD_WRAP
};

TEST(active_accessibility_works_a_menu_bar)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    IAccessible *bar;
    OK(AccessibleObjectFromWindow(fixture->window, (DWORD)OBJID_MENU, &IID_IAccessible, (void **)&bar));
    IAccessible *file = child_of(bar, 1), *popup = child_of(file, 1);
    assert_string_equal(accessible_name(bar, CHILDID_SELF), "Application");
    assert_string_equal(accessible_name(popup, CHILDID_SELF), "File");
    assert_string_equal(accessible_name(popup, PLACE_OF_PRINT), "Print\tCtrl+P");
    assert_true(accessible_state(file, CHILDID_SELF) & STATE_SYSTEM_HASPOPUP);
    assert_true(accessible_state(popup, PLACE_OF_PRINT) & STATE_SYSTEM_INVISIBLE);
    for (int round = 1; round <= 2; round++) {
        OK(IAccessible_accDoDefaultAction(file, child_id(CHILDID_SELF)));
        WAIT_UNTIL(!(accessible_state(popup, CHILDID_SELF) & STATE_SYSTEM_INVISIBLE));
        assert_int_equal((accessible_state(popup, PLACE_OF_WORD_WRAP) & STATE_SYSTEM_CHECKED) != 0, round == 2);
        assert_true(FAILED(IAccessible_accDoDefaultAction(popup, child_id(PLACE_OF_REVERT))));
        OK(IAccessible_accDoDefaultAction(popup, child_id(PLACE_OF_WORD_WRAP)));
        assert_string_equal(fixture_wait(fixture, "menu-picked", round), "Word wrap");
    }
    RELEASE(popup);
    RELEASE(file);
    RELEASE(bar);
}

TEST(active_accessibility_finds_a_context_menu_item_by_its_point)
{
    struct fixture *fixture = fixture_classic("--scene", "common");
    IAccessible *menu, *item;
    VARIANT child;
    LONG x, y, width, height;
    OK(CreateStdAccessibleObject(open_context_menu(fixture), OBJID_CLIENT, &IID_IAccessible, (void **)&menu));
    assert_string_equal(accessible_name(menu, CHILDID_SELF), "Context");
    OK(IAccessible_accLocation(menu, &x, &y, &width, &height, child_id(PLACE_OF_COPY)));
    OK(AccessibleObjectFromPoint((POINT){x + width / 2, y + height / 2}, &item, &child));
    OK(IAccessible_accDoDefaultAction(item, child));
    assert_string_equal(fixture_wait(fixture, "menu-picked", 1), "Copy");
    RELEASE(item);
    RELEASE(menu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_cache_holds_only_what_was_asked_for),
        E2E_TEST(large_trees_are_searched_and_endless_ones_fail),
        E2E_TEST(a_classic_window_has_a_frame_and_proxies),
        E2E_TEST(a_blocked_invoke_times_out_and_its_dialog_is_usable),
        E2E_TEST(a_removed_element_raises_an_event_and_is_not_available),
        E2E_TEST(a_menu_bar_follows_the_title_bar_and_describes_its_items),
        E2E_TEST(menu_items_run_through_the_menu_loop),
        E2E_TEST(only_a_checked_menu_item_has_toggle),
        E2E_TEST(collapsing_a_menu_item_closes_all_below_it),
        E2E_TEST(a_context_menu_lies_under_the_desktop_and_returns_its_command),
        E2E_TEST(a_menu_is_found_in_an_application_that_has_providers),
        E2E_TEST(the_menu_of_a_frozen_application_times_out),
        E2E_TEST(active_accessibility_works_a_menu_bar),
        E2E_TEST(active_accessibility_finds_a_context_menu_item_by_its_point),
    };
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    if (FAILED(CoCreateInstance(&CLSID_CUIAutomation8, NULL, CLSCTX_INPROC_SERVER, &IID_IUIAutomation2,
                                (void **)&automation)))
        return 1;
    return RUN_TESTS(tests, NULL, NULL);
}
