/* The functions that an application calls. It is taken to have one UI thread. */
#include "tests/platform/uia/core.h"

HWND server_window;
static const wchar_t root_property[] = L"UiaStandInRoot";

static int64_t root_number(HWND window)
{
    return (INT_PTR)GetPropW(window, root_property);
}

/* Window properties are slow to read, and every step asks. */
static HWND last_window;
static int64_t last_root;

static int64_t root_of(HWND window)
{
    if (window != last_window) {
        last_window = window;
        last_root = root_number(window);
    }
    return last_root;
}

IRawElementProviderSimple *server_provider(struct node node)
{
    return (IRawElementProviderSimple *)objects_find(node.object ? node.object : root_of(node.window));
}

static void release(void *object)
{
    if (object)
        IUnknown_Release((IUnknown *)object);
}

static HWND own_window(IRawElementProviderSimple *provider)
{
    IRawElementProviderSimple *host = NULL;
    VARIANT handle = {0};
    IRawElementProviderSimple_get_HostRawElementProvider(provider, &host);
    if (host)
        IRawElementProviderSimple_GetPropertyValue(host, UIA_NativeWindowHandlePropertyId, &handle);
    release(host);
    return (HWND)(INT_PTR)V_I4(&handle);
}

static HWND window_of_fragment_root(IRawElementProviderSimple *provider)
{
    IRawElementProviderFragment *fragment = NULL;
    IRawElementProviderFragmentRoot *root = NULL;
    IRawElementProviderSimple *simple = NULL;
    IRawElementProviderSimple_QueryInterface(provider, &IID_IRawElementProviderFragment, (void **)&fragment);
    if (fragment)
        IRawElementProviderFragment_get_FragmentRoot(fragment, &root);
    if (root)
        IRawElementProviderFragmentRoot_QueryInterface(root, &IID_IRawElementProviderSimple, (void **)&simple);
    HWND window = simple ? own_window(simple) : NULL;
    release(fragment);
    release(root);
    release(simple);
    return window;
}

static void set_root(HWND window, IUnknown *provider)
{
    last_window = NULL;
    SetPropW(window, root_property, (HANDLE)(INT_PTR)objects_keep(provider));
}

/* A fragment that has a host window is that window's element. */
struct node server_node(void *provider, HWND window)
{
    IRawElementProviderSimple *simple = NULL;
    if (provider)
        IUnknown_QueryInterface((IUnknown *)provider, &IID_IRawElementProviderSimple, (void **)&simple);
    release(provider);
    if (!simple)
        return (struct node){0};
    InterlockedIncrement(&counters->elements);
    struct known_object known = *objects_add((IUnknown *)simple);
    if (!known.window || (known.hosted && !IsWindow(known.window))) {
        HWND own = own_window(simple), found = own ? own : window_of_fragment_root(simple);
        struct known_object *placed = objects_add((IUnknown *)simple);
        placed->window = found ? found : window;
        placed->hosted = own != NULL;
        known = *placed;
    }
    if (known.hosted && !root_of(known.window))
        SendMessageW(known.window, WM_GETOBJECT, 0, UiaRootObjectId);
    if (known.hosted && !root_of(known.window)) {
        set_root(known.window, (IUnknown *)simple);
        SetPropW(known.window, SERVER_PROPERTY, server_window);
    }
    release(simple);
    return (struct node){server_window, known.window, known.hosted ? 0 : known.number};
}

static LRESULT CALLBACK server_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    return message == WM_APP ? transport_serve(wparam, lparam) : DefWindowProcW(window, message, wparam, lparam);
}

