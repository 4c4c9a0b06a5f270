/* The verb table as JSON, for programs. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

/* --cli-schema: one verb, or all of them if `verb` is NULL. */
cJSON *schema_of_command_line(const struct verb *verb);

/* A JSON Schema of the verb's arguments. `for_model` leaves out what an MCP tool list cannot afford. */
cJSON *schema_of_arguments(const struct verb *verb, bool for_model);
