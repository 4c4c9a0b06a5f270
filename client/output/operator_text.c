#include "client/output/operator_text.h"

#include "client/output/std_streams.h"
#include "common/base/text.h"

#include <stdio.h>

#define SAY(...) output_line(OUTPUT_DATA, COLOUR_NONE, __VA_ARGS__)
#define HEAD(...) output_line(OUTPUT_DATA, COLOUR_BOLD, __VA_ARGS__)

const char *format_span(int64_t ms, char text[SPAN_TEXT_SIZE])
{
    long long seconds = ms / 1000;
    if (seconds < 1)
        snprintf(text, SPAN_TEXT_SIZE, "%dms", (int)ms);
    else if (seconds < 60)
        snprintf(text, SPAN_TEXT_SIZE, "%.1fs", (double)ms / 1000);
    else if (seconds < 3600)
        snprintf(text, SPAN_TEXT_SIZE, "%lldm %llds", seconds / 60, seconds % 60);
    else
        snprintf(text, SPAN_TEXT_SIZE, "%lldh %lldm", seconds / 3600, seconds / 60 % 60);
    return text;
}

static void print_holder(const cJSON *holder)
{
    char held[SPAN_TEXT_SIZE], left[SPAN_TEXT_SIZE];
    if (!cJSON_IsObject(holder)) {
        SAY("Holder: none");
        return;
    }
    bool idle = json_has(holder, "leftMs");
    SAY("Holder: owner %d (%s, PID %d, %s), turn %d, held for %s: %s%s%s%s", json_int(holder, "owner"),
        json_text_or(holder, "kind", ""), json_int(holder, "pid"), json_text_or(holder, "verb", "no command"),
        json_int(holder, "turn"), format_span(json_integer(holder, "heldMs"), held), json_text_or(holder, "state", ""),
        idle ? ", " : "", idle ? format_span(json_integer(holder, "leftMs"), left) : "", idle ? " left" : "");
}

static void print_commands(const cJSON *commands, const char *time_member)
{
    const cJSON *command;
    cJSON_ArrayForEach (command, commands) {
        char span[SPAN_TEXT_SIZE], ticket[24] = "-";
        if (json_has(command, "ticket"))
            snprintf(ticket, sizeof ticket, "%lld", (long long)json_integer(command, "ticket"));
        SAY("  %6s  %5d  %-9s  %6d  %-16s  %-16s  %7s  %s%s", ticket, json_int(command, "owner"),
            json_text_or(command, "kind", ""), json_int(command, "pid"), json_text_or(command, "verb", "-"),
            json_text_or(command, "mode", ""), format_span(json_integer(command, time_member), span),
            json_has(command, "reason") ? "waiting: " : "running", json_text_or(command, "reason", ""));
    }
}

void print_status(const cJSON *status)
{
    char span[SPAN_TEXT_SIZE];
    const cJSON *running = json_get(status, "running"), *waiters = json_get(status, "waiters"), *worker;
    HEAD("Broker %s, PID %d, session %d, up %s", json_text_or(status, "version", ""), json_int(status, "pid"),
         json_int(status, "session"), format_span(json_integer(status, "uptimeMs"), span));
    if (json_has(status, "storeProblem"))
        output_line(OUTPUT_DATA, COLOUR_RED, "Mutations are refused: %s", json_text_or(status, "storeProblem", ""));
    if (json_has(status, "pauseLeftMs"))
        output_line(OUTPUT_DATA, COLOUR_YELLOW, "Paused for another %s",
                    format_span(json_integer(status, "pauseLeftMs"), span));
    else if (json_flag(status, "paused"))
        output_line(OUTPUT_DATA, COLOUR_YELLOW, "Paused until 'winapp-ui broker resume'");
    if (json_flag(status, "personActive"))
        output_line(OUTPUT_DATA, COLOUR_YELLOW, "A person is active: actions that need the foreground wait another %s",
                    format_span(json_integer(status, "quietInMs"), span));
    print_holder(json_get(status, "holder"));

    SAY("Commands: %d running, %d waiting", cJSON_GetArraySize(running), json_int(status, "queueDepth"));
    if (cJSON_GetArraySize(running) || cJSON_GetArraySize(waiters))
        HEAD("  TICKET  OWNER  KIND          PID  VERB              MODE                 TIME  STATE");
    print_commands(running, "runningMs");
    print_commands(waiters, "waitedMs");

    SAY("Workers: %d", cJSON_GetArraySize(json_get(status, "workers")));
    if (cJSON_GetArraySize(json_get(status, "workers")))
        HEAD("     PID  TARGET  GENERATION  STATE");
    cJSON_ArrayForEach (worker, json_get(status, "workers"))
        SAY("  %6d  %6d  %10d  %s", json_int(worker, "pid"), json_int(worker, "targetPid"),
            json_int(worker, "generation"), json_text_or(worker, "state", ""));
}