LRESULT WINAPI UiaReturnRawElementProvider(HWND window, WPARAM wparam, LPARAM lparam,
                                           IRawElementProviderSimple *provider)
{
    (void)wparam;
    last_window = NULL;
    if (!provider || (LONG)lparam != UiaRootObjectId)
        return 0;
    if (!server_window) {
        RegisterClassW(&(WNDCLASSW){.lpfnWndProc = server_procedure, .lpszClassName = L"UiaStandInServer"});
        server_window = CreateWindowExW(0, L"UiaStandInServer", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    }
    set_root(window, (IUnknown *)provider);
    InterlockedIncrement(&counters->elements);
    return (LRESULT)server_window;
}

HRESULT WINAPI UiaDisconnectProvider(IRawElementProviderSimple *provider)
{
    objects_forget((IUnknown *)provider);
    return S_OK;
}

HRESULT WINAPI UiaGetReservedNotSupportedValue(IUnknown **value)
{
    *value = value_reserved(VALUE_NONE);
    return S_OK;
}

HRESULT WINAPI UiaGetReservedMixedAttributeValue(IUnknown **value)
{
    *value = value_reserved(VALUE_MIXED);
    return S_OK;
}

/* The root of a fragment hears of each handler, and WPF raises no event until it has (IRawElementProviderAdviseEvents).
 */
HRESULT server_advise(const struct request *request, const struct value *properties)
{
    IRawElementProviderSimple *root = server_provider((struct node){.window = request->node.window});
    IRawElementProviderAdviseEvents *advice = NULL;
    VARIANT list = {0};
    if (root)
        IRawElementProviderSimple_QueryInterface(root, &IID_IRawElementProviderAdviseEvents, (void **)&advice);
    if (properties->size)
        value_to_variant(properties, &list);
    if (advice && request->whole[0])
        IRawElementProviderAdviseEvents_AdviseEventAdded(advice, request->id, V_ARRAY(&list));
    else if (advice)
        IRawElementProviderAdviseEvents_AdviseEventRemoved(advice, request->id, V_ARRAY(&list));
    VariantClear(&list);
    release(advice);
    return S_OK;
}

static HWND next_listener(HWND after)
{
    return FindWindowExW(HWND_MESSAGE, after, LISTENER_CLASS, NULL);
}

BOOL WINAPI UiaClientsAreListening(void)
{
    return next_listener(NULL) != NULL;
}

static HRESULT raise_event(IRawElementProviderSimple *provider, EVENTID event, int detail)
{
    HWND listener = next_listener(NULL), window = listener ? window_of_fragment_root(provider) : NULL;
    if (!window)
        return S_OK;
    if (!root_of(window))
        SendMessageW(window, WM_GETOBJECT, 0, UiaRootObjectId);
    IRawElementProviderSimple_AddRef(provider);
    struct node node = server_node(provider, window);
    for (; listener; listener = next_listener(listener)) {
        objects_count_holders(node.object, 1);
        PostMessageW(listener, (UINT)(WM_APP + event - UIA_ToolTipOpenedEventId),
                     (WPARAM)node.server << 32 | (uint32_t)(WPARAM)node.window, node.object << 32 | detail);
    }
    return S_OK;
}

HRESULT WINAPI UiaRaiseAutomationEvent(IRawElementProviderSimple *provider, EVENTID event)
{
    return raise_event(provider, event, 0);
}

HRESULT WINAPI UiaRaiseAutomationPropertyChangedEvent(IRawElementProviderSimple *provider, PROPERTYID property,
                                                      VARIANT before, VARIANT after)
{
    (void)before;
    (void)after;
    return raise_event(provider, UIA_AutomationPropertyChangedEventId, property);
}

HRESULT WINAPI UiaRaiseNotificationEvent(IRawElementProviderSimple *provider, enum NotificationKind kind,
                                         enum NotificationProcessing processing, BSTR text, BSTR activity)
{
    (void)kind, (void)processing, (void)text, (void)activity;
    return raise_event(provider, UIA_NotificationEventId, 0);
}

HRESULT WINAPI UiaRaiseStructureChangedEvent(IRawElementProviderSimple *provider, enum StructureChangeType change,
                                             int *runtime_id, int length)
{
    (void)runtime_id;
    (void)length;
    return raise_event(provider, UIA_StructureChangedEventId, change);
}
