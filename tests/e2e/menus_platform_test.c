/* Classic menus, as UI Automation and Active Accessibility show them. */
#include "tests/e2e/uia_client.h"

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
    if (!create_automation())
        return 1;
    return RUN_TESTS(tests, NULL, NULL);
}
