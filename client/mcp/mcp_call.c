#include "client/mcp/mcp_call.h"

#include "client/cli/present.h"
#include "client/mcp/mcp_protocol.h"
#include "client/transport/step_run.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/list.h"

#include <stdlib.h>
#include <wincrypt.h>

static bool report_progress(struct step *step, const char *event, const cJSON *details)
{
    struct mcp_call *call = step->context;
    const cJSON *token = json_get(json_get(json_get(call->request, "params"), "_meta"), "progressToken");
    if (!token || !(text_equal(event, "queued") || text_equal(event, "waiting")))
        return true;
    struct buffer message = {0};
    cJSON *params = cJSON_CreateObject();
    present_wait(&message, step->verb->name, details, false);
    json_set(params, "progressToken", json_copy(token));
    json_set_integer(params, "progress", ++call->progress);
    json_set_text(params, "message", message.data);
    buffer_free(&message);
    return stream_write_frame(call->out, rpc_notification("notifications/progress", params), NULL, 0);
}

/* crypt32 loads user32, so it is left alone until there is an image. */
static void add_image(cJSON *content, const struct buffer *png)
{
    DWORD size = (DWORD)(png->size / 3 + 1) * 4 + 1;
    char *text = memory_new(size, 1);
    if (CryptBinaryToStringA((const BYTE *)png->data, (DWORD)png->size, CRYPT_STRING_BASE64 | CRYPT_STRING_NOCRLF, text,
                             &size)) {
        cJSON *image = json_add_object(content);
        json_set_text(image, "type", "image");
        json_set_text(image, "mimeType", *png->data == '\xff' ? "image/jpeg" : "image/png");
        json_set_text(image, "data", text);
    }
    free(text);
}

/* The text is what a model reads, so it is the command line's, which is far shorter than the JSON. */
static void add_text(cJSON *content, const struct step *step)
{
    struct buffer text = {0};
    const cJSON *line;
    if (json_flag(step->coordination, "interrupted"))
        buffer_add(&text, "Interrupted: another owner used the desktop since your last turn.\n");
    cJSON_ArrayForEach (line, step->lines)
        buffer_printf(&text, "%s\n", line->child->valuestring);
    if (step->error)
        buffer_printf(&text, "%s: %s %s\n", json_text_or(step->error, "code", ""),
                      json_text_or(step->error, "message", ""), json_text_or(step->error, "recoveryHint", ""));
    const char *outcome = json_text(step->error, "outcome");
    if (outcome)
        buffer_printf(&text, "Outcome: %s\n", outcome);
    if (text.size)
        text.data[text.size - 1] = '\0';
    cJSON *item = json_add_object(content);
    json_set_text(item, "type", "text");
    json_set_text(item, "text", buffer_text(&text));
    buffer_free(&text);
}

/* Adds the step's content, and returns its structured result, which must be an object. */
static cJSON *take_answer(cJSON *content, struct step *step)
{
    const struct buffer *png = step->files && !step->error ? output_files_image(step->files) : NULL;
    add_text(content, step);
    if (png)
        add_image(content, png);
    cJSON *answer = step->error ? step->error : step->value;
    const char *wrapper = step->error ? "error" : step->verb->array_name;
    bool bare = !step->error && !step->verb->array_name;
    step->error = step->value = NULL;
    if (bare)
        return answer;
    cJSON *wrapped = cJSON_CreateObject();
    json_set(wrapped, wrapper, answer);
    return wrapped;
}

static cJSON *tool_result(const struct mcp_call *call, cJSON *content, cJSON *structured, bool failed)
{
    cJSON *result = cJSON_CreateObject();
    json_set(result, "content", content);
    json_set(result, "structuredContent", structured);
    json_set_flag(result, "isError", failed);
    return mcp_result(call->request, result);
}

static cJSON *refuse(const struct mcp_call *call, struct step *step, size_t number)
{
    cJSON *content = cJSON_CreateArray();
    if (number) {
        char *message = text_format("Step %zu: %s No step was run.", number, json_text_or(step->error, "message", ""));
        json_set_text(step->error, "message", message);
        free(message);
    }
    return tool_result(call, content, take_answer(content, step), true);
}

static cJSON *run_steps(struct mcp_call *call, struct step *steps, size_t count, bool keep_going)
{
    cJSON *content = cJSON_CreateArray(), *answers = cJSON_CreateArray(), *structured;
    bool failed = false;
    for (size_t i = 0; i < count && (!failed || keep_going); i++) {
        step_run(&steps[i], &call->link);
        failed |= steps[i].error || (steps[i].burst && steps[i].exit_code);
        cJSON_AddItemToArray(answers, take_answer(content, &steps[i]));
    }
    if (steps[0].burst) {
        step_end_burst(&call->link);
        structured = cJSON_CreateObject();
        json_set(structured, "steps", answers);
    } else {
        structured = cJSON_DetachItemViaPointer(answers, answers->child);
        cJSON_Delete(answers);
    }
    return tool_result(call, content, structured, failed);
}

cJSON *mcp_call_run(struct mcp_call *call)
{
    struct error error;
    cJSON *asked = mcp_steps(call->request, &error), *reply = NULL;
    const cJSON *arguments = json_get(json_get(call->request, "params"), "arguments");
    bool burst = mcp_is_burst(call->request);
    struct step *steps = memory_new((size_t)cJSON_GetArraySize(asked), sizeof *steps);
    size_t count = 0;
    if (!asked) {
        step_fail(&steps[count++], &error);
        reply = refuse(call, steps, 0);
    }
    for (cJSON *item = asked ? asked->child : NULL; item && !reply; item = item->next) {
        struct step *step = &steps[count++];
        *step = (struct step){.verb = verb_find(json_text(item, "verb")),
                              .args = json_take(item, "args"),
                              .output = "both",
                              .burst = burst,
                              .in_memory = true,
                              .cancel = call->cancel,
                              .listener = report_progress,
                              .context = call};
        if (!step_prepare(step, json_text_or(arguments, "owner", call->owner)))
            reply = refuse(call, step, burst ? count : 0);
    }
    if (!reply)
        reply = run_steps(call, steps, count, json_flag(arguments, "keepGoing"));
    for (size_t i = 0; i < count; i++)
        step_free(&steps[i]);
    free(steps);
    cJSON_Delete(asked);
    return reply;
}
