/* hold and yield. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define HOLD_OPTIONS(OPTION, SHARED) \
    OPTION(INTEGER, seconds, "for", .min = 1, .max = 300, .traits = OPTION_REQUIRED, .help = "Seconds")
#define HOLD_RESULT(FIELD) \
    FIELD(FLAG, held, ALWAYS) \
    FIELD(INTEGER, for_ms, ALWAYS)
VERB_TYPES(hold, HOLD_OPTIONS, HOLD_RESULT);
VERB(hold, .name = "hold", .mode = MODE_SHARED,
     .help = "Take the turn and keep it, for a while or until yield",
     .example = "hold --for 30 --owner agent-1");

#define YIELD_OPTIONS(OPTION, SHARED) SHARED(yielding_owner)
#define YIELD_RESULT(FIELD) FIELD(FLAG, released, ALWAYS)
VERB_TYPES(yield, YIELD_OPTIONS, YIELD_RESULT);
VERB(yield, .name = "yield", .mode = MODE_NONE, .traits = VERB_ENDS_TURN,
     .help = "End this owner's turn now, so that others need not wait",
     .example = "yield --owner agent-1");
/* clang-format on */
