/* Event handlers, called on a thread of their own. Applications post every event to every listening process. */
#include "tests/platform/uia/client.h"

struct subscription {
    struct object object;
    struct automation *automation;
    EVENTID event;
    struct element *element;
    int scope;
    void *cache, *handler;
    struct buffer properties;
    struct subscription *next;
};

static struct subscription *subscriptions;
static SRWLOCK lock = SRWLOCK_INIT;

static bool same_node(struct node a, struct node b)
{
    return a.window == b.window && a.object == b.object && a.part == b.part;
}

static bool in_scope(const struct subscription *subscription, struct node node)
{
    struct element *from = subscription->element;
    int scope = subscription->scope;
    if (!from)
        return true;
    if (same_node(node, from->node))
        return scope & TreeScope_Element;
    if (scope & TreeScope_Descendants && !from->node.object && from->node.window == node.window)
        return true;
    struct buffer answer = {0};
    struct request request = {.operation = OP_STEP,
                              .node = node,
                              .id = NavigateDirection_Parent,
                              .connection_timeout = 2000,
                              .deadline = clock_now() + 2000};
    bool found = false;
    void *ancestor = NULL;
    for (bool more = scope & (TreeScope_Children | TreeScope_Descendants); more && !found; buffer_clear(&answer)) {
        if (FAILED(transport_ask(&request, NULL, 0, &answer)))
            break;
        object_drop(ancestor);
        request.node = *(const struct node *)value_bytes(value_first(&answer));
        ancestor = hold_new(request.node);
        found = same_node(request.node, from->node);
        more = request.node.window && scope & TreeScope_Descendants && clock_now() < request.deadline;
    }
    buffer_free(&answer);
    object_drop(ancestor);
    return found;
}

static void deliver(struct subscription *subscription, struct node node, void *hold, int detail)
{
    EVENTID event = subscription->event;
    void *handler = subscription->handler;
    struct element *source = element_new(subscription->automation, node);
    IUIAutomationElement *sender = NULL;
    VARIANT value = {0};
    source->hold = object_hold(hold);
    if (subscription->cache)
        element_query(source, (struct request){.operation = OP_FETCH}, subscription->cache, NULL, &sender, NULL);
    else
        sender = object_hold(source);
    if (sender && event == UIA_AutomationFocusChangedEventId && !subscription->element) {
        IUIAutomationFocusChangedEventHandler_HandleFocusChangedEvent((IUIAutomationFocusChangedEventHandler *)handler,
                                                                      sender);
    } else if (sender && event == UIA_AutomationPropertyChangedEventId) {
        element_read(source, detail, false, false, &value);
        IUIAutomationPropertyChangedEventHandler_HandlePropertyChangedEvent(
            (IUIAutomationPropertyChangedEventHandler *)handler, sender, detail, value);
    } else if (sender && event == UIA_StructureChangedEventId) {
        IUIAutomationStructureChangedEventHandler_HandleStructureChangedEvent(
            (IUIAutomationStructureChangedEventHandler *)handler, sender, detail, NULL);
    } else if (sender) {
        IUIAutomationEventHandler_HandleAutomationEvent((IUIAutomationEventHandler *)handler, sender, event);
    }
    VariantClear(&value);
    object_drop(sender);
    object_drop(source);
}

static bool wants(const struct subscription *subscription, EVENTID event, int detail)
{
    bool wanted = event != UIA_AutomationPropertyChangedEventId;
    for (size_t i = 0; i < subscription->properties.size / sizeof detail; i++)
        wanted |= ((const int *)subscription->properties.data)[i] == detail;
    return wanted && subscription->event == event;
}

/* Handlers run outside the lock, so one can still be called just after its removal, as on Windows. */
static void dispatch(EVENTID event, struct node node, int detail)
{
    struct buffer held = {0};
    void *hold = hold_new(node);
    AcquireSRWLockShared(&lock);
    for (struct subscription *at = subscriptions; at; at = at->next)
        if (wants(at, event, detail))
            buffer_append(&held, &(void *){object_hold(at)}, sizeof(void *));
    ReleaseSRWLockShared(&lock);
    for (size_t i = 0; i < held.size / sizeof(void *); i++) {
        struct subscription *subscription = ((void **)held.data)[i];
        if (in_scope(subscription, node))
            deliver(subscription, node, hold, detail);
        object_drop(subscription);
    }
    buffer_free(&held);
    object_drop(hold);
}

