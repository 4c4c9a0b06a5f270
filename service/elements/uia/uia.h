/* The provider over UI Automation. Call it from a windowless MTA thread. */
#pragma once

#include "service/elements/element.h"

/* NULL, with provider_unavailable, where the system's UI Automation is missing or has no control patterns. */
struct provider *uia_open(struct error *error);

/* Accepts NULL. Its elements must be gone. */
void uia_close(struct provider *provider);
