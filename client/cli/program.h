/* What the client does once it has parsed a command. Each way of running one is a program. */
#pragma once

#include "client/cli/command_line.h"
#include "common/verbs/list.h"

#include <windows.h>

/* Returns the exit code. `interrupt` is set by Ctrl+C. */
typedef int client_program(const struct command *command, HANDLE interrupt);

/* The verbs that run in the client. Their arguments are valid, and decoded into command->options. */
#define DECLARE_PROGRAM(id) client_program id##_main;
VERB_LIST(VERB_SKIP, VERB_SKIP, DECLARE_PROGRAM)
#undef DECLARE_PROGRAM

/* Reports the error as --json asks, and returns the exit code. */
int program_fail(const struct command *command, const struct error *error);
