/* A step's events and answer, for a person or a script at the command line. */
#pragma once

#include "client/transport/step.h"

/* Waiting notices, live views and recording events, as the step's --json, --quiet and --verbose ask. */
step_listener present_event;

/* `where` goes before an error's message, and may be NULL. */
void present_answer(const struct step *step, enum json_style style, const char *where);
void present_error(const cJSON *error, bool as_json, const char *where);

/* Why a command is waiting, in one sentence, from a `queued` or `waiting` event. */
void present_wait(struct buffer *out, const char *verb, const cJSON *wait, bool verbose);
