/* `service install` and `service uninstall`, for a machine that does without the MSI. */
#pragma once

#include "common/base/error.h"

/* Registers this executable where it is, and starts it. */
bool setup_install(struct error *error);

/* Waits for the service to stop, and removes it. */
bool setup_uninstall(struct error *error);
