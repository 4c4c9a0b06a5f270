/* Keeps the watchers supplied: `broker status --watch`, `broker log` and `broker trace`. */
#pragma once

#include "service/broker/state.h"

/* Sends each whatever is new. Returns when to look again. */
int64_t live_views_feed(struct broker *broker, int64_t now);
