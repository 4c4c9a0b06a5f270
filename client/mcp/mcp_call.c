#include "client/mcp/mcp_call.h"

#include "client/cli/present.h"
#include "client/mcp/mcp_protocol.h"
#include "client/mcp/mcp_steps.h"
#include "client/mcp/mcp_text.h"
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

/* Frees the buffer. */
static void add_text(cJSON *content, struct buffer *text)
{
    cJSON *item = json_add_object(content);
    json_set_text(item, "type", "text");
    json_set_text(item, "text", buffer_text(text));
    buffer_free(text);
}

/* `number` is the step's place in a batch, or 0. */
static void add_content(cJSON *content, const struct step *step, size_t number)
{
    struct buffer text = {0};
    const struct buffer *png = step->error ? NULL : output_files_image(step->files);
    if (number)
        buffer_printf(&text, "Step %zu, %s:\n", number, step->verb->name);
    mcp_text_add(&text, step);
    add_text(content, &text);
    if (png)
        add_image(content, png);
}

/* Structured content must be an object. */
static cJSON *take_structured(struct step *step)
{
    cJSON *answer = step->error ? step->error : step->value;
    const char *wrapper = step->error ? "error" : step->verb->array_name;
    step->error = step->value = NULL;
    if (!wrapper)
        return answer;
    cJSON *wrapped = cJSON_CreateObject();
    json_set(wrapped, wrapper, answer);
    return wrapped;
}

/* Given both, some hosts show the model only the structured content (anthropics/claude-code#79944, #54737). */
static cJSON *tool_result(const struct mcp_call *call, cJSON *content, cJSON *structured, bool failed)
{
    cJSON *result = cJSON_CreateObject();
    json_set(result, "content", content);
    if (call->structured)
        json_set(result, "structuredContent", structured);
    else
        cJSON_Delete(structured);
    json_set_flag(result, "isError", failed);
    return mcp_result(call->request, result);
}

static cJSON *refuse(const struct mcp_call *call, struct step *step, size_t number)
{
    struct error error;
    cJSON *content = cJSON_CreateArray();
    if (number) {
        error_from_json(&error, step->error);
        mcp_blame_step(&error, number);
        step_fail(step, &error);
    }
    add_content(content, step, 0);
    return tool_result(call, content, take_structured(step), true);
}

static cJSON *run_alone(struct mcp_call *call, struct step *step)
{
    cJSON *content = cJSON_CreateArray();
    step_run(step, &call->link);
    bool failed = step->error != NULL;
    add_content(content, step, 0);
    return tool_result(call, content, take_structured(step), failed);
}

static cJSON *run_burst(struct mcp_call *call, struct step *steps, size_t count, bool keep_going)
{
    cJSON *content = cJSON_CreateArray(), *structured = cJSON_CreateObject();
    cJSON *answers = json_set(structured, "steps", cJSON_CreateArray());
    bool failed = false;
    size_t done = 0;
    for (; done < count && (!failed || keep_going); done++) {
        step_run(&steps[done], &call->link);
        failed |= steps[done].error || steps[done].exit_code;
        add_content(content, &steps[done], done + 1);
        cJSON_AddItemToArray(answers, take_structured(&steps[done]));
    }
    step_end_burst(&call->link);
    if (done < count) {
        struct buffer text = {0};
        buffer_printf(&text, "Step %zu of %zu failed, so the rest were not run.", done, count);
        add_text(content, &text);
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
                              .output = call->structured ? "both" : "text",
                              .burst = burst,
                              .in_memory = true,
                              .only_apps = call->only_apps,
                              .cancel = call->cancel,
                              .listener = report_progress,
                              .context = call};
        if (!step_prepare(step, burst ? json_text_or(arguments, "owner", call->owner) : call->owner))
            reply = refuse(call, step, burst ? count : 0);
    }
    if (!reply && burst)
        reply = run_burst(call, steps, count, json_flag(arguments, "keepGoing"));
    else if (!reply)
        reply = run_alone(call, steps);
    for (size_t i = 0; i < count; i++)
        step_free(&steps[i]);
    free(steps);
    cJSON_Delete(asked);
    return reply;
}
