#include "common/win/trace.h"

#include <stdio.h>
#include <windows.h>

enum {
    LINE_SIZE = 512
};

volatile bool trace_is_on;

static struct {
    SRWLOCK lock;
    trace_sink *sink;
    void *context;
} listener;

void trace_start(trace_sink *sink, void *context)
{
    AcquireSRWLockExclusive(&listener.lock);
    listener.sink = sink;
    listener.context = context;
    trace_is_on = true;
    ReleaseSRWLockExclusive(&listener.lock);
}

void trace_stop(const void *context)
{
    AcquireSRWLockExclusive(&listener.lock);
    if (listener.context == context)
        trace_is_on = false;
    ReleaseSRWLockExclusive(&listener.lock);
}

void trace_relay(unsigned long pid, const char *text)
{
    AcquireSRWLockExclusive(&listener.lock);
    if (trace_is_on)
        listener.sink(listener.context, pid, text);
    ReleaseSRWLockExclusive(&listener.lock);

    /* With no debugger of ours, the line would go to the system's (Microsoft, "OutputDebugStringA"). */
    if (IsDebuggerPresent()) {
        char line[LINE_SIZE + 32];
        snprintf(line, sizeof line, "winapp-ui %lu: %s\n", pid, text);
        OutputDebugStringA(line);
    }
}

void trace_write(const char *format, ...)
{
    DWORD last_error = GetLastError();
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    trace_relay(GetCurrentProcessId(), text);
    SetLastError(last_error);
}

double trace_clock(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart * 1000 / (double)per_second.QuadPart;
}
