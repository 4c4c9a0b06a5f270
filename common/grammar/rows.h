/* How rows, columns and paths are spelled: "7", "Part=bolt", "Part,Units" and "File > Export > As CSV". */
#pragma once

#include "common/declare/shape.h"

enum {
    PATH_MAX_STEPS = 64
};

struct condition {
    const char *column, *value;
};

/* The column ends at the first "=". Spaces around either half do not count. The arena owns the texts. */
bool condition_parse(struct arena *arena, const char *text, struct condition *condition, struct error *error);

/* Sets *number, which counts from 1, or else leaves it 0 and sets `condition`. */
bool row_parse(struct arena *arena, const char *text, int *number, struct condition *condition, struct error *error);

/* In both, a part that holds the separator is written in double quotes, and a quote within those is doubled. */
bool columns_parse(struct arena *arena, const char *text, struct texts *columns, struct error *error);
bool path_parse(struct arena *arena, const char *text, struct texts *steps, struct error *error);

/* The first `count` steps, as path_parse() would take them. */
const char *path_spell(struct arena *arena, const struct texts *steps, size_t count);
