/* Hears each key and mouse event of the session, on a thread of its own, and passes it to presence.h. */
#pragma once

#include <stdbool.h>

struct input_listener;

/*
 * NULL if it cannot start. A process can have one at a time. Raw input leaves out text that is injected as Unicode, as
 * a screen keyboard's is. Hearing that takes a hook, which holds up the session's keys while this process is stopped.
 */
struct input_listener *input_listener_start(bool with_hook);

/* Waits for its thread. Accepts NULL. */
void input_listener_stop(struct input_listener *listener);
