/* The windows that get in a mutation's way, and those that it opens. */
#pragma once

#include "service/worker/call.h"

/* Fails with blocked_by_dialog if a modal dialog has disabled the window. */
bool dialogs_check_clear(struct call *call, HWND window);

/* Notes the target's windows, before a mutation. */
void dialogs_watch(struct call *call);

/* A window that has come since, or NULL. */
HWND dialogs_opened(const struct call *call);

/* The same once a mutation is over, described. It waits for a modal dialog that is about to show. */
const struct named_window *dialogs_await_opened(struct call *call);

/* A window's handle and title, with the text and buttons of a small dialog. */
const struct named_window *dialogs_describe(struct call *call, HWND window);
const char *dialogs_spell(struct arena *arena, const struct named_window *window);
