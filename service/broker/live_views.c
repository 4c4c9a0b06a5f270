#include "service/broker/live_views.h"

#include "common/base/text.h"
#include "common/win/trace.h"
#include "service/broker/finish.h"
#include "service/broker/report.h"
#include "service/broker/trace_lines.h"
#include "service/store/journal.h"

#include <stdlib.h>

enum {
    LOG_PAGE = 500,
    WATCHER_BACKLOG_LIMIT = 256 * 1024
};

static cJSON *status_as_json(const struct broker *broker, int64_t now)
{
    struct arena arena = {0};
    struct broker_status_result status = report_status(&arena, broker, now);
    cJSON *json = shape_to_json(&broker_status_result_shape, &status);
    arena_free(&arena);
    return json;
}

static void feed_status(struct request *watcher, int64_t now)
{
    struct buffer shown = {0};
    cJSON *timeless = status_as_json(watcher->broker, 0);
    json_write(&shown, timeless, JSON_WIRE);
    cJSON_Delete(timeless);
    if (!text_equal(shown.data, watcher->last_shown))
        connection_notify(watcher->connection, "update", status_as_json(watcher->broker, now), NULL, 0);
    free(watcher->last_shown);
    watcher->last_shown = shown.data;
}

/* A page at a time, so that a long journal holds nobody up. True if it has more to do. */
static bool feed_log(struct request *watcher)
{
    cJSON *entries = journal_read(&watcher->broker->ledger.database, watcher->last_sequence, LOG_PAGE);
    int count = cJSON_GetArraySize(entries);
    cJSON *lists = cJSON_CreateObject();
    json_set(lists, "entries", entries);
    if (count)
        watcher->last_sequence = json_integer(entries->child->prev, "sequence");

    if (count < LOG_PAGE && !verb_is_live(watcher->verb, watcher->args)) {
        cJSON *reply = cJSON_CreateObject();
        json_set(json_set(reply, "value", cJSON_CreateObject()), "entries", cJSON_CreateArray());
        json_set(reply, "lists", lists);
        finish_request(watcher, reply);
        return false;
    }
    if (count)
        connection_notify(watcher->connection, "items", lists, NULL, 0);
    else
        cJSON_Delete(lists);
    return count == LOG_PAGE;
}

static bool is_behind(const struct request *watcher)
{
    return channel_backlog(watcher->connection->channel) > WATCHER_BACKLOG_LIMIT;
}

/* Nothing keeps a trace, so a watcher that is behind loses lines, and is told how many. */
static void feed_trace(struct request *watcher, const cJSON *entries)
{
    if (is_behind(watcher)) {
        watcher->lines_lost += cJSON_GetArraySize(entries);
        return;
    }
    if (!entries && !watcher->lines_lost)
        return;
    cJSON *lists = cJSON_CreateObject();
    cJSON *list = json_set(lists, "entries", cJSON_CreateArray());
    if (watcher->lines_lost) {
        char *text = text_format("%lld lines were lost: this client fell behind", (long long)watcher->lines_lost);
        cJSON_AddItemToArray(list, trace_lines_entry(GetCurrentProcessId(), text));
        free(text);
        watcher->lines_lost = 0;
    }
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        cJSON_AddItemToArray(list, json_copy(entry));
    connection_notify(watcher->connection, "items", lists, NULL, 0);
}

static void feed_traces(struct broker *broker)
{
    cJSON *entries = trace_lines_take();
    bool watched = false;
    for (struct request *request = broker->requests; request; request = request->next) {
        if (request->state == REQUEST_WATCHING && request->verb->view == VIEW_TRACE) {
            feed_trace(request, entries);
            watched = true;
        }
    }
    cJSON_Delete(entries);
    trace_lines_switch(broker, watched);
}

int64_t live_views_feed(struct broker *broker, int64_t now)
{
    int64_t wake = TURN_NEVER;
    for (struct request *request = broker->requests; request; request = request->next) {
        if (request->state != REQUEST_WATCHING || is_behind(request))
            continue;
        if (request->verb->view == VIEW_STATUS) {
            feed_status(request, now);
        } else if (request->verb->view == VIEW_JOURNAL) {
            if (feed_log(request))
                wake = now;
        }
    }
    if (trace_is_on)
        feed_traces(broker);
    return wake;
}
