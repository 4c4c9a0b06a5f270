/* The service's reports, in the Application log. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

/* `type` is one of EVENTLOG_*_TYPE. */
void event_log(WORD type, const char *format, ...) PRINTF_LIKE(2, 3);

/* Tells the Event Viewer which program holds the message table. installer/winapp-ui.wxs writes the same values. */
bool event_log_register(const wchar_t *program, struct error *error);
void event_log_unregister(void);
