/* Switches tracing in the broker and its workers, and gathers their lines from whichever thread has them. */
#pragma once

#include "service/broker/state.h"

void trace_lines_switch(struct broker *broker, bool on);

/* Brings a worker that has just greeted us into line. */
void trace_lines_welcome(const struct broker *broker, struct pool_worker *worker);

/* The entries since the last call, as an array for the caller to free; NULL if there are none. */
cJSON *trace_lines_take(void);

/* One entry, stamped with the time. */
cJSON *trace_lines_entry(unsigned long pid, const char *text);
