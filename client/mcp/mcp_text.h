/* A step's answer as the text that a model reads: the command line's, and what only the JSON would have told. */
#pragma once

#include "client/transport/step.h"

/* Adds at least one line, and no line end after the last. */
void mcp_text_add(struct buffer *text, const struct step *step);
