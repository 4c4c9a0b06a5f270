/* clipboard get and clipboard set. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define CLIPBOARD_GET_RESULT(FIELD) \
    FIELD(WORD("text|nothing|other|secret"), content, ALWAYS) \
    FIELD(TEXT, text, MAYBE) \
    FIELD(FLAG, changed, ALWAYS) \
    FIELD(OBJECT(truncation), truncated, MAYBE)
VERB_TYPES(clipboard_get, NO_OPTIONS, CLIPBOARD_GET_RESULT);
VERB(clipboard_get, .name = "clipboard get", .mode = MODE_SHARED, .traits = VERB_CLIPBOARD, .target = TARGET_OWN,
     .help = "Read the clipboard's text",
     .example = "clipboard get --owner agent-1");

#define CLIPBOARD_SET_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, text, "text", .traits = NEEDED | OPTION_FROM_STDIN, .help = "The text") \
    SHARED(stdin)
#define CLIPBOARD_SET_RESULT(FIELD) FIELD(LARGE, length, ALWAYS)
VERB_TYPES(clipboard_set, CLIPBOARD_SET_OPTIONS, CLIPBOARD_SET_RESULT);
VERB(clipboard_set, .name = "clipboard set", .mode = MODE_SHARED, .traits = VERB_CLIPBOARD | MUTATION,
     .target = TARGET_OWN,
     .help = "Put text on the clipboard",
     .example = "clipboard set \"Dear reader\" --owner agent-1");
/* clang-format on */
