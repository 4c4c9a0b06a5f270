/* What an operator has set with `broker config`. The store keeps it. */
#pragma once

#include "service/broker/state.h"

/* Reads the settings from the store, and puts them into effect. */
void settings_load(struct broker *broker);
