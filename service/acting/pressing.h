#pragma once

#include "service/acting/person.h"
#include "service/elements/select/select.h"

struct invocation {
    const char *word, *pattern_name;
    enum pattern pattern;
    enum action action;
};

/* Does what the word of --action names, or if that is NULL, what a click would. */
enum outcome pressing_invoke(struct person *person, struct element *element, const char *word,
                             const struct invocation **used);

/* What an element must offer for that. */
enum purpose pressing_purpose(const char *word);

/* Invokes, toggles, selects, expands or collapses, as a person would. */
enum outcome pressing_do(struct person *person, struct element *element, enum action action);

/* A three-state box may need two steps, through `indeterminate`. Does nothing if it is in that state already. */
enum outcome pressing_toggle_to(struct person *person, struct element *element, enum toggle_state wanted);

/* Picks the item, and closes the drop-down. */
enum outcome pressing_pick(struct person *person, struct element *combo, struct element *item);
