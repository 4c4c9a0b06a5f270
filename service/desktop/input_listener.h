/* Hears each key and mouse event of the session, on a thread of its own, and passes it to presence.h. */
#pragma once

#include <stdbool.h>

struct input_listener;

/* NULL if it cannot start. A process can have one at a time. */
struct input_listener *input_listener_start(void);

/* Raw input leaves out text that is injected as Unicode. Hearing that too takes a hook, which slows every key. */
void input_listener_hear_text(struct input_listener *listener, bool wanted);

/* Waits for its thread. Accepts NULL. */
void input_listener_stop(struct input_listener *listener);
