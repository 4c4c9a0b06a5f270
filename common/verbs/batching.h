/* batch and mcp, which run many commands over one connection. */
#pragma once

#include "common/verbs/shared_results.h"

/* clang-format off */
#define BATCH_OPTIONS(OPTION, SHARED) \
    OPTION(TEXT, file, "file", .traits = OPTION_POSITIONAL, .help = "The steps; standard input if left out") \
    OPTION(LIST, command, "command", .alias = 'c', .help = "One step; may repeat") \
    OPTION(FLAG, keep_going, "keep-going", .help = "Carry on after a step fails") \
    SHARED(steps_owner)
/* One for each step, beside that step's own result. */
#define BATCH_RESULT(FIELD) \
    FIELD(INTEGER, line, ALWAYS) \
    FIELD(TEXT, verb, MAYBE) \
    FIELD(INTEGER, exit_code, ALWAYS) \
    FIELD(ERROR, error, MAYBE)
VERB_TYPES(batch, BATCH_OPTIONS, BATCH_RESULT);
VERB(batch, .name = "batch", .traits = VERB_NO_MCP | VERB_RUNS_STEPS,
     .help = "Run one command per line over one connection",
     .example = "batch --owner agent-1 -c \"send-keys Hello -a notepad\" -c \"inspect -a notepad\"");

#define MCP_OPTIONS(OPTION, SHARED) \
    OPTION(LIST, only_app, "only-app", .help = "Confine it to this program, by process name or full path; may repeat") \
    OPTION(FLAG, structured, "structured", .help = "Add each result's JSON, which some hosts show in place of its text")
VERB_TYPES(mcp, MCP_OPTIONS, NO_FIELDS);
VERB(mcp, .name = "mcp", .traits = VERB_NO_MCP,
     .help = "Serve the verbs as MCP tools on standard input and output",
     .example = "mcp");
/* clang-format on */
