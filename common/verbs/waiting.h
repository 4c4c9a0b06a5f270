/* wait-for. */
#pragma once

#include "common/declare/arguments.h"
#include "common/verbs/shared_results.h"

/* clang-format off */
#define WAIT_FOR_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(INTEGER, timeout, "timeout", .alias = 't', .max = INT_MAX, .fallback = "5000", .traits = OPTION_DURATION, \
           .help = "How long to wait, in ms") \
    OPTION(FLAG, gone, "gone", .traits = OPTION_TARGET_PRESENT, .help = "Wait for it to disappear") \
    OPTION(TEXT, value, "value", .help = "Wait for this value, in any case") \
    OPTION(FLAG, contains, "contains", .help = "--value may be a part of the value") \
    OPTION(TEXT, property, "property", .alias = 'p', .help = "Compare --value with this property")
#define WAIT_FOR_RESULT(FIELD) \
    FIELD(FLAG, found, ALWAYS) \
    FIELD(LARGE, waited_ms, ALWAYS) \
    FIELD(OBJECT(shown_element), element, MAYBE) \
    FIELD(FLAG, timed_out, ALWAYS) \
    FIELD(ERROR, last_error, MAYBE) \
    FIELD(SOME, hwnd, MAYBE)
VERB_TYPES(wait_for, WAIT_FOR_OPTIONS, WAIT_FOR_RESULT);
/* clang-format on */

/* With no selector at all it waits for the window. A blank one is more likely a script's mistake. */
static inline bool check_wait_for(const void *given, struct error *error)
{
    const struct wait_for_args *args = given;
    bool is_about_element = args->common.selector || args->gone || args->value || args->property || args->contains;
    if (!is_about_element || arguments_name_element(&args->common))
        return true;
    error_set(error, ERR_MISSING_SELECTOR, "A selector is required. Usage: winapp-ui wait-for <selector> -a <app>");
    return error_hint(error, "To wait for the window itself, give only -a and --timeout.");
}

/* clang-format off */
VERB(wait_for, .name = "wait-for", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_FILTERS | VERB_AWAITS_TARGET,
     .target = TARGET_WINDOW, .check = check_wait_for,
     .help = "Wait for a window, or for an element to appear, disappear or reach a value",
     .example = "wait-for --type Edit -a notepad --timeout 2000 --owner agent-1");
/* clang-format on */
