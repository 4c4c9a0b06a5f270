/* One line of a batch, as words. */
#pragma once

#include "client/cli/command_line.h"

/*
 * Appends a piece of a batch to `lines`, with LF for each line end: LF, CR, CR LF, or the CR CR LF of a file that was
 * converted twice. *carriage_returns starts at 0, and carries over to the next piece.
 */
void batch_line_add_text(struct buffer *lines, size_t *carriage_returns, const struct buffer *text);

/* True for a blank line or a comment. */
bool batch_line_is_empty(const char *line, size_t size);

/* Takes a command line, quoted as on Windows, or a JSON array of arguments. Free command->args in either case. */
bool batch_line_parse(const char *line, size_t size, struct command *command, struct error *error);
