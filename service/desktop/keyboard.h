/* Chords and text, as real input or as posted messages, for the keyboard layout of the receiving thread. */
#pragma once

#include "common/grammar/keys.h"

#include <windows.h>

enum {
    KEYBOARD_BATCH = 16, /* characters; applications lose some of a longer burst */
    KEYBOARD_MAX_EVENTS = KEYBOARD_BATCH * 4
};

struct keyboard {
    HKL layout;
    bool caps_lock;
    bool ends_batch_at_unicode; /* a character that has no plain key is the last of its batch */
};

struct keyboard keyboard_of(HWND window);

/* The window that has the focus inside the top-level window of `window`, or else `window`. */
HWND keyboard_focus(HWND window);

/* Finds the key for each chord that ends in a character. */
bool keyboard_resolve(const struct keyboard *keyboard, struct keys *keys, struct error *error);

/* Both return a count of events, in which every press has its release. The second moves `*text` past one batch. */
size_t keyboard_chord_events(const struct keyboard *keyboard, const struct key_action *chord,
                             INPUT events[KEYBOARD_MAX_EVENTS]);
size_t keyboard_text_events(const struct keyboard *keyboard, const char **text, INPUT events[KEYBOARD_MAX_EVENTS]);

/* Presses the chord's held keys, or lets go of them in reverse. Returns the count of events. */
size_t keyboard_held_events(const struct keyboard *keyboard, const struct key_action *chord, bool down, INPUT *events);

bool keyboard_post_chord(const struct keyboard *keyboard, HWND window, const struct key_action *chord,
                         struct error *error);

/* Posts one batch, and moves `*text` past what was posted. */
bool keyboard_post_text(HWND window, const char **text, struct error *error);
