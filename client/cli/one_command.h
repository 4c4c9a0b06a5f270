/* The usual run of the client: one command, sent to this session's broker. */
#pragma once

#include "client/cli/program.h"

/* Gives the text of --stdin to the option that takes it. Does nothing without --stdin. */
bool one_command_read_stdin(const struct command *command, struct error *error);

/* Takes the arguments as they were typed. */
client_program one_command_main;
