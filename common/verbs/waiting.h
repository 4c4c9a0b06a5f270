/* wait-for. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define WAIT_FOR_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(INTEGER, timeout, "timeout", .alias = 't', .max = INT_MAX, .fallback = "5000", .traits = OPTION_DURATION, \
           .help = "How long to wait, in ms") \
    OPTION(FLAG, gone, "gone", .help = "Wait for it to disappear") \
    OPTION(TEXT, value, "value", .help = "Wait for this value, in any case") \
    OPTION(FLAG, contains, "contains", .help = "--value may be a part of the value") \
    OPTION(TEXT, property, "property", .alias = 'p', .help = "Compare --value with this property")
#define WAIT_FOR_RESULT(FIELD) \
    FIELD(FLAG, found, ALWAYS) \
    FIELD(LARGE, waited_ms, ALWAYS) \
    FIELD(OBJECT(shown_element), element, MAYBE) \
    FIELD(FLAG, timed_out, ALWAYS) \
    FIELD(ERROR, last_error, MAYBE)
VERB_TYPES(wait_for, WAIT_FOR_OPTIONS, WAIT_FOR_RESULT);
VERB(wait_for, .name = "wait-for", .mode = MODE_OBSERVE, .traits = ON_ELEMENT, .target = TARGET_WINDOW,
     .help = "Wait for an element to appear, disappear or reach a value",
     .example = "wait-for --type Edit -a notepad --timeout 2000 --owner agent-1");
/* clang-format on */
