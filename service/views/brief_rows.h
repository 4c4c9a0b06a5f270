/* What the brief view says of a grid or a long list: its size, its headers and a few rows. */
#pragma once

#include "service/worker/call.h"

enum {
    BRIEF_MOST_ROWS = 5
};

struct brief_rows {
    struct brief_line rows[BRIEF_MOST_ROWS];
    size_t count;
};

/* Completes the container's line. A list that has no columns gets only its size, and no rows. */
bool brief_rows_read(struct call *call, struct arena *arena, struct element *container, struct brief_line *line,
                     struct brief_rows *rows);
