/* An element as users see it: the data of its JSON, and its line of text. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/shared_results.h"
#include "service/elements/element.h"

/* For an element whose state has been read. The arena owns the texts. */
struct shown_element shown_element_of(struct arena *arena, struct element *element);
struct shown_element *shown_element_new(struct arena *arena, struct element *element);

/* `brief` is uncut, and has no state markers. */
const char *shown_element_line(struct lines *out, const struct shown_element *element, bool brief);
