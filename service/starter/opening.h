/* Starts a program in the way that its kind needs. */
#pragma once

#include "service/starter/program_search.h"

#include <windows.h>

/*
 * `arguments` is the first of a list of texts, or NULL. `pid` stays 0 where the shell does not tell it. The process's
 * handle is left open, so that the PID stays its own for as long as we run.
 */
bool opening_start(const struct program *program, const cJSON *arguments, DWORD *pid, struct arena *arena,
                   struct error *error);
