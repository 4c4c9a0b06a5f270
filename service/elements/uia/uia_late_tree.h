/* Chromium turns accessibility on when it is first asked, and until then shows no page, or an empty one. */
#pragma once

#include "service/elements/element.h"

enum {
    LATE_TREE_MS = 1000,
    LATE_TREE_POLL_MS = 50
};

/* Asks for the page that the parent's window holds, if any, and waits for it the first time. False if none shows. */
bool uia_await_page(const struct element *parent, int64_t until);

bool uia_shows_only_its_frame(const struct element *window);

/* Whether a window whose children have been read may be about to have more. True once for each window. */
bool uia_may_fill_late(const struct element *parent);
