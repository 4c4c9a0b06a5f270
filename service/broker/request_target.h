/* Which window a request means. */
#pragma once

#include "service/broker/request.h"

/* The first call fixes the target, and a later one checks it after a wait. */
bool resolve_target(struct request *request, struct error *error);
