/* Memory that is freed all at once, so that a result can point to whatever it needs. */
#pragma once

#include "common/base/json.h"

/* Starts zeroed. */
struct arena {
    struct arena_entry *entries;
    size_t count, capacity;
};

/* Zeroed, and never NULL. */
void *arena_new(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);

void arena_hold(struct arena *arena, void *object, void (*release)(void *object));

/* These return what they adopt or copy, and accept NULL. */
const char *arena_adopt(struct arena *arena, char *text);
const cJSON *arena_adopt_json(struct arena *arena, cJSON *json);
const char *arena_text(struct arena *arena, const char *text);

const char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* An application's text made safe for one line of a terminal. NULL reads as "". */
const char *arena_one_line(struct arena *arena, const char *text); /* only where it ends the line, or is our caller's */
const char *arena_quoted(struct arena *arena, const char *text);
const char *arena_one_word(struct arena *arena, const char *text); /* quoted only if it could pass for several */

/* As it is to be pasted into a command. */
const char *arena_selector(struct arena *arena, const char *selector);

void arena_free(struct arena *arena);
