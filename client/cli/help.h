#pragma once

#include "common/declare/verb.h"

/* For one verb, or for the program if `verb` is NULL. */
void help_print(const struct verb *verb);
