/* Reads an element's children, and notes what its container leaves out. */
#pragma once

#include "service/elements/element.h"

bool uia_read_children(struct element *parent, const struct children_request *request, struct error *error);