static void add_span(struct buffer *line, const char *label, const cJSON *entry, const char *member)
{
    char span[SPAN_TEXT_SIZE];
    if (json_has(entry, member))
        buffer_printf(line, ", %s %s", label, format_span(json_integer(entry, member), span));
}

static void print_log_entry(const cJSON *entry)
{
    struct buffer line = {0};
    bool is_turn = text_equal(json_text(entry, "event"), "turn");
    if (json_has(entry, "verb"))
        buffer_printf(&line, "owner %d  %s (%s)", json_int(entry, "owner"), json_text_or(entry, "verb", ""),
                      json_text_or(entry, "mode", ""));
    else if (is_turn)
        buffer_printf(&line, "owner %d  turn %d ended", json_int(entry, "owner"), json_int(entry, "turn"));
    else
        buffer_printf(&line, "%s, PID %d", json_text_or(entry, "event", ""), json_int(entry, "pid"));
    if (json_integer(entry, "targetPid"))
        buffer_printf(&line, ", target PID %d", json_int(entry, "targetPid"));
    add_span(&line, "waited", entry, "waitedMs");
    add_span(&line, "for the person", entry, "personMs");
    add_span(&line, is_turn ? "held" : "ran", entry, "durationMs");
    if (json_has(entry, "outcome"))
        buffer_printf(&line, ": %s", json_text_or(entry, "outcome", ""));
    if (json_has(entry, "error"))
        buffer_printf(&line, " [%s]", json_text_or(entry, "error", ""));
    if (json_has(entry, "cause"))
        buffer_printf(&line, " (cause: %s)", json_text_or(entry, "cause", ""));
    SAY("%s  %s", json_text_or(entry, "time", ""), line.data);
    buffer_free(&line);
}

static void print_statistics(const cJSON *statistics)
{
    const cJSON *grouping, *group;
    HEAD("%d commands in the journal", json_int(statistics, "commands"));
    cJSON_ArrayForEach (grouping, statistics) {
        if (grouping->child)
            HEAD("%s", grouping->string);
        cJSON_ArrayForEach (group, grouping)
            SAY("  %-34s %8d", group->string, group->valueint);
    }
}

void print_operator_result(enum verb_view view, const cJSON *value)
{
    const cJSON *entry;
    switch (view) {
    case VIEW_STATUS:
        print_status(value);
        break;
    case VIEW_JOURNAL:
        cJSON_ArrayForEach (entry, json_get(value, "entries"))
            print_log_entry(entry);
        break;
    case VIEW_STATISTICS:
        print_statistics(value);
        break;
    case VIEW_TRACE:
    case VIEW_LINES:
        break;
    }
}

void print_live_event(enum verb_view view, const cJSON *event)
{
    switch (view) {
    case VIEW_STATUS:
        if (!output_clear_screen())
            SAY("%s", "");
        print_status(event);
        break;
    case VIEW_JOURNAL:
        print_log_entry(event);
        break;
    case VIEW_TRACE:
        SAY("%s  %6d  %s", json_text_or(event, "time", ""), json_int(event, "pid"), json_text_or(event, "text", ""));
        break;
    case VIEW_STATISTICS:
    case VIEW_LINES:
        break;
    }
}
