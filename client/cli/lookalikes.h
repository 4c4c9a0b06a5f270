/* What copying from a document, a web page or a terminal leaves in a command line: quotes, spaces and dashes that only
 * look right. */
#pragma once

#include "common/base/error.h"

/* Fails, naming the character at `at`, if it is one. A dash counts only where it begins an option. */
bool lookalikes_check_character(const char *at, bool begins_word, struct error *error);

/* Makes the hint of an error name the first one in `text`. False if there is none. */
bool lookalikes_hint_at(const char *text, struct error *error);
