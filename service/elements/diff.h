/* What changed between two trees, each a flat array of elements in depth-first order. */
#pragma once

#include "common/base/json.h"

/*
 * Turns each element's `depth` into links: its `key` (its selector, with #2, #3 and so on for repeats), and the
 * keys of its `parent` and of the sibling that it comes `after`, where it has them.
 */
void diff_link(cJSON *elements);

/*
 * For linked trees: {"added": [element], "removed": [key], "changed": [{"key", member: value}]}, where a null value
 * removes the member. NULL if they are the same.
 */
cJSON *diff_trees(const cJSON *before, const cJSON *after);
