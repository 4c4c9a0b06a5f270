/* What changed between two brief views. */
#pragma once

#include "common/verbs/shared_results.h"

/* The lines that went, and then those that came or changed, each with its `change`. They point into both views. */
struct brief_line_list brief_diff(struct arena *arena, struct brief_line_list before, struct brief_line_list after);
