/* Runs the verbs that common/verbs/list.h gives to the broker. Their handlers are in the other *_verbs.c files. */
#pragma once

#include "service/broker/request.h"

/* Finishes the request, unless its handler has made it a live view. */
void local_verb_run(struct request *request);
