#include "common/protocol/outcome.h"

const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {NULL, "verified", "delivered", "refused", "unknown"};
    return names[outcome];
}

bool outcome_fail_not_responding(struct error *error)
{
    error_set(error, ERR_TARGET_NOT_RESPONDING, "The application is not responding.");
    return error_hint(error, "Try again later, raise --request-timeout, or end it with 'close --force'.");
}
