/* Ends a turn that has outlasted max-turn-sec, at a point where that spoils no job. */
#pragma once

#include "service/broker/state.h"

void turn_limit_enforce(struct broker *broker, int64_t now);
