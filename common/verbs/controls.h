/* set-value, invoke and focus. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define SET_VALUE_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(TEXT, value, "value", .traits = NEEDED | OPTION_FROM_STDIN | OPTION_AFTER_FILTER, .help = "The new value") \
    SHARED(background) \
    SHARED(stdin)
#define SET_VALUE_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(set_value, SET_VALUE_OPTIONS, SET_VALUE_RESULT);
VERB(set_value, .name = "set-value", .mode = MODE_SHARED,
     .traits = VERB_TAKES_FOREGROUND | ON_ELEMENT | MUTATION | VERB_LISTS_CELLS | VERB_LISTS_DIFF, .target = TARGET_FILLABLE,
     .help = "Set a field's text, number, date or choice",
     .example = "set-value --type Edit \"Hello\" -a notepad --owner agent-1");

#define INVOKE_OPTIONS(OPTION, SHARED) SHARED(selector) SHARED(action) SHARED(background)
#define INVOKE_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(TEXT, pattern, ALWAYS) \
    FIELD(HANDLE, hwnd, ALWAYS) \
    FIELD(TEXT, requested_action, ALWAYS) \
    FIELD(TEXT, performed_action, ALWAYS) \
    FIELD(TEXT, ancestor_name, UNSENT)
VERB_TYPES(invoke, INVOKE_OPTIONS, INVOKE_RESULT);
VERB(invoke, .name = "invoke", .mode = MODE_EXCLUSIVE,
     .traits = ON_ELEMENT | MUTATION | VERB_LISTS_CELLS | VERB_LISTS_DIFF, .target = TARGET_PRESSABLE,
     .help = "Press, toggle, select or expand an element",
     .example = "invoke OK -a winver --owner agent-1");

#define FOCUS_RESULT(FIELD) \
    FIELD(TEXT, element_id, MAYBE) \
    FIELD(HANDLE, hwnd, ALWAYS)
VERB_TYPES(focus, ONLY_SELECTOR, FOCUS_RESULT);
VERB(focus, .name = "focus", .mode = MODE_EXCLUSIVE, .traits = VERB_APP | VERB_FILTERS | MUTATION | VERB_RARE,
     .target = TARGET_ELEMENT_IF_NAMED,
     .help = "Bring a window to the front, and give an element the focus",
     .example = "focus -a notepad --owner agent-1");
/* clang-format on */
