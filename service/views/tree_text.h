/* A tree, or its changes, as lines of text. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/inspecting.h"

void tree_text_show(const struct tree_report *tree, struct lines *out);
