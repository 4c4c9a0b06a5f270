/* A drag's button, or a click's modifier keys. If the command is lost, the broker has another worker let go. */
#pragma once

#include "service/broker/request.h"

/* Stores what the request is about to press, or with NULL that all is up again. False: it must not press. */
bool held_input_record(struct request *request, const cJSON *held);

/* The request has ended. Whatever it still holds is now the broker's to release. */
void held_input_abandon(struct request *request, int64_t now);

/* True while a button is down that nobody holds on purpose. Nothing may act until it is up. */
bool held_input_is_stray(const struct broker *broker, int64_t now);

/* Starts the release, if it is due. */
void held_input_tend(struct broker *broker, int64_t now);
int64_t held_input_wake_time(const struct broker *broker);
