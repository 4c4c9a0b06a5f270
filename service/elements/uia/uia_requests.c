#include "service/elements/uia/uia_requests.h"

#include "common/base/memory.h"
#include "service/elements/uia/uia_properties.h"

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

HRESULT uia_new_request(struct uia *uia, enum uia_view view, int scope, IUIAutomationCacheRequest **request)
{
    /* A new request gives elements that can be acted on. */
    HRESULT result = TRACED(IUIAutomation2_CreateCacheRequest(uia->automation, request));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationCacheRequest_put_TreeFilter(*request, uia->views[view]));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationCacheRequest_put_TreeScope(*request, (enum TreeScope)scope));
    return result;
}

static HRESULT make_request(struct uia *uia, enum uia_view view, enum uia_detail detail, enum uia_scope scope,
                            IUIAutomationCacheRequest **request)
{
    static const int tree_scopes[UIA_SCOPE_COUNT] = {
        [UIA_ELEMENT] = TreeScope_Element, [UIA_CHILDREN] = TreeScope_Children, [UIA_SUBTREE] = TreeScope_Subtree};
    HRESULT result = uia_new_request(uia, view, tree_scopes[scope], request);
    if (FAILED(result))
        return result;
    if (!uia_cache_properties(*request, detail))
        return E_FAIL;
    return S_OK;
}

static HRESULT make_small_controls_condition(struct uia *uia, enum uia_view view)
{
    IUIAutomationCondition *types[COUNT_OF(small_types)] = {0}, *any = NULL;
    HRESULT result = S_OK;
    for (size_t i = 0; i < COUNT_OF(types) && SUCCEEDED(result); i++) {
        VARIANT type = {0};
        V_VT(&type) = VT_I4;
        V_I4(&type) = small_types[i];
        result =
            TRACED(IUIAutomation2_CreatePropertyCondition(uia->automation, UIA_ControlTypePropertyId, type, &types[i]));
    }
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomation2_CreateOrConditionFromNativeArray(uia->automation, types, COUNT_OF(types), &any));
    if (SUCCEEDED(result))
        result = TRACED(
            IUIAutomation2_CreateAndCondition(uia->automation, uia->views[view], any, &uia->small_controls[view]));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        UIA_RELEASE(types[i]);
    UIA_RELEASE(any);
    return result;
}

static HRESULT prepare_view(struct uia *uia, enum uia_view view)
{
    HRESULT result;
    if (view == UIA_RAW_VIEW)
        result = TRACED(IUIAutomation2_get_RawViewCondition(uia->automation, &uia->views[view]));
    else
        result = TRACED(IUIAutomation2_get_ControlViewCondition(uia->automation, &uia->views[view]));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomation2_CreateTreeWalker(uia->automation, uia->views[view], &uia->walkers[view]));
    if (SUCCEEDED(result))
        result = make_small_controls_condition(uia, view);
    for (enum uia_detail detail = 0; detail < UIA_DETAIL_COUNT; detail++)
        for (enum uia_scope scope = 0; scope < UIA_SCOPE_COUNT && SUCCEEDED(result); scope++)
            result = make_request(uia, view, detail, scope, &uia->requests[view][detail][scope]);
    return result;
}

HRESULT uia_make_requests(struct uia *uia)
{
    HRESULT result = S_OK;
    for (enum uia_view view = 0; view < UIA_VIEW_COUNT && SUCCEEDED(result); view++)
        result = prepare_view(uia, view);
    /* Its filter lets any element through, since the one that is read again may be of the raw view. */
    if (SUCCEEDED(result))
        result = make_request(uia, UIA_RAW_VIEW, UIA_WITH_STATE, UIA_ELEMENT, &uia->to_act);
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationCacheRequest_AddPattern(uia->to_act, UIA_ValuePatternId));
    if (SUCCEEDED(result))
        result = TRACED(IUIAutomationCacheRequest_AddPattern(uia->to_act, UIA_InvokePatternId));
    return result;
}

void uia_release_requests(struct uia *uia)
{
    for (enum uia_view view = 0; view < UIA_VIEW_COUNT; view++) {
        for (enum uia_detail detail = 0; detail < UIA_DETAIL_COUNT; detail++)
            for (enum uia_scope scope = 0; scope < UIA_SCOPE_COUNT; scope++)
                UIA_RELEASE(uia->requests[view][detail][scope]);
        UIA_RELEASE(uia->small_controls[view]);
        UIA_RELEASE(uia->walkers[view]);
        UIA_RELEASE(uia->views[view]);
    }
    UIA_RELEASE(uia->to_act);
}
