/* table. */
#pragma once

#include "common/grammar/rows.h"
#include "common/verbs/shared_results.h"

/* clang-format off */
#define TABLE_ROW_FIELDS(FIELD) \
    FIELD(INTEGER, row, ALWAYS) \
    FIELD(TEXTS, cells, ALWAYS)
SHAPE(table_row, "tableRow", TABLE_ROW_FIELDS);

#define TABLE_OPTIONS(OPTION, SHARED) \
    SHARED(selector) \
    OPTION(LIST, where, "where", .help = "Only rows with COLUMN=VALUE; may be repeated") \
    OPTION(TEXT, columns, "columns", .help = "Only these columns, as in Part,Units") \
    OPTION(INTEGER, offset, "offset", .max = INT_MAX, .help = "Skip this many rows") \
    OPTION(INTEGER, most, "max", .max = INT_MAX, .help = "Most rows to give: 200, or all with an output file") \
    OPTION(TEXT, output, "output", .alias = 'o', .traits = OPTION_STREAMED_FILE, .help = "Write a CSV file instead")
#define TABLE_RESULT(FIELD) \
    FIELD(TEXT, element_id, ALWAYS) \
    FIELD(TEXTS, columns, ALWAYS) \
    FIELD(SOME, row_count, MAYBE) \
    FIELD(INTEGER, rows_given, ALWAYS) \
    FIELD(FLAG, has_more, ALWAYS) \
    FIELD(LIST(table_row), rows, MAYBE | BULKY) \
    FIELD(TEXT, file_path, MAYBE) \
    FIELD(SOME, file_size, MAYBE) \
    FIELD(OBJECT(truncation), truncated, MAYBE)
VERB_TYPES(table, TABLE_OPTIONS, TABLE_RESULT);
/* clang-format on */

static inline bool check_table(const void *given, struct error *error)
{
    const struct table_args *args = given;
    struct arena arena = {0};
    struct texts columns;
    struct condition condition;
    bool valid = true;
    if (args->common.row) {
        error_set(error, ERR_INVALID_ARGUMENTS, "'table' takes no --row or --column.");
        return error_hint(error, "Use --where or --offset for rows, and --columns for columns.");
    }
    if (args->columns)
        valid = columns_parse(&arena, args->columns, &columns, error);
    for (const cJSON *where = args->where ? args->where->child : NULL; valid && where; where = where->next)
        valid = condition_parse(&arena, where->valuestring, &condition, error);
    arena_free(&arena);
    return valid;
}

/* clang-format off */
VERB(table, .name = "table", .mode = MODE_OBSERVE, .traits = VERB_APP | VERB_FILTERS | VERB_ROOT_ALONE,
     .target = TARGET_TABLE, .check = check_table,
     .help = "Read the rows of a grid or a list, in view or not",
     .example = "table Stock --where Bin=7 --columns Part,Units -a myapp --owner agent-1");
/* clang-format on */
