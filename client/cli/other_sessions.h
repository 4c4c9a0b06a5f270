/* `broker status --session N` and `--all`. */
#pragma once

#include "client/cli/program.h"

/* Takes the arguments as they were typed. */
client_program other_sessions_main;
