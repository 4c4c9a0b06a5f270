/* The tables of `broker status`, `log`, `trace` and `stats`. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

enum {
    SPAN_TEXT_SIZE = 32
};

/* "340ms", "3.2s", "2m 14s" or "1h 5m" */
const char *format_span(int64_t ms, char text[SPAN_TEXT_SIZE]);

void print_status(const cJSON *status);

/* Prints nothing for VIEW_LINES. */
void print_operator_result(enum verb_view view, const cJSON *value);

/* The next entry of a live view, or its new state. */
void print_live_event(enum verb_view view, const cJSON *event);
