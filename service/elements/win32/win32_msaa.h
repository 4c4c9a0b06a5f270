/* Menus, and whatever a window of an unknown class tells Microsoft Active Accessibility. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_menu, kind_other;

/* Takes the type and the checked state of an owner-drawn button from its accessible object. */
void win32_describe_drawn_button(struct link *link, struct element *element);
