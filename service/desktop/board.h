/* A page of memory that a broker and its workers share, for facts that must not wait for a message. */
#pragma once

#include <windows.h>

/* Ticks are GetTickCount64()'s, which is the clock that input is stamped with. */
struct board {
    volatile LONG quiet_ms; /* 0 while the person is not looked for */
    volatile LONG listening;
    volatile LONG waits;           /* how many commands are waiting for something to happen in an application */
    volatile LONG64 person_seen;   /* by clock_now() */
    volatile LONG64 judged_tick;   /* the input up to here has been told apart */
    volatile LONG64 own_tick;      /* the input up to here is ours */
    volatile LONG64 unmarked_tick; /* and up to here, so is injected input without our mark */
    volatile LONG64 recorded_tick; /* the `own_tick` that a successor would find */
};

/* Starts zeroed, and is never NULL. */
struct board *board(void);
