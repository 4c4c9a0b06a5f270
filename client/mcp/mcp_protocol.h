/* MCP's messages, without any input or output: what can be answered at once, and what a tool call asks for. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

enum {
    MCP_MAX_STEPS = 256
};

/* The reply to anything but a good tools/call, for which it sets *is_call. NULL if none is due. */
cJSON *mcp_answer(const cJSON *message, bool *is_call);

/* A reply, with what the request's protocol version wants added to `result`, which it takes. */
cJSON *mcp_result(const cJSON *request, cJSON *result);

/*
 * A tools/call as [{"verb", "args"}], for the caller to free: one step, or those of the `batch` tool.
 * NULL, with an error for the model to read, if that cannot be made out.
 */
cJSON *mcp_steps(const cJSON *request, struct error *error);
bool mcp_is_burst(const cJSON *request);
