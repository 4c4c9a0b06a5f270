/* The conditions, walkers and cache requests that a provider makes once and uses for every read. */
#pragma once

#include "service/elements/uia/uia_calls.h"

HRESULT uia_make_requests(struct uia *uia);

/* One with no properties yet. `scope` is made of TreeScope values. */
HRESULT uia_new_request(struct uia *uia, enum uia_view view, int scope, IUIAutomationCacheRequest **request);

/* Also after uia_make_requests() has failed. */
void uia_release_requests(struct uia *uia);

/* The types that hold no more than a caption or a few parts. */
bool uia_is_small_control(int type);
