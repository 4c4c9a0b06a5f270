#include "client/mcp/mcp_steps.h"

#include "client/batch/batch_line.h"
#include "client/mcp/mcp_protocol.h"
#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/verbs/list.h"

/* Some hosts send null for every argument that the model left out. */
static void drop_nulls(cJSON *args)
{
    for (cJSON *member = args->child, *next; member; member = next) {
        next = member->next;
        if (cJSON_IsNull(member))
            cJSON_Delete(cJSON_DetachItemViaPointer(args, member));
    }
}

/* Takes `args`. */
static bool add_step(cJSON *steps, const char *tool, cJSON *args, struct error *error)
{
    char key[KEY_SIZE];
    const struct verb *verb = verb_find(tool);
    cJSON *step = json_add_object(steps);
    json_set(step, "args", args);
    if (!mcp_is_tool(verb))
        return error_set(error, ERR_INVALID_ARGUMENTS, "There is no tool '%s'.", tool);
    json_set_text(step, "verb", verb->name);
    drop_nulls(args);
    arguments_convert_types(verb, args);
    const struct option *usual = verb_option_with(verb, OPTION_MCP_DEFAULT);
    if (usual && cJSON_IsObject(args) && !json_has(args, option_key(usual, key)) &&
        !verb_given(verb, args, OPTION_OTHER_VIEW))
        json_set_flag(args, key, true);
    if (verb_runs_until_stopped(verb, args))
        return error_set(error, ERR_INVALID_ARGUMENTS,
                         "A recording needs durationSec here, since nothing else would end it.");
    return true;
}

static bool add_call(cJSON *steps, const char *tool, const cJSON *arguments, struct error *error)
{
    bool has_some = arguments && !cJSON_IsNull(arguments);
    return add_step(steps, tool, has_some ? json_copy(arguments) : cJSON_CreateObject(), error);
}

/* A string or an array of words, as a line of `winapp-ui batch` is. */
static bool add_command_line(cJSON *steps, const cJSON *given, struct error *error)
{
    struct command command;
    struct buffer line = {0};
    if (cJSON_IsString(given))
        buffer_add(&line, given->valuestring);
    else
        json_write(&line, given, JSON_WIRE);
    bool parsed = batch_line_parse(buffer_text(&line), line.size, &command, error);
    buffer_free(&line);
    if (parsed)
        return add_step(steps, command.verb->name, command.args, error);
    cJSON_Delete(command.args);
    return false;
}

static bool add_listed(cJSON *steps, const cJSON *listed, struct error *error)
{
    if (cJSON_IsString(listed) || cJSON_IsArray(listed))
        return add_command_line(steps, listed, error);
    const char *tool = json_text(listed, "tool");
    if (tool && cJSON_GetArraySize(listed) == 1 + json_has(listed, "arguments"))
        return add_call(steps, tool, json_get(listed, "arguments"), error);
    return error_set(error, ERR_INVALID_ARGUMENTS,
                     "A step is {\"tool\": NAME, \"arguments\": {...}} with no other member, or a command line.");
}

static bool is_batch_argument(const cJSON *member)
{
    if (text_equal(member->string, "keepGoing"))
        return cJSON_IsBool(member);
    if (text_equal(member->string, "owner"))
        return cJSON_IsString(member);
    return text_equal(member->string, "steps");
}

static bool add_burst(cJSON *steps, const cJSON *arguments, struct error *error)
{
    const cJSON *listed = json_get(arguments, "steps"), *item;
    size_t number = 0;
    if (!cJSON_IsArray(listed) || !listed->child || cJSON_GetArraySize(listed) > MCP_MAX_STEPS)
        return error_set(error, ERR_INVALID_ARGUMENTS, "steps must be an array of 1 to %d steps.", MCP_MAX_STEPS);
    cJSON_ArrayForEach (item, arguments)
        if (!cJSON_IsNull(item) && !is_batch_argument(item))
            return error_set(error, ERR_INVALID_ARGUMENTS,
                             "'%s' does not fit: batch takes steps, keepGoing (true or false) and owner (text).",
                             item->string);
    cJSON_ArrayForEach (item, listed) {
        number++;
        if (!add_listed(steps, item, error)) {
            mcp_blame_step(error, number);
            return false;
        }
    }
    return true;
}

cJSON *mcp_steps(const cJSON *request, struct error *error)
{
    const cJSON *params = json_get(request, "params"), *arguments = json_get(params, "arguments");
    cJSON *steps = cJSON_CreateArray();
    bool understood;
    if (mcp_is_burst(request))
        understood = add_burst(steps, arguments, error);
    else
        understood = add_call(steps, json_text(params, "name"), arguments, error);
    if (understood)
        return steps;
    cJSON_Delete(steps);
    return NULL;
}

void mcp_blame_step(struct error *error, size_t number)
{
    error_reword(error, "Step %zu: %s No step was run.", number, error->message);
}
