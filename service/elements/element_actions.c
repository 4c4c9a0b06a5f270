#include "service/elements/element_actions.h"

#define ROW(name, its_pattern, it_runs_handler) [name] = {.pattern = (its_pattern), .runs_handler = (it_runs_handler)},

const struct element_action element_actions[ELEMENT_ACTION_COUNT] = {ELEMENT_ACTIONS(ROW)};
