#include "service/broker/local_verbs.h"

#include "common/base/text.h"
#include "service/broker/finish.h"
#include "service/broker/local_call.h"

#define ADAPTERS(id)                                                                                                   \
    static bool run_##id(struct local_call *call)                                                                      \
    {                                                                                                                  \
        return handle_##id(call, (const struct id##_args *)call->request->options, call->result);                      \
    }                                                                                                                  \
    static void print_##id(const struct local_call *call, struct lines *out)                                           \
    {                                                                                                                  \
        show_##id((const struct id##_args *)call->request->options, call->result, out);                                \
    }
VERB_LIST(VERB_SKIP, ADAPTERS, VERB_SKIP)

#define HANDLER(id) [VERB_INDEX_##id] = {run_##id, print_##id},
static const struct {
    bool (*handle)(struct local_call *call);
    void (*show)(const struct local_call *call, struct lines *out);
} handlers[VERB_COUNT] = {VERB_LIST(VERB_SKIP, HANDLER, VERB_SKIP)};

static void add_line(void *reply, const char *list, cJSON *line)
{
    if (!json_has(reply, "lists"))
        json_set(json_set(reply, "lists", cJSON_CreateObject()), list, cJSON_CreateArray());
    cJSON_AddItemToArray(json_get(json_get(reply, "lists"), list), line);
}

static cJSON *make_reply(const struct local_call *call)
{
    const struct request *request = call->request;
    const struct verb *verb = request->verb;
    cJSON *reply = cJSON_CreateObject(), *value = json_set(reply, "value", shape_to_json(verb->result, call->result));
    shape_write(&remarks_shape, &call->remarks, value, NULL);
    if (verb->array_name)
        json_set(reply, "value", json_take(value, verb->array_name));

    const char *output = json_text(request->params, "output");
    if (!text_equal(output, "text") && !text_equal(output, "both"))
        return reply;
    struct lines out = {add_line, reply, call->arena};
    if (*request->target.note)
        lines_note(&out, "%s", request->target.note);
    handlers[verb_index(verb)].show(call, &out);
    for (size_t i = 0; i < call->remarks.warnings.count; i++)
        lines_warning(&out, call->remarks.warnings.items[i]);
    return reply;
}

void local_verb_run(struct request *request)
{
    struct local_call call = {.broker = request->broker, .request = request, .arena = &request->arena};
    call.result = arena_new(call.arena, 1, request->verb->result->size);
    if (!handlers[verb_index(request->verb)].handle(&call))
        finish_with_error(request, &call.error);
    else if (request->state != REQUEST_WATCHING)
        finish_request(request, make_reply(&call));
}
