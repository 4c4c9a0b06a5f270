/* The selected text of a classic edit or a rich edit. */
#pragma once

#include "service/elements/win32/win32_node.h"

kind_action win32_select_edit_text, win32_select_rich_text;

/* For the caller to free. */
char *win32_read_edit_selection(struct link *link, struct element *edit);
char *win32_read_rich_selection(struct link *link, struct element *edit);