static DWORD WINAPI listen_for_events(void *ready)
{
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = DefWindowProcW, .lpszClassName = LISTENER_CLASS});
    CreateWindowExW(0, LISTENER_CLASS, NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    SetEvent(ready);
    for (MSG message; GetMessageW(&message, NULL, WM_APP, WM_APP + 1000) > 0;) {
        struct node node = {(HWND)(message.wParam >> 32), (HWND)(message.wParam & UINT32_MAX), message.lParam >> 32};
        dispatch((EVENTID)(message.message - WM_APP) + UIA_ToolTipOpenedEventId, node, (int)message.lParam);
    }
    return 0;
}

static void destroy(void *object)
{
    struct subscription *subscription = object;
    object_drop(subscription->element);
    object_drop(subscription->cache);
    object_drop(subscription->handler);
    object_drop(subscription->automation);
    buffer_free(&subscription->properties);
}

/* Windows tells the application about a subscription, so a frozen one blocks this too. */
static HRESULT advise(const struct subscription *subscription, bool added)
{
    struct buffer properties = {0}, answer = {0};
    if (!subscription->element)
        return S_OK;
    value_put(&properties, VALUE_INTS, subscription->properties.data, subscription->properties.size);
    struct request request = {.operation = OP_ADVISE, .id = subscription->event, .whole = {added}};
    HRESULT result = element_ask(subscription->element, request, &properties, &answer);
    buffer_free(&properties);
    buffer_free(&answer);
    return result;
}

HRESULT events_add(struct automation *automation, EVENTID event, void *element, int scope, void *cache, void *handler,
                   const PROPERTYID *properties, int count)
{
    static IUnknownVtbl methods;
    static struct class class = CLASS(methods, &IID_IUnknown, destroy);
    static HANDLE listening;
    if (!handler || (!element && event != UIA_AutomationFocusChangedEventId))
        return E_POINTER;
    struct subscription *subscription = object_new(&class, sizeof *subscription);
    subscription->automation = object_hold(automation);
    subscription->event = event;
    subscription->element = object_hold(element);
    subscription->scope = scope;
    subscription->cache = cache ? cache_request_new(cache) : NULL;
    subscription->handler = object_hold(handler);
    if (count)
        buffer_append(&subscription->properties, properties, (size_t)count * sizeof *properties);
    HRESULT result = advise(subscription, true);
    if (FAILED(result)) {
        object_drop(subscription);
        return result;
    }
    AcquireSRWLockExclusive(&lock);
    if (!listening) {
        listening = CreateEventW(NULL, TRUE, FALSE, NULL);
        CloseHandle(CreateThread(NULL, 0, listen_for_events, listening, 0, NULL));
        WaitForSingleObject(listening, INFINITE);
    }
    subscription->next = subscriptions;
    subscriptions = subscription;
    ReleaseSRWLockExclusive(&lock);
    return S_OK;
}

HRESULT events_remove(struct automation *automation, EVENTID event, void *element, void *handler)
{
    struct subscription *removed = NULL;
    AcquireSRWLockExclusive(&lock);
    for (struct subscription **link = &subscriptions, *at; (at = *link) != NULL;) {
        bool same_place = !element || (at->element && same_node(at->element->node, ((struct element *)element)->node));
        if (at->automation == automation && (!event || (at->event == event && at->handler == handler && same_place))) {
            *link = at->next;
            at->next = removed;
            removed = at;
        } else {
            link = &at->next;
        }
    }
    ReleaseSRWLockExclusive(&lock);
    for (struct subscription *next; removed; removed = next) {
        next = removed->next;
        advise(removed, false);
        object_drop(removed);
    }
    return S_OK;
}
