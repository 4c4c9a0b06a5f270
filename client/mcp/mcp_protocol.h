/* MCP's messages, without any input or output: what can be answered at once. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

/*
 * The reply to anything but a good tools/call, for which it sets *is_call. NULL if none is due. `refusal` has a code
 * if the message's line was refused.
 */
cJSON *mcp_answer(const cJSON *message, const struct error *refusal, bool *is_call);

/* A reply, with what the request's protocol version wants added to `result`, which it takes. */
cJSON *mcp_result(const cJSON *request, cJSON *result);

/* Accepts NULL. */
bool mcp_is_tool(const struct verb *verb);
bool mcp_is_burst(const cJSON *request);
