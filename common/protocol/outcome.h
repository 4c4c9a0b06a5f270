/* How a command ended, in the words that a worker and the broker must both use. */
#pragma once

#include "common/base/error.h"

enum outcome {
    OUTCOME_NONE,
    OUTCOME_VERIFIED,  /* done, and read back */
    OUTCOME_DELIVERED, /* done, with nothing to read back */
    OUTCOME_REFUSED,   /* nothing happened */
    OUTCOME_UNKNOWN
};

/* NULL for OUTCOME_NONE. */
const char *outcome_name(enum outcome outcome);

/* The application let a deadline pass. Returns false. */
bool outcome_fail_not_responding(struct error *error);
