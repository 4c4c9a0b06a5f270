/* Who is at the other end of a pipe, and what it may do. */
#pragma once

#include "common/win/admission.h"
#include "service/broker/connection.h"

/* Call it once something has been read from the pipe. Fills `error` for ADMIT_NOBODY. */
enum admission client_check(const struct connection *connection, struct error *error);
