#include "client/cli/result_schema.h"

#include "common/verbs/list.h"

#include <stdlib.h>
#include <string.h>

static void add_fields(cJSON *definitions, cJSON *schema, const struct shape *shape, bool present);

static cJSON *of_type(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    json_set_text(schema, "type", type);
    return schema;
}

static cJSON *array_of(cJSON *items)
{
    cJSON *schema = of_type("array");
    json_set(schema, "items", items);
    return schema;
}

static cJSON *new_object(void)
{
    cJSON *schema = of_type("object");
    json_set(schema, "required", cJSON_CreateArray());
    json_set(schema, "properties", cJSON_CreateObject());
    return schema;
}

static cJSON *reference_to(cJSON *definitions, const struct shape *shape)
{
    /* It is entered before its fields are, since a shape may contain itself. */
    if (!json_has(definitions, shape->name))
        add_fields(definitions, json_set(definitions, shape->name, new_object()), shape, true);
    cJSON *schema = cJSON_CreateObject();
    char *path = text_format("#/$defs/%s", shape->name);
    json_set_text(schema, "$ref", path);
    free(path);
    return schema;
}

static cJSON *one_of_words(const char *words)
{
    cJSON *schema = cJSON_CreateObject();
    json_set(schema, "enum", shape_words(words));
    return schema;
}

static cJSON *or_null(cJSON *value)
{
    cJSON *schema = cJSON_CreateObject(), *choices = json_set(schema, "anyOf", cJSON_CreateArray());
    cJSON_AddItemToArray(choices, value);
    cJSON_AddItemToArray(choices, of_type("null"));
    return schema;
}

static cJSON *schema_of_field(cJSON *definitions, const struct field *field)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_FILLED:
        return field->words ? one_of_words(field->words) : of_type("string");
    case FIELD_FLAG:
        return of_type("boolean");
    case FIELD_INTEGER:
    case FIELD_LARGE:
    case FIELD_SOME:
    case FIELD_HANDLE:
        return of_type("integer");
    case FIELD_REAL:
        return of_type("number");
    case FIELD_TEXTS:
        return array_of(of_type("string"));
    case FIELD_INTEGERS:
        return array_of(of_type("integer"));
    case FIELD_OBJECT:
    case FIELD_INLINE:
        return reference_to(definitions, field->shape);
    case FIELD_LIST:
        return array_of(reference_to(definitions, field->shape));
    case FIELD_ERROR:
        return reference_to(definitions, &shown_error_shape);
    case FIELD_MAPS:
        return array_of(of_type("object"));
    case FIELD_MAP:
        break;
    }
    return of_type("object");
}

/* `present` is false for the fields of an inline part that may be absent as a whole. */
static void add_fields(cJSON *definitions, cJSON *schema, const struct shape *shape, bool present)
{
    char key[KEY_SIZE];
    for (const struct field *field = shape->fields(); field->name; field++) {
        bool required = present && !(field->traits & MAYBE);
        if (field->traits & (UNSENT | UNLISTED))
            continue;
        if (field->type == FIELD_INLINE) {
            add_fields(definitions, schema, field->shape, required);
            continue;
        }
        cJSON *value = schema_of_field(definitions, field);
        json_set(json_get(schema, "properties"), shape_key(field->name, key),
                 field->traits & OR_NULL ? or_null(value) : value);
        if (required)
            cJSON_AddItemToArray(json_get(schema, "required"), cJSON_CreateString(key));
    }
}

/* NULL for a verb that has no result. */
static cJSON *schema_of_result(cJSON *definitions, const struct verb *verb)
{
    if (verb->array_name)
        return schema_of_field(definitions, verb->result->fields());
    cJSON *schema = new_object();
    add_fields(definitions, schema, verb->result, true);
    if (!json_get(schema, "properties")->child) {
        cJSON_Delete(schema);
        return NULL;
    }
    if (verb_place(verb) != PLACE_CLIENT)
        add_fields(definitions, schema, &remarks_shape, true);
    if (verb_changes_a_window(verb))
        add_fields(definitions, schema, &tree_report_shape, false);
    if (verb->traits & VERB_MUTATES)
        add_fields(definitions, schema, &aftermath_shape, true);
    if (verb->mode != MODE_NONE)
        add_fields(definitions, schema, &turn_report_shape, true);
    return schema;
}

cJSON *result_schema_definitions(void)
{
    cJSON *definitions = cJSON_CreateObject();
    cJSON_Delete(reference_to(definitions, &shown_error_shape));
    char name[KEY_SIZE];
    for (size_t i = 0; i < VERB_COUNT; i++)
        json_set(definitions, verb_dashed_name(all_verbs[i], name), schema_of_result(definitions, all_verbs[i]));
    return definitions;
}
