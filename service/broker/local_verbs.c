#include "service/broker/local_verbs.h"

#include "common/base/text.h"
#include "service/broker/finish.h"
#include "service/broker/local_call.h"

#define HANDLER(id) [VERB_INDEX_##id] = handle_##id,
static local_handler *const handlers[VERB_COUNT] = {VERB_LIST(VERB_SKIP, HANDLER, VERB_SKIP)};

static cJSON *take_reply(struct local_call *call)
{
    cJSON *reply = cJSON_CreateObject();
    json_set(reply, "value", call->result);
    call->result = NULL;
    if (cJSON_GetArraySize(call->lines)) {
        json_set(json_set(reply, "lists", cJSON_CreateObject()), "lines", call->lines);
        call->lines = NULL;
    }
    return reply;
}

void local_verb_run(struct request *request)
{
    struct local_call call = {
        .broker = request->broker, .request = request, .args = request->args, .result = cJSON_CreateObject()};
    const char *output = json_text(request->params, "output");
    if (text_equal(output, "text") || text_equal(output, "both"))
        call.lines = cJSON_CreateArray();
    if (*request->target.note)
        local_say(&call, LINE_NOTE, "%s", request->target.note);

    if (!handlers[verb_index(request->verb)](&call))
        finish_with_error(request, &call.error);
    else if (request->state != REQUEST_WATCHING)
        finish_request(request, take_reply(&call));
    cJSON_Delete(call.result);
    cJSON_Delete(call.lines);
}
