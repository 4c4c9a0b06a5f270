/* Buttons, labels and edits. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_button, kind_static, kind_edit, kind_rich_edit;
