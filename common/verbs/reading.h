/* search, get-property, get-value and get-focused. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define SEARCH_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(INTEGER, most, "max", .min = 1, .max = INT_MAX, .fallback = "50", .help = "Most matches to return") \
    SHARED(raw)
#define SEARCH_RESULT(FIELD) \
    FIELD(INTEGER, match_count, ALWAYS) \
    FIELD(FLAG, has_more, ALWAYS) \
    FIELD(LIST(shown_element), matches, BULKY) \
    FIELD(OBJECT(truncation), truncated, MAYBE)
VERB_TYPES(search, SEARCH_OPTIONS, SEARCH_RESULT);
VERB(search, .name = "search", .alias = "find", .mode = MODE_OBSERVE, .traits = ON_ELEMENT | VERB_LISTS_FILTERS,
     .target = TARGET_WINDOW,
     .help = "Find elements by name, label, value or AutomationId",
     .example = "search Col -a notepad --owner agent-1");

#define GET_PROPERTY_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(TEXT, property, "property", .alias = 'p', .help = "Only this property")
#define GET_PROPERTY_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(OBJECT(shown_element), element, ALWAYS) \
    FIELD(MAP, properties, ALWAYS)
VERB_TYPES(get_property, GET_PROPERTY_OPTIONS, GET_PROPERTY_RESULT);
VERB(get_property, .name = "get-property", .mode = MODE_OBSERVE, .traits = ON_ELEMENT | VERB_RARE,
     .target = TARGET_ELEMENT,
     .help = "Read an element's properties",
     .example = "get-property --type Edit -a notepad -p IsEnabled --owner agent-1");

#define GET_VALUE_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(FLAG, selection, "selection", .help = "Only the text that is selected")
#define GET_VALUE_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(TEXT, text, MAYBE | BULKY) \
    FIELD(FLAG, text_truncated, MAYBE)
VERB_TYPES(get_value, GET_VALUE_OPTIONS, GET_VALUE_RESULT);
VERB(get_value, .name = "get-value", .mode = MODE_OBSERVE, .traits = ON_ELEMENT | VERB_LISTS_CELLS,
     .target = TARGET_READABLE,
     .help = "Read an element's text or state",
     .example = "get-value --type Edit -a notepad --owner agent-1");

#define GET_FOCUSED_RESULT(FIELD) \
    FIELD(FLAG, has_focus, ALWAYS) \
    FIELD(OBJECT(shown_element), element, MAYBE)
VERB_TYPES(get_focused, NO_OPTIONS, GET_FOCUSED_RESULT);
VERB(get_focused, .name = "get-focused", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_RARE, .target = TARGET_WINDOW,
     .help = "Show the element that has the keyboard focus",
     .example = "get-focused -a notepad --owner agent-1");
/* clang-format on */
