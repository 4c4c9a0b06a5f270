/* Sends a prepared step, and puts its answer together from the pieces that come back. */
#pragma once

#include "client/transport/link.h"
#include "client/transport/step.h"

/* Opens the link if need be, and reopens it after a broker crash. */
void step_run(struct step *step, struct link *link);
void step_end_burst(struct link *link);
