#include "service/elements/uia/uia_private.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/desktop/top_level.h"

#include <stdlib.h>

enum {
    SHORTEST_TIMEOUT_MS = 50,
    LONGEST_TIMEOUT_MS = 24 * 60 * 60 * 1000,
    MINIMIZED_EDGE = -10000 /* Windows parks a minimized window at -32000, before scaling */
};

static const int small_types[] = {CONTROL_TEXT,       CONTROL_BUTTON,       CONTROL_CHECK_BOX,  CONTROL_RADIO_BUTTON,
                                  CONTROL_EDIT,       CONTROL_IMAGE,        CONTROL_HYPERLINK,  CONTROL_SEPARATOR,
                                  CONTROL_THUMB,      CONTROL_PROGRESS_BAR, CONTROL_SCROLL_BAR, CONTROL_SLIDER,
                                  CONTROL_HEADER_ITEM};

bool uia_is_small_control(int type)
{
    for (size_t i = 0; i < COUNT_OF(small_types); i++)
        if (small_types[i] == type)
            return true;
    return false;
}

struct uia *uia_begin(struct provider *provider, DWORD at_most_ms)
{
    struct uia *uia = CONTAINING_RECORD(provider, struct uia, provider);
    DWORD timeout = min(clock_until(provider->deadline), at_most_ms ? at_most_ms : LONGEST_TIMEOUT_MS);
    timeout = max(timeout, SHORTEST_TIMEOUT_MS);
    if (timeout != uia->timeout) {
        uia->timeout = timeout;
        IUIAutomation2_put_ConnectionTimeout(uia->automation, timeout);
        IUIAutomation2_put_TransactionTimeout(uia->automation, timeout);
    }
    return uia;
}

bool uia_fail(HRESULT result, struct error *error)
{
    if (result == UIA_TIMED_OUT || result == HRESULT_FROM_WIN32(ERROR_TIMEOUT))
        return element_fail_not_responding(error);
    if (result == UIA_ELEMENT_GONE || result == RPC_E_DISCONNECTED || result == CO_E_OBJNOTCONNECTED ||
        result == HRESULT_FROM_WIN32(RPC_S_SERVER_UNAVAILABLE) ||
        result == HRESULT_FROM_WIN32(ERROR_INVALID_WINDOW_HANDLE))
        return element_fail_stale(error);
    if (result == UIA_NOT_ENABLED)
        return error_set(error, ERR_ELEMENT_DISABLED, "The element is disabled.");
    return wide_fail(error, ERR_INTERNAL, (DWORD)result, "UI Automation failed");
}

/* WPF's elements follow a minimized window to its parking place, and do not call themselves offscreen. */
static void note_minimized(struct element *element)
{
    bool in_doubt = element->offscreen || element->bounds.left < MINIMIZED_EDGE || element->handle == element->window;
    element->minimized = in_doubt && IsIconic(element->window);
    element->offscreen |= element->minimized;
}

struct element *uia_wrap(struct provider *provider, IUIAutomationElement *native, enum uia_detail detail,
                         const struct element *near_by)
{
    if (!native)
        return NULL;
    struct element *element = element_new(provider, native);
    uia_load_properties(element, detail);
    /* An owned dialog or a popup hangs in its owner's tree, but is a top-level window of its own. */
    HWND own = element->handle ? GetAncestor(element->handle, GA_ROOT) : NULL;
    element->window = own ? own : near_by->window;
    element->toolkit = own ? toolkit_of(element->handle) : near_by->toolkit;
    note_minimized(element);
    return element;
}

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
    HRESULT result = IUIAutomation2_ElementFromHandleBuildCache(uia->automation, window, uia->to_act, &native);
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
    HRESULT result = IUIAutomationTreeWalker_GetParentElementBuildCache(uia->walkers[UIA_CONTROL_VIEW], child->native,
                                                                        one_control(uia), &native);
    *parent = SUCCEEDED(result) ? uia_wrap(child->provider, native, UIA_WITH_STATE, child) : NULL;
    if (*parent && (*parent)->handle == GetDesktopWindow()) {
        element_free(*parent);
        *parent = NULL;
    }
    return SUCCEEDED(result) || uia_fail(result, error);
}

static bool read_focused(struct provider *provider, struct element **focused, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(provider, 0);
    HRESULT result = IUIAutomation2_GetFocusedElementBuildCache(uia->automation, one_control(uia), &native);
    *focused = SUCCEEDED(result) ? wrap_within(provider, native, GetForegroundWindow()) : NULL;
    /* The focus can move on while it is being fetched. */
    return SUCCEEDED(result) || result == UIA_ELEMENT_GONE || uia_fail(result, error);
}

static bool read_at_point(struct element *near_by, POINT point, struct element **hit, struct error *error)
{
    IUIAutomationElement *native = NULL;
    struct uia *uia = uia_begin(near_by->provider, 0);
    HRESULT result = IUIAutomation2_ElementFromPointBuildCache(uia->automation, point, one_control(uia), &native);
    *hit = SUCCEEDED(result) ? uia_wrap(near_by->provider, native, UIA_WITH_STATE, near_by) : NULL;
    /* Some providers have no hit test. */
    return result != UIA_TIMED_OUT || uia_fail(result, error);
}

