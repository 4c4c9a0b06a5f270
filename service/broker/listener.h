/* The named pipe that clients connect to. */
#pragma once

#include "service/broker/state.h"

bool listener_open(struct broker *broker, struct error *error);

/* If the last attempt to offer a pipe instance failed, tries again. Returns when to look again. */
int64_t listener_tend(struct broker *broker, int64_t now);
void listener_close(struct broker *broker);
