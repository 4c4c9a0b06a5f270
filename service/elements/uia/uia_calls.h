/* The uia provider's state, and what every call needs: its timeout, its texts and the meaning of its result. */
#pragma once

#include "service/elements/com_trace.h"
#include "service/elements/element.h"

#include <objbase.h>
#include <oleauto.h>
#include <uiautomationclient.h>

enum uia_view {
    UIA_CONTROL_VIEW,
    UIA_RAW_VIEW,
    UIA_VIEW_COUNT
};

enum uia_detail {
    UIA_TO_MATCH, /* what a selector needs */
    UIA_WITH_STATE,
    UIA_DETAIL_COUNT
};

enum uia_scope {
    UIA_ELEMENT,
    UIA_CHILDREN,
    UIA_SUBTREE,
    UIA_SCOPE_COUNT
};

struct uia {
    struct provider provider;
    IUIAutomation2 *automation;
    IUIAutomationCondition *views[UIA_VIEW_COUNT], *small_controls[UIA_VIEW_COUNT];
    IUIAutomationTreeWalker *walkers[UIA_VIEW_COUNT];
    IUIAutomationCacheRequest *requests[UIA_VIEW_COUNT][UIA_DETAIL_COUNT][UIA_SCOPE_COUNT];
    IUIAutomationCacheRequest *to_act; /* an element's state, and its commonest patterns */
    DWORD timeout;
};

/* The SDK has these as bare numbers, and not as HRESULTs. */
#define UIA_NOT_ENABLED ((HRESULT)0x80040200)
#define UIA_ELEMENT_GONE ((HRESULT)0x80040201)
#define UIA_NOT_SUPPORTED ((HRESULT)0x80040204)
#define UIA_TIMED_OUT ((HRESULT)0x80131505)
#define UIA_INVALID_OPERATION ((HRESULT)0x80131509)

/* Older SDKs lack these two property ids. */
enum {
    UIA_POSITION_IN_SET = 30152,
    UIA_SIZE_OF_SET = 30153
};

#define UIA_RELEASE(object) ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0)

/* The provider, with its timeouts set to end at the deadline, or after `at_most_ms` if that is sooner and not 0. */
struct uia *uia_begin(struct provider *provider, DWORD at_most_ms);

/* As wide_fail(), which knows only the system's own codes. */
bool uia_fail_with_cause(struct error *error, enum error_code code, HRESULT result, const char *what);

/* Returns false. */
bool uia_fail(HRESULT result, struct error *error);

/* True for a success, and else as uia_fail(). */
bool uia_check(HRESULT result, struct error *error);

/* Frees the BSTR, and returns its text for the caller to free. */
char *uia_take_text(BSTR text);
BSTR uia_make_text(const char *text);

/* Both accept NULL. The item is for the caller to release. */
int uia_length(IUIAutomationElementArray *array);
IUIAutomationElement *uia_item(IUIAutomationElementArray *array, int index);

/* A property that is a whole number or a flag, read now. 0 if it has none. */
int uia_current_number(struct provider *provider, IUIAutomationElement *native, PROPERTYID property);
