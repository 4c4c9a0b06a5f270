/* The bounded record of what happened. An entry is a JSON object whose members are the journal's columns. */
#pragma once

#include "common/base/json.h"
#include "common/verbs/operator.h"
#include "service/store/database.h"

enum {
    JOURNAL_KEPT_ENTRIES = 50000
};

/* Takes `entry`, and stamps it with the time. */
void journal_write(struct database *database, const char *event, cJSON *entry);

int64_t journal_newest(struct database *database);

/* An array of at most `limit` entries after that sequence number, oldest first. */
cJSON *journal_read(struct database *database, int64_t after, int64_t limit);

/* Counts of the commands in the journal, grouped as `broker stats` shows them. */
struct broker_stats_result journal_statistics(struct database *database, struct arena *arena);
