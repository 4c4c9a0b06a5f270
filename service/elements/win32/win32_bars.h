/* Tabs, toolbars, status bars, and the controls that hold a number. */
#pragma once

#include "service/elements/win32/win32_node.h"

extern const struct kind kind_tabs, kind_toolbar, kind_status_bar, kind_trackbar, kind_progress_bar, kind_spinner;
