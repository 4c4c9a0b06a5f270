/* Finds the items of a long list that are not in the tree. */
#pragma once

#include "service/elements/element.h"

bool uia_find_virtual(struct element *container, const char *text, struct element_list *items, struct error *error);
