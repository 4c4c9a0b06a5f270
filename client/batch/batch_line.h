/* One line of a batch, as words. */
#pragma once

#include "client/cli/command_line.h"

/* True for a blank line or a comment. */
bool batch_line_is_empty(const char *line, size_t size);

/* Takes a command line, quoted as on Windows, or a JSON array of arguments. Free command->args in either case. */
bool batch_line_parse(const char *line, size_t size, struct command *command, struct error *error);
