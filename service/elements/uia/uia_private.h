/* What the files of the uia provider share. */
#pragma once

#include "service/elements/uia/uia.h"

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

#define UIA_RELEASE(object) ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0)

/* The provider, with its timeouts set to end at the deadline, or after `at_most_ms` if that is sooner and not 0. */
struct uia *uia_begin(struct provider *provider, DWORD at_most_ms);

/* Returns false. */
bool uia_fail(HRESULT result, struct error *error);

/* Takes `native`, whose properties are cached. If it has no window of its own, it is placed where `near_by` is. */
struct element *uia_wrap(struct provider *provider, IUIAutomationElement *native, enum uia_detail detail,
                         const struct element *near_by);

/* The types that hold no more than a caption or a few parts. */
bool uia_is_small_control(int type);

bool uia_cache_properties(IUIAutomationCacheRequest *request, enum uia_detail detail);
void uia_load_properties(struct element *element, enum uia_detail detail);

bool uia_read_children(struct element *parent, const struct children_request *request, struct error *error);

/* Frees the BSTR, and returns its text for the caller to free. */
char *uia_take_text(BSTR text);
BSTR uia_make_text(const char *text);

bool uia_find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error);
bool uia_read_text(struct element *element, enum element_text which, char **text, struct error *error);
bool uia_read_text_style(struct element *element, cJSON *properties, struct error *error);
enum delivery uia_act(struct element *element, const struct action_request *request, struct error *error);

void *uia_watch(struct element *root, HANDLE event);
void uia_unwatch(struct provider *provider, void *watch);
