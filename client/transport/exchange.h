/* A step's conversation with the broker, and with its successors if it dies. */
#pragma once

#include "client/transport/link.h"
#include "client/transport/step.h"

/* Sets the step's value or error, and returns the lists that were streamed, for the caller to free. */
cJSON *exchange_run(struct step *step, struct link *link);
