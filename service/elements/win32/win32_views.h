/* List views, their headers, and tree views. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_list_view, kind_header, kind_tree_view;
