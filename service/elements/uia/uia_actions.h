/* Carries out an action through its control pattern. */
#pragma once

#include "service/elements/element.h"

enum delivery uia_act(struct element *element, const struct action_request *request, struct error *error);
