/* Windows gives a program one line, which its C runtime splits into words. Pure. */
#pragma once

#include "common/base/buffer.h"

/* Appends `word` so that it arrives as one argument. It is also quoted if it holds any of `delimiters`. */
void quoting_add_word(struct buffer *line, const char *word, const char *delimiters);
