#include "service/elements/uia/uia.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/elements/uia/uia_actions.h"
#include "service/elements/uia/uia_children.h"
#include "service/elements/uia/uia_events.h"
#include "service/elements/uia/uia_grid_sheet.h"
#include "service/elements/uia/uia_item_sheet.h"
#include "service/elements/uia/uia_properties.h"
#include "service/elements/uia/uia_requests.h"
#include "service/elements/uia/uia_text.h"
#include "service/elements/uia/uia_virtual_items.h"

#include <stdlib.h>

/* For an element that was reached from outside its tree. */
static struct element *wrap_within(struct provider *provider, IUIAutomationElement *native, HWND window)
{
    struct element host = {.window = GetAncestor(window, GA_ROOT), .toolkit = toolkit_of(window)};
    return uia_wrap(provider, native, UIA_WITH_STATE, &host);
}

static IUIAutomationCacheRequest *one_control(const struct uia *uia)
{
    return uia->requests[UIA_CONTROL_VIEW][UIA_WITH_STATE][UIA_ELEMENT];
}

static struct element *read_window(struct provider *provider, HWND window, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(provider, 0);
    HRESULT result = TRACED(IUIAutomation2_ElementFromHandleBuildCache(uia->automation, window, uia->to_act, &native));
    if (FAILED(result) || !native) {
        uia_fail(IsWindow(window) && FAILED(result) ? result : UIA_ELEMENT_GONE, error);
        return NULL;
    }
    struct element *element = wrap_within(provider, native, window);
    element->handle = window;
    return element;
}

static bool read_parent(struct element *child, struct element **parent, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(child->provider, 0);
    HRESULT result = TRACED(IUIAutomationTreeWalker_GetParentElementBuildCache(
        uia->walkers[UIA_CONTROL_VIEW], child->native, one_control(uia), &native));
    *parent = NULL;
    if (FAILED(result))
        return uia_fail(result, error);
    *parent = uia_wrap(child->provider, native, UIA_WITH_STATE, child);
    if (*parent && (*parent)->handle == GetDesktopWindow()) {
        element_free(*parent);
        *parent = NULL;
    }
    return true;
}

static bool read_focused(struct provider *provider, struct element **focused, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(provider, 0);
    HRESULT result = TRACED(IUIAutomation2_GetFocusedElementBuildCache(uia->automation, one_control(uia), &native));
    *focused = NULL;
    if (SUCCEEDED(result))
        *focused = wrap_within(provider, native, GetForegroundWindow());
    /* The focus can move on while it is being fetched. */
    if (result == UIA_ELEMENT_GONE)
        return true;
    return uia_check(result, error);
}

static bool read_at_point(struct element *near_by, POINT point, struct element **hit, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(near_by->provider, 0);
    HRESULT result =
        TRACED(IUIAutomation2_ElementFromPointBuildCache(uia->automation, point, one_control(uia), &native));
    *hit = NULL;
    if (SUCCEEDED(result))
        *hit = uia_wrap(near_by->provider, native, UIA_WITH_STATE, near_by);
    /* Some providers have no hit test. */
    if (result == UIA_TIMED_OUT)
        return uia_fail(result, error);
    return true;
}

static bool refresh(struct element *element, struct error *error)
{
    IUIAutomationElement *fresh = NULL;
    struct uia *uia = uia_begin(element->provider, 0);
    HRESULT result =
        TRACED(IUIAutomationElement_BuildUpdatedCache((IUIAutomationElement *)element->native, uia->to_act, &fresh));
    if (FAILED(result) || !fresh)
        return uia_fail(FAILED(result) ? result : UIA_ELEMENT_GONE, error);
    uia_reload(element, fresh);
    return true;
}

/* WPF's grid has both patterns, and asking it for a cell would scroll it. */
static bool open_sheet(struct sheet *sheet, struct error *error)
{
    if (sheet->container->patterns & PATTERN_ITEM_CONTAINER)
        return uia_item_sheet_open(sheet, error);
    if (sheet->container->patterns & PATTERN_GRID)
        return uia_grid_sheet_open(sheet, error);
    return true;
}

static void *copy_native(void *native)
{
    IUnknown_AddRef((IUnknown *)native);
    return native;
}

static void free_native(void *native)
{
    UIA_RELEASE(native);
}

static const struct provider_ops uia_ops = {
    .name = "uia",
    .has_raw_view = true,
    .from_window = read_window,
    .children = uia_read_children,
    .parent = read_parent,
    .focused = read_focused,
    .at_point = read_at_point,
    .find_virtual = uia_find_virtual,
    .open_sheet = open_sheet,
    .refresh = refresh,
    .read_state = refresh,
    .read_text = uia_read_text,
    .read_text_style = uia_read_text_style,
    .act = uia_act,
    .watch = uia_watch,
    .unwatch = uia_unwatch,
    .copy_native = copy_native,
    .free_native = free_native,
};

struct provider *uia_open(struct error *error)
{
    struct uia *uia = memory_new(1, sizeof *uia);
    uia->provider.ops = &uia_ops;
    HRESULT result = TRACED(CoCreateInstance(&CLSID_CUIAutomation8, NULL, CLSCTX_INPROC_SERVER, &IID_IUIAutomation2,
                                             (void **)&uia->automation));
    /* The verbs move the focus themselves, and only when they should. */
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomation2_put_AutoSetFocus(uia->automation, FALSE));
    if (SUCCEEDED(result))
        result = uia_make_requests(uia);
    if (SUCCEEDED(result))
        return &uia->provider;
    wide_fail(error, ERR_PROVIDER_UNAVAILABLE, (DWORD)result, "This system's UI Automation cannot drive controls");
    error_hint(error, "Use --provider win32, or leave --provider out.");
    uia_close(&uia->provider);
    return NULL;
}

void uia_close(struct provider *provider)
{
    if (!provider)
        return;
    struct uia *uia = CONTAINING_RECORD(provider, struct uia, provider);
    uia_release_requests(uia);
    UIA_RELEASE(uia->automation);
    free(uia);
}
