/* Which of the windows that --app matches a command goes to. Pure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A family is a main window with its dialogs and popups. */
struct window_candidate {
    uint64_t window, family;
    uint32_t pid;
    bool family_counts; /* its main window is one that a person would call a window */
    bool is_popup, enabled, in_front;
    int64_t area;
    int recency; /* of this owner's last use of the family: 0 for never, and higher for later */
};

enum window_guess {
    GUESS_NOTHING,        /* a mutation: another family may be another agent's */
    GUESS_WITHIN_PROCESS, /* a read of a named process */
    GUESS_ANYTHING        /* a read by title */
};

enum window_reason {
    WINDOW_AMBIGUOUS,
    WINDOW_ONLY_FAMILY,
    WINDOW_LAST_USED,
    WINDOW_GUESSED
};

struct window_choice {
    enum window_reason reason;
    size_t index;
};

/* There is at least one candidate, and they are in Z order. */
struct window_choice window_choose(const struct window_candidate *candidates, size_t count, enum window_guess guess);
