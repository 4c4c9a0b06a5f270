/* What a cache request fetches, and how that becomes an element. */
#pragma once

#include "service/elements/uia/uia_calls.h"

/* Takes `native`, whose properties are cached. If it has no window of its own, it is placed where `near_by` is. */
struct element *uia_wrap(struct provider *provider, IUIAutomationElement *native, enum uia_detail detail,
                         const struct element *near_by);

/* Takes `native`, of which nothing is cached. */
struct element *uia_wrap_unread(IUIAutomationElement *native, const struct element *near_by);

/* A Windows Forms grid's row has no SelectionItem pattern, and is selected through LegacyIAccessible. */
bool uia_is_legacy_row(const struct element *element);
bool uia_legacy_is_selected(struct element *element);

bool uia_add_properties(IUIAutomationCacheRequest *request, const PROPERTYID *properties, size_t count);
bool uia_cache_properties(IUIAutomationCacheRequest *request, enum uia_detail detail);

/* Takes `native`, a newer read of the element with its state, in place of the one that it has. */
void uia_reload(struct element *element, IUIAutomationElement *native);
