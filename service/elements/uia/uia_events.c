#include "service/elements/uia/uia_events.h"

#include "common/base/memory.h"
#include "service/elements/uia/uia_calls.h"

#include <stdlib.h>

/* An event can arrive after its handler is removed, so the watch lives, with its own event handle, until released. */
struct watch {
    IUIAutomationStructureChangedEventHandler structure;
    IUIAutomationPropertyChangedEventHandler property;
    volatile LONG references;
    HANDLE event;
    IUIAutomationElement *root;
    bool hears_structure, hears_properties;
};

/* UI Automation does not allow handlers to be added and removed on two threads at once. */
static SRWLOCK registration_lock = SRWLOCK_INIT;

static ULONG release(struct watch *watch)
{
    LONG left = InterlockedDecrement(&watch->references);
    if (!left) {
        if (watch->event)
            CloseHandle(watch->event);
        free(watch);
    }
    return (ULONG)left;
}

#define DEFINE_IUNKNOWN(Interface, member)                                                                             \
    static ULONG STDMETHODCALLTYPE member##_add_ref(Interface *self)                                                   \
    {                                                                                                                  \
        return (ULONG)InterlockedIncrement(&CONTAINING_RECORD(self, struct watch, member)->references);                \
    }                                                                                                                  \
    static ULONG STDMETHODCALLTYPE member##_release(Interface *self)                                                   \
    {                                                                                                                  \
        return release(CONTAINING_RECORD(self, struct watch, member));                                                 \
    }                                                                                                                  \
    static HRESULT STDMETHODCALLTYPE member##_query(Interface *self, REFIID id, void **out)                            \
    {                                                                                                                  \
        *out = IsEqualIID(id, &IID_IUnknown) || IsEqualIID(id, &IID_##Interface) ? self : NULL;                        \
        if (!*out)                                                                                                     \
            return E_NOINTERFACE;                                                                                      \
        member##_add_ref(self);                                                                                        \
        return S_OK;                                                                                                   \
    }

DEFINE_IUNKNOWN(IUIAutomationStructureChangedEventHandler, structure)
DEFINE_IUNKNOWN(IUIAutomationPropertyChangedEventHandler, property)

static HRESULT STDMETHODCALLTYPE structure_changed(IUIAutomationStructureChangedEventHandler *self,
                                                   IUIAutomationElement *sender, enum StructureChangeType change,
                                                   SAFEARRAY *runtime_id)
{
    (void)sender, (void)change, (void)runtime_id;
    HANDLE event = CONTAINING_RECORD(self, struct watch, structure)->event;
    if (event)
        SetEvent(event);
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE property_changed(IUIAutomationPropertyChangedEventHandler *self,
                                                  IUIAutomationElement *sender, PROPERTYID property, VARIANT value)
{
    (void)sender, (void)property, (void)value;
    SetEvent(CONTAINING_RECORD(self, struct watch, property)->event);
    return S_OK;
}

static IUIAutomationStructureChangedEventHandlerVtbl structure_methods = {.QueryInterface = structure_query,
                                                                          .AddRef = structure_add_ref,
                                                                          .Release = structure_release,
                                                                          .HandleStructureChangedEvent =
                                                                              structure_changed};
static IUIAutomationPropertyChangedEventHandlerVtbl property_methods = {.QueryInterface = property_query,
                                                                        .AddRef = property_add_ref,
                                                                        .Release = property_release,
                                                                        .HandlePropertyChangedEvent = property_changed};

/* A subscription that fails only leaves wait-for to its poll. */
void *uia_watch(struct element *root, HANDLE event)
{
    PROPERTYID properties[] = {UIA_NamePropertyId,
                               UIA_IsEnabledPropertyId,
                               UIA_IsOffscreenPropertyId,
                               UIA_ValueValuePropertyId,
                               UIA_RangeValueValuePropertyId,
                               UIA_ToggleToggleStatePropertyId,
                               UIA_SelectionItemIsSelectedPropertyId,
                               UIA_ExpandCollapseExpandCollapseStatePropertyId};
    struct uia *uia = uia_begin(root->provider, 0);
    struct watch *watch = memory_new(1, sizeof *watch);
    *watch = (struct watch){.structure.lpVtbl = &structure_methods,
                            .property.lpVtbl = &property_methods,
                            .references = 1,
                            .root = root->provider->ops->copy_native(root->native)};
    if (event)
        DuplicateHandle(GetCurrentProcess(), event, GetCurrentProcess(), &watch->event, EVENT_MODIFY_STATE, FALSE, 0);

    AcquireSRWLockExclusive(&registration_lock);
    watch->hears_structure = SUCCEEDED(TRACED(IUIAutomation2_AddStructureChangedEventHandler(
        uia->automation, watch->root, TreeScope_Subtree, NULL, &watch->structure)));
    if (event)
        watch->hears_properties = SUCCEEDED(TRACED(IUIAutomation2_AddPropertyChangedEventHandlerNativeArray(
            uia->automation, watch->root, TreeScope_Subtree, NULL, &watch->property, properties,
            COUNT_OF(properties))));
    ReleaseSRWLockExclusive(&registration_lock);
    return watch;
}

void uia_unwatch(struct provider *provider, void *context)
{
    enum {
        REMOVAL_MS = 500
    };
    struct watch *watch = context;
    struct uia *uia = uia_begin(provider, REMOVAL_MS);
    AcquireSRWLockExclusive(&registration_lock);
    if (watch->hears_structure)
        TRACED(IUIAutomation2_RemoveStructureChangedEventHandler(uia->automation, watch->root, &watch->structure));
    if (watch->hears_properties)
        TRACED(IUIAutomation2_RemovePropertyChangedEventHandler(uia->automation, watch->root, &watch->property));
    ReleaseSRWLockExclusive(&registration_lock);
    UIA_RELEASE(watch->root);
    release(watch);
}
