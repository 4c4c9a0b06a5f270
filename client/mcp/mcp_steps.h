/* What a tool call asks for. */
#pragma once

#include "common/base/json.h"

enum {
    MCP_MAX_STEPS = 256
};

/*
 * A tools/call as [{"verb", "args"}], for the caller to free: one step, or those of the `batch` tool.
 * NULL, with an error for the model to read, if that cannot be made out.
 */
cJSON *mcp_steps(const cJSON *request, struct error *error);

/* Says in the error that it belongs to that step of a batch, which counts from 1. */
void mcp_blame_step(struct error *error, size_t number);
