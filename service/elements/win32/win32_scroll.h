/* A window's standard scroll bars. */
#pragma once

#include "service/elements/win32/win32_node.h"

void win32_read_scroll(struct element *element);
void win32_scroll(struct link *link, const struct action_request *request);
void win32_reveal(struct link *link, struct element *element);
