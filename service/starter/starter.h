/*
 * `winapp-broker starter TOKEN`: a short-lived child of the client, which starts what `launch` names. It has the
 * client's user, no elevation and the user's whole environment, and keeps the shell's DLLs out of the client.
 */
#pragma once

#include <stdbool.h>
#include <wchar.h>

/* Answers one request on the pipe that `token` names. The answer goes on to the worker as it is. */
bool starter_serve(const wchar_t *token);
