/* Traces the failures of calls to UI Automation and MSAA, many of which are retried or tolerated. */
#pragma once

#include "common/win/trace.h"

#include <string.h>
#include <windows.h>

/* Makes a call and gives its HRESULT. Only its name is traced, and no argument. */
#define TRACED(call) com_trace(#call, (call))

static inline HRESULT com_trace(const char *call, HRESULT result)
{
    if (FAILED(result))
        trace("failed: %.*s: 0x%08lX", (int)strcspn(call, "("), call, (unsigned long)result);
    return result;
}
