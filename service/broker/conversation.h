/* What a client says: its hello, then one command at a time, with that command's cancel and answers. */
#pragma once

#include "service/broker/state.h"

/* Takes the pipe of a client that has just connected. */
void conversation_open(struct broker *broker, HANDLE pipe);

/* Closes those that have not said hello in time. Returns when to look again. */
int64_t conversations_tend(struct broker *broker, int64_t now);
void conversations_close(struct broker *broker);
