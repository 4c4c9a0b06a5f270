/* What someone who typed an unknown verb may have meant. */
#pragma once

#include "common/base/error.h"

/* Fails with invalid_arguments, and fills the error's suggestions. */
bool suggestions_fail_unknown_verb(const char *typed, struct error *error);
