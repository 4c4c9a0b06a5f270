#include "client/cli/present.h"

#include "client/output/operator_text.h"
#include "client/output/std_streams.h"
#include "common/base/text.h"

void present_wait(struct buffer *out, const char *verb, const cJSON *wait, bool verbose)
{
    const char *reason = json_text(wait, "reason");
    const cJSON *holder = json_get(wait, "holder");
    char span[SPAN_TEXT_SIZE];
    buffer_printf(out, "'%s' has waited %s for the desktop: ", verb, format_span(json_integer(wait, "waitedMs"), span));
    if (text_equal(reason, "paused"))
        buffer_add(out, "an operator has paused it for a person to use");
    else if (text_equal(reason, "person"))
        buffer_add(out, "it waits for the person who is using the keyboard or the mouse");
    else if (text_equal(reason, "own_command"))
        buffer_add(out, "an earlier command of this owner is still running");
    else
        buffer_printf(out, "another owner has held it for %s", format_span(json_integer(holder, "heldMs"), span));
    buffer_printf(out, "; %d ahead.", json_int(wait, "ahead"));
    if (verbose && holder)
        buffer_printf(out, " Holder: owner %d, PID %d, %s (%s).", json_int(holder, "owner"), json_int(holder, "pid"),
                      json_text_or(holder, "verb", "no command"), json_text_or(holder, "state", ""));
    if (verbose)
        buffer_printf(out, " Queue depth %d, ticket %lld.", json_int(wait, "queueDepth"),
                      (long long)json_integer(wait, "ticket"));
}

bool present_event(struct step *step, const char *event, const cJSON *details)
{
    bool as_json = text_equal(step->output, "json"), chatty = !as_json && !json_flag(step->args, "quiet");
    if (text_equal(event, "waiting") && chatty) {
        struct buffer notice = {0};
        present_wait(&notice, step->verb->name, details, json_flag(step->args, "verbose"));
        output_line(OUTPUT_DIAGNOSTICS, COLOUR_DIM, "%s Ctrl+C cancels.", notice.data);
        buffer_free(&notice);
    } else if (text_equal(event, "output") && as_json) {
        cJSON *shown = json_copy(details);
        json_remove(shown, "text");
        output_json(OUTPUT_DIAGNOSTICS, shown, JSON_COMPACT);
        cJSON_Delete(shown);
    } else if (text_equal(event, "output") && chatty) {
        output_line(OUTPUT_DATA, COLOUR_NONE, "%s", json_text_or(details, "text", ""));
    } else if (text_equal(event, "update") || text_equal(event, "entry")) {
        if (as_json)
            output_json(OUTPUT_DATA, details, JSON_COMPACT);
        else
            print_live_event(step->verb->view, details);
    } else {
        return true;
    }
    /* A live view whose reader has gone has no reason to go on. */
    bool has_reader = output_flush();
    return has_reader || step->verb->mode != MODE_NONE;
}

void present_error(const cJSON *error, bool as_json, const char *where)
{
    if (as_json) {
        cJSON *envelope = cJSON_CreateObject();
        json_set(envelope, "error", json_copy(error));
        output_json(OUTPUT_DIAGNOSTICS, envelope, JSON_COMPACT);
        cJSON_Delete(envelope);
        return;
    }
    output_line(OUTPUT_DIAGNOSTICS, COLOUR_RED, "❌ %s%s [%s]", where ? where : "", json_text_or(error, "message", ""),
                json_text_or(error, "code", ""));
    if (json_has(error, "recoveryHint"))
        output_line(OUTPUT_DIAGNOSTICS, COLOUR_NONE, "   %s", json_text(error, "recoveryHint"));
}

static void present_lines(const struct step *step, const char *where)
{
    const cJSON *line;
    cJSON_ArrayForEach (line, step->lines) {
        if (json_has(line, "data"))
            output_line(OUTPUT_DATA, COLOUR_NONE, "%s", json_text_or(line, "data", ""));
        else if (json_has(line, "warning"))
            output_line(OUTPUT_DIAGNOSTICS, COLOUR_YELLOW, "⚠ %s", json_text_or(line, "warning", ""));
        else if (json_has(line, "error"))
            output_line(OUTPUT_DIAGNOSTICS, COLOUR_RED, "[ERROR] - %s%s", where ? where : "",
                        json_text_or(line, "error", ""));
        else if (!json_flag(step->args, "quiet"))
            output_line(OUTPUT_DATA, COLOUR_NONE, "%s", json_text_or(line, "note", ""));
    }
}

void present_answer(const struct step *step, enum json_style style, const char *where)
{
    bool as_json = text_equal(step->output, "json");
    bool was_live = step->verb && verb_is_live(step->verb, step->args);
    if (!as_json && json_flag(step->coordination, "interrupted"))
        output_line(
            OUTPUT_DIAGNOSTICS, COLOUR_YELLOW,
            "⚠ Interrupted: a person or another owner used the desktop since this owner's last turn. Look again.");
    if (!as_json && json_flag(step->args, "verbose") && step->coordination)
        output_line(OUTPUT_DIAGNOSTICS, COLOUR_DIM, "Waited %d ms; %d commands of other owners are waiting.",
                    json_int(step->coordination, "waitedMs"), json_int(step->coordination, "waiting"));
    if (step->error) {
        present_error(step->error, as_json, where);
    } else if (as_json && !was_live) {
        output_json(OUTPUT_DATA, step->value, style);
    } else if (!was_live) {
        print_operator_result(step->verb->view, step->value);
        present_lines(step, where);
    }
}
