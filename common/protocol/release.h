/* The command that only the broker sends: let go of the input that a lost command left pressed. */
#pragma once

#include "common/verbs/verb.h"

/* It is not in the list of verbs, so no client can name it. Its arguments are what the lost command stored. */
extern const struct verb release_verb;
