/* What a cache request fetches, and how that becomes an element. */
#pragma once

#include "service/elements/uia/uia_calls.h"

/* Takes `native`, whose properties are cached. If it has no window of its own, it is placed where `near_by` is. */
struct element *uia_wrap(struct provider *provider, IUIAutomationElement *native, enum uia_detail detail,
                         const struct element *near_by);

bool uia_cache_properties(IUIAutomationCacheRequest *request, enum uia_detail detail);

/* Takes `native`, a newer read of the element with its state, in place of the one that it has. */
void uia_reload(struct element *element, IUIAutomationElement *native);
