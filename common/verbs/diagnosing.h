/* doctor and capabilities, which say what this machine can do. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define FINDING_FIELDS(FIELD) \
    FIELD(TEXT, name, ALWAYS) \
    FIELD(WORD("ok|warn|fail"), status, ALWAYS) \
    FIELD(TEXT, detail, ALWAYS) \
    FIELD(TEXT, advice, MAYBE)
SHAPE(finding, "check", FINDING_FIELDS);

#define DOCTOR_RESULT(FIELD) \
    FIELD(FLAG, ok, ALWAYS) \
    FIELD(LIST(finding), checks, ALWAYS)
VERB_TYPES(doctor, NO_OPTIONS, DOCTOR_RESULT);
VERB(doctor, .name = "doctor", .traits = VERB_NO_MCP,
     .help = "Check what this machine can do, and say what to fix",
     .example = "doctor");

#define CAPABILITY_FIELDS(FIELD) \
    FIELD(TEXT, value, MAYBE) \
    FIELD(ERROR, problem, MAYBE)
SHAPE(capability, "capability", CAPABILITY_FIELDS);

#define CAPABILITIES_RESULT(FIELD) \
    FIELD(OBJECT(capability), desktop, ALWAYS) \
    FIELD(OBJECT(capability), provider, ALWAYS) \
    FIELD(OBJECT(capability), capture, ALWAYS) \
    FIELD(OBJECT(capability), encoder, ALWAYS)
VERB_TYPES(capabilities, NO_OPTIONS, CAPABILITIES_RESULT);
VERB(capabilities, .name = "capabilities", .mode = MODE_OBSERVE, .traits = VERB_NO_MCP, .target = TARGET_OWN,
     .help = "Show what a worker can use here: desktop, provider, capture and encoder",
     .example = "capabilities");
/* clang-format on */
