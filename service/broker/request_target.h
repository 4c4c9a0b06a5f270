/* Which window a request means. */
#pragma once

#include "service/broker/request.h"

/* The first call fixes the target, and a later one checks it after a wait. */
bool resolve_target(struct request *request, struct error *error);

/* A verb without a target, such as launch, names its window in its result. The owner has then used that window. */
void remember_result_window(const struct request *request, const cJSON *reply);
