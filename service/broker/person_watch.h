/* Tells the scheduler of the person's input. The broker listens for that only while agents are acting. */
#pragma once

#include "service/broker/state.h"

/* Passes on what has been heard. It costs no system call. */
void person_watch_report(struct broker *broker, int64_t now);

/* The same, after asking Windows about the time when nobody was listening. */
void person_watch_look(struct broker *broker, int64_t now);

/* Starts and stops the listener. Returns when it next needs a look. */
int64_t person_watch_tend(struct broker *broker, int64_t now);
void person_watch_close(struct broker *broker);
