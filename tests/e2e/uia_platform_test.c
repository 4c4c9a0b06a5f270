/* The parts of UI Automation that Microsoft's winapp.exe does not use, against the drawn fixture. */
#include "tests/e2e/uia_client.h"
#include "tests/platform/uia/counters.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_cache_holds_only_what_was_asked_for),
        E2E_TEST(large_trees_are_searched_and_endless_ones_fail),
        E2E_TEST(a_classic_window_has_a_frame_and_proxies),
        E2E_TEST(a_blocked_invoke_times_out_and_its_dialog_is_usable),
        E2E_TEST(a_removed_element_raises_an_event_and_is_not_available),
    };
    if (!create_automation())
        return 1;
    return RUN_TESTS(tests, NULL, NULL);
}
