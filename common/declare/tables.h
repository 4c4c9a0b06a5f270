/* After this, the macros of declare.h also define the tables that they otherwise only declare. */
#pragma once

#include "common/declare/declare.h"

#undef SHAPE_TABLE
#undef OPTION_TABLE
#undef VERB

/* clang-format off */
/* Each table is inside a function, so that `outer` can name its struct. */
#define SHAPE_TABLE(id, definition, FIELDS) \
    static const struct field *id##_fields(void) \
    { \
        typedef struct id outer; \
        static const struct field fields[] = {FIELDS(FIELD_ROW) {.offset = sizeof(outer)}}; \
        return fields; \
    } \
    const struct shape id##_shape = {definition, sizeof(struct id), id##_fields}
#define OPTION_TABLE(id, OPTIONS) \
    static const struct option *id##_options(void) \
    { \
        typedef struct id##_args outer; \
        static const struct option options[] = {OPTIONS(OPTION_ROW, SHARED_ROW) {.offset = sizeof(outer)}}; \
        return options; \
    }
#define VERB(id, ...) \
    const struct verb id##_verb = {.options = id##_options, .args_size = sizeof(struct id##_args), \
                                   .result = &id##_result_shape, __VA_ARGS__}
/* clang-format on */
