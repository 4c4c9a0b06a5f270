/* The windows that get in a mutation's way, and those that it opens. */
#pragma once

#include "service/worker/call.h"

/* Fails with blocked_by_dialog if a modal dialog has disabled the window. */
bool dialogs_check_clear(struct call *call, HWND window);

/* Notes the target's windows, before a mutation. */
void dialogs_watch(struct call *call);

/* A window that has come since, or NULL. */
HWND dialogs_opened(const struct call *call);

/* Sets `openedWindow`, if there is one. */
void dialogs_report_opened(struct call *call);

/* Sets the result's `member` to the window's handle and title, with the text and buttons of a small dialog. */
const char *dialogs_describe(struct call *call, HWND window, const char *member);
