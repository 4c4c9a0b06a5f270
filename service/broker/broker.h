/* The broker: one per user and session. Its one thread never waits for anyone. */
#pragma once

#include "common/win/endpoint.h"
#include "service/broker/state.h"

/* Serves until it is stopped. */
enum broker_exit broker_run(const struct broker_options *options, struct error *error);
