/* What changed between two trees, each a flat list of elements in depth-first order. */
#pragma once

#include "common/verbs/inspecting.h"

/*
 * A copy in which each element's `depth` has become links: its `key` (its selector, with #2, #3 and so on for
 * repeats), and the keys of its `parent` and of the sibling that it comes `after`, where it has them.
 */
struct shown_element_list diff_link(struct arena *arena, struct shown_element_list elements);

/*
 * The linked elements that were added, the keys that were removed, and {"key", member: value} for each that changed,
 * where a null value removes the member. It has no status yet, and points into both trees. NULL if they are the same.
 */
struct diff *diff_trees(struct arena *arena, struct shown_element_list before, struct shown_element_list after);