static bool refresh(struct element *element, struct error *error)
{
    IUIAutomationElement *fresh = NULL;
    struct uia *uia = uia_begin(element->provider, 0);
    HRESULT result =
        IUIAutomationElement_BuildUpdatedCache((IUIAutomationElement *)element->native, uia->to_act, &fresh);
    if (FAILED(result) || !fresh)
        return uia_fail(FAILED(result) ? result : UIA_ELEMENT_GONE, error);
    UIA_RELEASE(element->native);
    element->native = fresh;
    uia_load_properties(element, UIA_WITH_STATE);
    note_minimized(element);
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

static HRESULT make_request(struct uia *uia, enum uia_view view, enum uia_detail detail, enum uia_scope scope,
                            IUIAutomationCacheRequest **request)
{
    /* A new request gives elements that can be acted on. */
    HRESULT result = IUIAutomation2_CreateCacheRequest(uia->automation, request);
    if (SUCCEEDED(result))
        result = IUIAutomationCacheRequest_put_TreeFilter(*request, uia->views[view]);
    if (SUCCEEDED(result))
        result = IUIAutomationCacheRequest_put_TreeScope(*request,
                                                         scope == UIA_ELEMENT ? TreeScope_Element : TreeScope_Children);
    if (SUCCEEDED(result) && !uia_cache_properties(*request, detail))
        result = E_FAIL;
    return result;
}

static HRESULT make_small_controls_condition(struct uia *uia, enum uia_view view)
{
    IUIAutomationCondition *types[COUNT_OF(small_types)] = {0}, *any = NULL;
    HRESULT result = S_OK;
    for (size_t i = 0; i < COUNT_OF(types) && SUCCEEDED(result); i++) {
        VARIANT type = {0};
        V_VT(&type) = VT_I4;
        V_I4(&type) = small_types[i];
        result = IUIAutomation2_CreatePropertyCondition(uia->automation, UIA_ControlTypePropertyId, type, &types[i]);
    }
    if (SUCCEEDED(result))
        result = IUIAutomation2_CreateOrConditionFromNativeArray(uia->automation, types, COUNT_OF(types), &any);
    if (SUCCEEDED(result))
        result = IUIAutomation2_CreateAndCondition(uia->automation, uia->views[view], any, &uia->small_controls[view]);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        UIA_RELEASE(types[i]);
    UIA_RELEASE(any);
    return result;
}

static HRESULT prepare_view(struct uia *uia, enum uia_view view)
{
    HRESULT result = view == UIA_RAW_VIEW ? IUIAutomation2_get_RawViewCondition(uia->automation, &uia->views[view])
                                          : IUIAutomation2_get_ControlViewCondition(uia->automation, &uia->views[view]);
    if (SUCCEEDED(result))
        result = IUIAutomation2_CreateTreeWalker(uia->automation, uia->views[view], &uia->walkers[view]);
    if (SUCCEEDED(result))
        result = make_small_controls_condition(uia, view);
    for (enum uia_detail detail = 0; detail < UIA_DETAIL_COUNT; detail++)
        for (enum uia_scope scope = 0; scope < UIA_SCOPE_COUNT && SUCCEEDED(result); scope++)
            result = make_request(uia, view, detail, scope, &uia->requests[view][detail][scope]);
    return result;
}

struct provider *uia_open(struct error *error)
{
    struct uia *uia = memory_new(1, sizeof *uia);
    uia->provider.ops = &uia_ops;
    HRESULT result = CoCreateInstance(&CLSID_CUIAutomation8, NULL, CLSCTX_INPROC_SERVER, &IID_IUIAutomation2,
                                      (void **)&uia->automation);
    /* The verbs move the focus themselves, and only when they should. */
    if (SUCCEEDED(result))
        result = IUIAutomation2_put_AutoSetFocus(uia->automation, FALSE);
    for (enum uia_view view = 0; view < UIA_VIEW_COUNT && SUCCEEDED(result); view++)
        result = prepare_view(uia, view);
    /* Its filter lets any element through, since the one that is read again may be of the raw view. */
    if (SUCCEEDED(result))
        result = make_request(uia, UIA_RAW_VIEW, UIA_WITH_STATE, UIA_ELEMENT, &uia->to_act);
    if (SUCCEEDED(result))
        result = IUIAutomationCacheRequest_AddPattern(uia->to_act, UIA_ValuePatternId);
    if (SUCCEEDED(result))
        result = IUIAutomationCacheRequest_AddPattern(uia->to_act, UIA_InvokePatternId);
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
    for (enum uia_view view = 0; view < UIA_VIEW_COUNT; view++) {
        for (enum uia_detail detail = 0; detail < UIA_DETAIL_COUNT; detail++)
            for (enum uia_scope scope = 0; scope < UIA_SCOPE_COUNT; scope++)
                UIA_RELEASE(uia->requests[view][detail][scope]);
        UIA_RELEASE(uia->small_controls[view]);
        UIA_RELEASE(uia->walkers[view]);
        UIA_RELEASE(uia->views[view]);
    }
    UIA_RELEASE(uia->to_act);
    UIA_RELEASE(uia->automation);
    free(uia);
}
