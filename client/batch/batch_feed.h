/* Standard input as lines, read ahead on a thread of its own so that "!cancel" can overtake a waiting step. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

struct fed_line {
    struct fed_line *next;
    int number;
    char *text; /* NULL if the line could not be read; `error` says why */
    size_t size;
    struct error *error;
    bool cancelled;
};

/* `cancel` is set whenever the current line is cancelled, by "!cancel" or by `interrupt`. */
void feed_start(HANDLE interrupt, HANDLE cancel);

/* Waits for the next line that is not blank or a comment. It lasts until the next call. NULL at the end. */
const struct fed_line *feed_next(void);
