/* A window's name, AutomationId and access key. Each is for the caller to free, and NULL if there is none. */
#pragma once

#include "service/elements/win32/win32_node.h"

char *win32_name(const struct node *node);
char *win32_automation_id(struct link *link, const struct element *element);
char *win32_access_key(const struct node *node);
