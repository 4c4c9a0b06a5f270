/* One element as a line of the brief view: its data, and its text. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/shared_results.h"
#include "service/elements/element.h"

/* All but its selector. The element needs its state, and this may read its content. The arena owns the texts. */
bool brief_line_of(struct arena *arena, struct element *element, struct brief_line *line, struct error *error);

struct brief_line brief_line_copy(struct arena *arena, const struct brief_line *line);

/* A copy of `text` that is no longer than a line shows. It notes a cut in the line. */
const char *brief_line_text(struct arena *arena, struct brief_line *line, const char *text, size_t most);

/* The value and the states, each after a space. */
void brief_line_add_state(struct buffer *out, const struct brief_line *line);

void brief_lines_show(struct brief_line_list lines, struct lines *out);
