/* The JSON Schema of results, from the shapes that the verbs declare. */
#pragma once

#include "common/base/json.h"

/* One definition for each verb, for `error`, and for each named shape that those use. */
cJSON *result_schema_definitions(void);
