/* The date and time picker. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_date_picker;
