/* Starting this session's broker, so that any number of clients get one between them. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

/* True from the moment that a broker is elected, a little before its pipe opens. */
bool broker_is_running(void);

/* True means "try the pipe again". */
bool broker_start(int64_t until, struct error *error);

/* True once, after this process has started a broker that could not leave its job. */
bool broker_start_take_job_warning(void);
