/* Which elements earn a line of the brief view. Both are pure, and need the element's state. */
#pragma once

#include "service/elements/element.h"

/* Whether its insides are only the parts that make it work, or are out of use. */
bool brief_passes_over(const struct element *element);

/* Needs its children. `above` is the nearest ancestor that has a line, or NULL. */
bool brief_is_worth_a_line(const struct element *element, const struct element *above);
