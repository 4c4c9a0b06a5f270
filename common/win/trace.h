/*
 * Lines for `broker trace` and for an attached debugger. Give it our own words, verbs' names, codes, counts, times
 * and ids only: never an argument, typed text, a window's text, an error's message or an owner's name.
 */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

/* As printf, from any thread, and keeps the last error. While tracing is off its arguments are not evaluated. */
#define trace(...)                                                                                                     \
    do {                                                                                                               \
        if (trace_is_on)                                                                                               \
            trace_write(__VA_ARGS__);                                                                                  \
    } while (0)

extern volatile bool trace_is_on;

void trace_write(const char *format, ...) PRINTF_LIKE(1, 2);

/* Passes on a line that another process has written. */
void trace_relay(unsigned long pid, const char *text);

/* Milliseconds, for timing steps that are shorter than a tick of clock_now(). */
double trace_clock(void);

/* Gets one line at a time, on the thread that wrote it. It may not trace. */
typedef void trace_sink(void *context, unsigned long pid, const char *text);

void trace_start(trace_sink *sink, void *context);

/* Does nothing unless that context's sink is the current one, which is not called once this returns. */
void trace_stop(const void *context);
