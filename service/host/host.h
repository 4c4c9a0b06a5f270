/* The Windows service: keeps a broker running in each session. It opens no pipe and reads nothing from users. */
#pragma once

#include "common/base/error.h"

enum {
    HOST_SETTLE_MS = 25000 /* for running commands at a stop; Windows Installer waits 30 s for a service */
};

/* Returns when the service has stopped. Fails unless the service manager started this process. */
bool host_run(struct error *error);
