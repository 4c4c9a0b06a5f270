/* Keeps the store in step with the broker, and brings a broker back from the store. */
#pragma once

#include "service/broker/request.h"

/* Confirms that a predecessor's workers are gone, and restores its turn and its waiters. */
bool ledger_open(struct broker *broker, struct error *error);
void ledger_close(struct broker *broker, bool stopped_cleanly);

/* Writes whatever has changed, in one transaction. */
bool ledger_commit(struct broker *broker, struct error *error);

/* Unless these succeed, the action must not happen. */
bool ledger_record_dispatch(struct request *request, struct error *error);
bool ledger_record_held_input(struct broker *broker, const cJSON *held);

/* True if this request id has been dispatched, or if the store can no longer rule that out. */
bool ledger_may_have_dispatched(struct request *request);

/* A journal entry about the broker itself. `cause` may be NULL. */
void ledger_note(struct broker *broker, const char *event, const char *cause);
