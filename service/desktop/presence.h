/* Whether a person is at the keyboard or the mouse. Any input that is not ours counts, and only its time is kept. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

/* Marks our own events, in their extra information: "WAUI". */
#define PRESENCE_OWN_MARK 0x57415549

enum {
    PRESENCE_POLL_MS = 20 /* how often a gesture that rests looks for the person */
};

/* Judges the session's latest input, if nobody has yet. Returns when the person was last seen, by clock_now(), or 0. */
int64_t presence_look(void);

/* Looks, and fails with user_active until there has been quiet for long enough. */
bool presence_check(struct error *error);

enum presence_source {
    PRESENCE_NOBODY,   /* it is ours, or it changes nothing */
    PRESENCE_INJECTED, /* without our mark */
    PRESENCE_FROM_DEVICE
};

/* Says whether each event is being passed to the next two functions. */
void presence_set_listening(bool listening);

/* For each event as it happens: a key or a button, and a movement with its message's time. */
void presence_hear(enum presence_source source);
void presence_hear_move(enum presence_source source, unsigned long stamp);

enum own_input {
    OWN_INPUT_MARKED,
    OWN_INPUT_WITH_ALT_GR, /* Windows adds a Left Ctrl without our mark (g_AltGrExtraInfo in AutoHotkey) */
    OWN_INPUT_OF_PROVIDER, /* Windows' own proxies act on menus and lists by injecting input */
    OWN_INPUT_OF_POINTER   /* touch and pen, from which Windows makes mouse events a little later */
};

/* These go around whatever injects input for us. */
void presence_begin_own_input(enum own_input kind);
void presence_end_own_input(enum own_input kind);
