#include "client/transport/step_run.h"

#include "client/transport/broker_start.h"
#include "client/transport/exchange.h"
#include "client/transport/nesting.h"
#include "common/base/text.h"

#include <string.h>

static void finish_files(struct step *step)
{
    struct buffer notes = {0};
    struct error error = {0};
    cJSON *fields = cJSON_CreateObject();
    if (step->error)
        error_from_json(&error, step->error);
    if (!output_files_finish(step->files, step->value, &notes, &error, fields)) {
        step_fail(step, &error);
        json_merge(step->error, fields);
        fields = NULL;
    }
    for (char *line = notes.data; !text_empty(line);) {
        char *end = line + strcspn(line, "\n");
        bool more = *end != '\0';
        *end = '\0';
        json_set_text(json_add_object(step->lines), "note", line);
        line = end + more;
    }
    cJSON_Delete(fields);
    buffer_free(&notes);
}

static void warn_of_job(struct step *step)
{
    static const char warning[] = "The broker could not leave this program's job, so it may end with it, for every "
                                  "agent. Install the service, or run 'winapp-ui broker start' outside that job first.";
    json_set_text(json_add_object(step->lines), "warning", warning);
    if (!cJSON_IsObject(step->value))
        return;
    if (!json_has(step->value, "warnings"))
        json_set(step->value, "warnings", cJSON_CreateArray());
    cJSON_AddItemToArray(json_get(step->value, "warnings"), cJSON_CreateString(warning));
}

void step_run(struct step *step, struct link *link)
{
    cJSON *lists = exchange_run(step, link);
    step->lines = json_take(lists, "lines");
    if (!step->lines)
        step->lines = cJSON_CreateArray();
    if (json_has(step->value, "windows") && json_has(lists, "elements"))
        nest_elements(json_get(step->value, "windows"), json_take(lists, "elements"));
    if (cJSON_IsObject(step->value))
        json_merge(step->value, lists);
    else
        cJSON_Delete(lists);
    if (step->files)
        finish_files(step);
    if (step->value && broker_start_take_job_warning())
        warn_of_job(step);

    /* list-windows gives a bare array, which has no room for it. */
    cJSON *answer = step->error ? step->error : step->value;
    if (cJSON_IsObject(answer))
        json_set(answer, "coordination", json_copy(step->coordination));
}

void step_end_burst(struct link *link)
{
    if (link->pipe)
        link_send(link, rpc_notification("endBurst", NULL));
}
