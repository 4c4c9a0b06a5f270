#include "client/cli/schema.h"

#include "client/cli/result_schema.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/verbs/list.h"

#include <stdlib.h>

/* A model's tool list repeats this in every tool, so it gets the short form. */
static void describe_window(cJSON *schema, bool for_model)
{
    static const char *const types[] = {"integer", "string"};
    if (for_model) {
        json_set(schema, "type", cJSON_CreateStringArray(types, COUNT_OF(types)));
        return;
    }
    json_remove(schema, "type");
    cJSON *choices = json_set(schema, "anyOf", cJSON_CreateArray());
    json_set_text(json_add_object(choices), "type", "integer");
    json_set(json_add_object(choices), "enum", shape_words(RECALL_WORDS));
}

static cJSON *schema_of_value(const struct option *option, bool for_model)
{
    static const char *const types[] = {"boolean", "string", "integer", "number", "string", "integer", "array"};
    struct error unused;
    cJSON *schema = cJSON_CreateObject();
    json_set_text(schema, "type", types[option->type]);
    if (option->type == OPTION_HANDLE)
        describe_window(schema, for_model);
    if (option->words)
        json_set(schema, "enum", shape_words(option->words));
    if (option->type == OPTION_LIST)
        json_set_text(json_set(schema, "items", cJSON_CreateObject()), "type", "string");
    json_set_text(schema, "description", for_model && option->short_help ? option->short_help : option->help);
    if (for_model)
        return schema;
    if (option->type == OPTION_INTEGER || option->type == OPTION_REAL) {
        json_set_real(schema, "minimum", option->min);
        json_set_real(schema, "maximum", option->max);
    }
    if (option->fallback)
        json_set(schema, "default", argument_from_text(option, option->fallback, &unused));
    return schema;
}

cJSON *schema_of_arguments(const struct verb *verb, bool for_model)
{
    char key[KEY_SIZE];
    cJSON *schema = cJSON_CreateObject();
    json_set_text(schema, "type", "object");
    cJSON *properties = json_set(schema, "properties", cJSON_CreateObject());
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++) {
        if (for_model && !verb_lists_option(verb, option))
            continue;
        json_set(properties, option_key(option, key), schema_of_value(option, for_model));
        if (!(option->traits & OPTION_REQUIRED))
            continue;
        if (!json_has(schema, "required"))
            json_set(schema, "required", cJSON_CreateArray());
        cJSON_AddItemToArray(json_get(schema, "required"), cJSON_CreateString(key));
    }
    if (!for_model)
        json_set_flag(schema, "additionalProperties", false);
    return schema;
}

static cJSON *describe_verb(const struct verb *verb)
{
    char key[KEY_SIZE];
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "description", verb->help);
    if (verb->alias)
        json_set(json, "aliases", shape_words(verb->alias));
    json_set_text(json, "mode", verb_mode_name(verb->mode));
    json_set_flag(json, "mutates", verb->traits & VERB_MUTATES);
    json_set_flag(json, "runsInClient", verb_place(verb) == PLACE_CLIENT);
    json_set_text(json, "example", verb->example);
    cJSON *arguments = json_set(json, "arguments", cJSON_CreateObject());
    cJSON *options = json_set(json, "options", cJSON_CreateObject());
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++) {
        bool positional = option->traits & OPTION_POSITIONAL;
        char *name = text_format("%s%s", positional ? "" : "--", option->name);
        cJSON *entry = json_set(positional ? arguments : options, name, schema_of_value(option, false));
        json_set_text(entry, "key", option_key(option, key));
        json_set_flag(entry, "required", option->traits & OPTION_REQUIRED);
        json_set_flag(entry, "local", option->traits & OPTION_LOCAL);
        if (option->traits & (OPTION_READS_STDIN | OPTION_LIVE))
            json_set_flag(entry, "terminalOnly", true);
        if (positional)
            json_set_integer(entry, "order", (int64_t)i);
        if (option->alias)
            json_set(entry, "aliases", shape_words((const char[]){'-', option->alias, '\0'}));
        free(name);
    }
    json_set(json, "inputSchema", schema_of_arguments(verb, false));
    return json;
}

cJSON *schema_of_command_line(const struct verb *verb)
{
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "name", verb ? verb->name : "winapp-ui");
    json_set_text(json, "version", WINAPP_UI_VERSION);
    json_set_text(json, "schemaVersion", "1.0");
    if (verb) {
        json_merge(json, describe_verb(verb));
        return json;
    }
    cJSON *subcommands = json_set(json, "subcommands", cJSON_CreateObject());
    for (size_t i = 0; i < VERB_COUNT; i++)
        json_set(subcommands, all_verbs[i]->name, describe_verb(all_verbs[i]));
    json_set(json, "results", result_schema_definitions());
    return json;
}
