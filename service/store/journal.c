#include "service/store/journal.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"

#include <stdio.h>

void journal_write(struct database *database, const char *event, cJSON *entry)
{
    static const char sql[] = "INSERT INTO journal VALUES (NULL, :timeMs, :event, :owner, :ownerKind, :verb, :mode, "
                              ":action, :ticket, :turn, :pid, :targetPid, :waitedMs, :durationMs, :queueDepth, "
                              ":turnAgeMs, :outcome, :error, :cause, :personMs)";
    json_set_text(entry, "event", event);
    json_set_integer(entry, "timeMs", clock_wall());
    sqlite3_stmt *insert = database_query(database, sql, "");
    for (int i = 1; i <= sqlite3_bind_parameter_count(insert); i++) {
        const char *column = sqlite3_bind_parameter_name(insert, i) + 1;
        if (cJSON_IsNumber(json_get(entry, column)))
            sqlite3_bind_int64(insert, i, json_integer(entry, column));
        else
            sqlite3_bind_text(insert, i, json_text(entry, column), -1, SQLITE_STATIC);
    }
    database_change(database, insert);
    cJSON_Delete(entry);
    if (!database->failure)
        database_change(database, database_query(database, "DELETE FROM journal WHERE sequence <= ?", "i",
                                                 sqlite3_last_insert_rowid(database->handle) - JOURNAL_KEPT_ENTRIES));
}

int64_t journal_newest(struct database *database)
{
    return database_integer(database, database_query(database, "SELECT max(sequence) FROM journal", ""));
}

cJSON *journal_read(struct database *database, int64_t after, int64_t limit)
{
    static const char sql[] = "SELECT * FROM journal WHERE sequence > ? ORDER BY sequence LIMIT ?";
    cJSON *entries = cJSON_CreateArray();
    sqlite3_stmt *row = database_query(database, sql, "ii", after, limit);
    while (database_row(database, row)) {
        cJSON *entry = json_add_object(entries);
        for (int i = 0; i < sqlite3_column_count(row); i++) {
            if (sqlite3_column_type(row, i) == SQLITE_INTEGER)
                json_set_integer(entry, sqlite3_column_name(row, i), sqlite3_column_int64(row, i));
            else
                json_set_text(entry, sqlite3_column_name(row, i), (const char *)sqlite3_column_text(row, i));
        }
        char time[CLOCK_TEXT_SIZE];
        clock_format(json_integer(entry, "timeMs"), time);
        json_set_text(entry, "time", time);
    }
    return entries;
}

enum {
    BUCKET_COUNT = 6
};

/* In the order of the query's columns. Without edges, each value is its own group. */
static const struct grouping {
    size_t offset;
    int64_t edges[BUCKET_COUNT];
} groupings[] = {
    {offsetof(struct broker_stats_result, events)},
    {offsetof(struct broker_stats_result, verbs)},
    {offsetof(struct broker_stats_result, modes)},
    {offsetof(struct broker_stats_result, owner_kinds)},
    {offsetof(struct broker_stats_result, actions)},
    {offsetof(struct broker_stats_result, outcomes)},
    {offsetof(struct broker_stats_result, errors)},
    {offsetof(struct broker_stats_result, wait_ms), {0, 100, 1000, 5000, 30000, 120000}},
    {offsetof(struct broker_stats_result, queue_depth), {0, 1, 2, 4, 8, 16}},
    {offsetof(struct broker_stats_result, turn_age_ms), {0, 1000, 5000, 30000, 120000, 600000}},
    {offsetof(struct broker_stats_result, person_ms), {0, 100, 1000, 5000, 30000, 120000}},
};

static cJSON *empty_groups(const struct grouping *grouping)
{
    cJSON *groups = cJSON_CreateObject();
    for (int i = 0; grouping->edges[1] && i < BUCKET_COUNT; i++) {
        char label[48];
        long long from = grouping->edges[i];
        if (i == BUCKET_COUNT - 1)
            snprintf(label, sizeof label, "%lld+", from);
        else if (grouping->edges[i + 1] == from + 1)
            snprintf(label, sizeof label, "%lld", from);
        else
            snprintf(label, sizeof label, "%lld-%lld", from, (long long)grouping->edges[i + 1] - 1);
        json_set_integer(groups, label, 0);
    }
    return groups;
}

static cJSON *counter_for(cJSON *groups, const struct grouping *grouping, sqlite3_stmt *row, int column)
{
    if (grouping->edges[1]) {
        int bucket = BUCKET_COUNT - 1;
        while (bucket > 0 && sqlite3_column_int64(row, column) < grouping->edges[bucket])
            bucket--;
        return cJSON_GetArrayItem(groups, bucket);
    }
    const char *name = (const char *)sqlite3_column_text(row, column);
    cJSON *counter = json_get(groups, name);
    return counter ? counter : json_set(groups, name, cJSON_CreateNumber(0));
}

struct broker_stats_result journal_statistics(struct database *database, struct arena *arena)
{
    static const char sql[] = "SELECT event, verb, mode, iif(verb IS NULL, NULL, ownerKind), action, outcome, error, "
                              "waitedMs, queueDepth, turnAgeMs, personMs FROM journal";
    struct broker_stats_result statistics = {0};
    cJSON *groups[COUNT_OF(groupings)];
    for (size_t i = 0; i < COUNT_OF(groupings); i++) {
        groups[i] = empty_groups(&groupings[i]);
        *(const cJSON **)((char *)&statistics + groupings[i].offset) = arena_adopt_json(arena, groups[i]);
    }

    sqlite3_stmt *row = database_query(database, sql, "");
    while (database_row(database, row)) {
        for (int i = 0; i < (int)COUNT_OF(groupings); i++) {
            if (sqlite3_column_type(row, i) == SQLITE_NULL)
                continue;
            cJSON *counter = counter_for(groups[i], &groupings[i], row, i);
            cJSON_SetNumberHelper(counter, counter->valuedouble + 1);
        }
    }
    statistics.commands = json_integer(statistics.events, "command");
    return statistics;
}
