#include "service/elements/text_span.h"

#include "common/base/text.h"

/* What follows `phrase` at the start of `text`, or NULL if it is not there. */
static const char *skip(const char *text, const char *phrase)
{
    while (*phrase) {
        bool line_ends = (*text == '\r' || *text == '\n') && (*phrase == '\r' || *phrase == '\n');
        if (!line_ends && *text != *phrase)
            return NULL;
        text += 1 + (*text == '\r' && text[1] == '\n');
        phrase += 1 + (*phrase == '\r' && phrase[1] == '\n');
    }
    return text;
}

bool text_same_but_for_line_ends(const char *a, const char *b)
{
    const char *rest = skip(a, b);
    return rest && !*rest;
}

static int advance(const char **cursor, const char *to)
{
    int units = 0;
    while (*cursor < to)
        units += text_next(cursor) > 0xFFFF ? 2 : 1;
    return units;
}

int text_span_find(const char *document, const char *phrase, int occurrence, struct text_span *span)
{
    int count = 0, at = 0;
    while (*document && *phrase) {
        const char *end = skip(document, phrase);
        int start = at;
        at += advance(&document, end ? end : document + 1);
        count += end != NULL;
        if (end && count == occurrence)
            *span = (struct text_span){start, at};
    }
    return count;
}
