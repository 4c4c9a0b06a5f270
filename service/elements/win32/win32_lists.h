/* List boxes and combo boxes, whose messages Windows carries between processes. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_list_box, kind_combo_box, kind_combo_frame, kind_combo_list;
