/* Wakes wait-for when a window's structure or state changes. */
#pragma once

#include "service/elements/element.h"

/* Without an event it only makes the application keep its tree up to date. */
void *uia_watch(struct element *root, HANDLE event);
void uia_unwatch(struct provider *provider, void *watch);
