/* Carries out the pool's decisions on real workers, and reports what they say and do. */
#pragma once

#include "service/broker/state.h"

/* For the pool inside a `struct broker`. */
extern const struct pool_host worker_process_host;
