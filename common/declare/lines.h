/* The text output of a command, which a verb's show function makes from its result. */
#pragma once

#include "common/declare/verb.h"

struct lines {
    void (*add)(void *context, const char *list, cJSON *line); /* takes the line, in the form of the pipe */
    void *context;
    struct arena *arena;
    const char *ending; /* if set, it joins the next note */
};

void lines_data(struct lines *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A whole text as data, with its own lines and tabs. The client keeps its control characters from a console. */
void lines_block(struct lines *out, const char *text);

/* Information, which --quiet drops. */
void lines_note(struct lines *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* These go to standard error. */
void lines_warning(struct lines *out, const char *text);
void lines_error(struct lines *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text from a user or an application must pass through this, or through arena_quoted(), on its way to a line. */
const char *lines_safe(struct lines *out, const char *text);

/* An element as the caller named it, if the caller gave a selector. */
const char *lines_subject(struct lines *out, const struct common_args *args, const char *otherwise);
