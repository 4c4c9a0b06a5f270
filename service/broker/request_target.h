/* Which window a request means. */
#pragma once

#include "service/broker/request.h"

/* The first call that succeeds fixes the target, and a later one checks it after a wait. */
bool resolve_target(struct request *request, struct error *error);

/* Whether this failure means only that the application is not there yet, and the verb is one that waits for it. */
bool target_may_yet_come(const struct request *request, enum error_code code);

/* Drops the target, and has it looked for again shortly. False once the verb has waited as long as it was told to. */
bool target_seek_later(struct request *request, int64_t now);

/* Notes the windows that a reply names, for the owner's next `-a`, `-w last` and `-w opened`. */
void remember_reply_windows(const struct request *request, const cJSON *reply);
