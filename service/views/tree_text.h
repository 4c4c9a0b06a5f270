/* A tree, or its changes, as lines of text. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/inspecting.h"

void tree_text_show(const struct tree_report *tree, struct lines *out);

/* Whether its lines show that window or, for a popup, its items. Accepts a NULL tree. */
bool tree_text_tells_of(const struct tree_report *tree, const struct named_window *window);
