/* What comes before a person's action: the window is in front, and the element has the focus. */
#pragma once

#include "service/acting/action.h"

struct person {
    struct call *call;
    bool in_background; /* the foreground and the focus are left alone */
};

/* In the background if --background is given, or if the desktop is locked or disconnected. */
struct person person_for(struct call *call);

/* Commits, and brings the element's window to the front. */
bool person_turn_to(struct person *person, struct element *element);

/* person_turn_to(), and moves the focus as a click would. `way` says whether the action depends on the focus. */
bool person_approach(struct person *person, struct element *element, enum action action, enum way way);

/* Settles the outcome, which in the background is at best `delivered`. */
bool person_conclude(struct person *person, enum outcome outcome);
