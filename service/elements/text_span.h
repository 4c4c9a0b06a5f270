/* Where a phrase is in a document, in the UTF-16 units that Windows counts. Pure. */
#pragma once

#include <stdbool.h>

struct text_span {
    int start, end;
};

/*
 * Counts the places that hold `phrase`, which do not overlap, and gives the one that is number `occurrence`, from 1.
 * Case counts, and any line end matches any other.
 */
int text_span_find(const char *document, const char *phrase, int occurrence, struct text_span *span);

bool text_same_but_for_line_ends(const char *a, const char *b);
