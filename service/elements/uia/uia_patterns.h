/* An element's control patterns, as COM interfaces. */
#pragma once

#include "service/elements/uia/uia_calls.h"

/* For the caller to release. NULL, with the error set, unless the element has the pattern now. */
void *uia_get_pattern(struct element *element, enum pattern pattern, struct error *error);
