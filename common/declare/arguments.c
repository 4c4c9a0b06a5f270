#include "common/declare/arguments.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/grammar/control_types.h"
#include "common/grammar/rows.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *dashes(const struct option *option)
{
    return option->traits & OPTION_POSITIONAL ? "" : "--";
}

static const char *expectation(const struct option *option)
{
    static const char *const by_type[] = {"true or false",  "text",   "a whole number",
                                          "a number",       "a word", "a window handle, last or opened",
                                          "a list of texts"};
    return by_type[option->type];
}

static bool read_handle(const char *text, int64_t *value)
{
    if (!text_starts_with(text, "0x") && !text_starts_with(text, "0X"))
        return text_to_integer(text, value);
    size_t digits = strspn(text + 2, "0123456789abcdefABCDEF");
    *value = strtoll(text + 2, NULL, 16);
    return digits && !text[2 + digits];
}

static enum window_recall recall_of(const char *text)
{
    if (text_is_word(text, "last"))
        return RECALL_LAST;
    return text_is_word(text, "opened") ? RECALL_OPENED : RECALL_NOTHING;
}

/* Since its schema allows text, a model may well quote a handle. NAN if the value is no number. */
static double number_of(const struct option *option, const cJSON *value)
{
    int64_t handle;
    if (option->type != OPTION_HANDLE || !cJSON_IsString(value))
        return cJSON_GetNumberValue(value);
    return read_handle(value->valuestring, &handle) ? (double)handle : NAN;
}

cJSON *argument_from_text(const struct option *option, const char *text, struct error *error)
{
    int64_t integer;
    double real;
    if (option->type == OPTION_TEXT || option->type == OPTION_WORD || option->type == OPTION_LIST)
        return cJSON_CreateString(text);
    if (option->type == OPTION_HANDLE && recall_of(text))
        return cJSON_CreateString(text);
    if (option->type == OPTION_FLAG && (text_is_word(text, "true") || text_is_word(text, "false")))
        return cJSON_CreateBool(text_is_word(text, "true"));
    if ((option->type == OPTION_INTEGER && text_to_integer(text, &integer)) ||
        (option->type == OPTION_HANDLE && read_handle(text, &integer)))
        return cJSON_CreateNumber((double)integer);
    if (option->type == OPTION_REAL && text_to_real(text, &real))
        return cJSON_CreateNumber(real);
    error_set(error, ERR_INVALID_ARGUMENTS, "Cannot parse argument '%s' for '%s%s': expected %s.", text, dashes(option),
              option->name, expectation(option));
    return NULL;
}

/* Case is ignored, and a dash may be typed as an underscore or left out. */
static bool spells(const char *typed, const char *word, size_t length)
{
    for (const char *end = word + length; word < end; word++) {
        if (*word == '-')
            typed += *typed == '-' || *typed == '_';
        else if (tolower((unsigned char)*typed++) != *word)
            return false;
    }
    return !*typed;
}

static bool check_word(const struct option *option, cJSON *value, struct error *error)
{
    for (const char *word = option->words; *word;) {
        size_t length = strcspn(word, "|");
        if (spells(value->valuestring, word, length)) {
            char *spelling = text_format("%.*s", (int)length, word);
            if (!text_equal(spelling, value->valuestring))
                cJSON_SetValuestring(value, spelling);
            free(spelling);
            return true;
        }
        word += length + (word[length] == '|');
    }
    return error_set(error, ERR_INVALID_ARGUMENTS, "Invalid %s%s '%s'. Use one of: %s.", dashes(option), option->name,
                     value->valuestring, option->words);
}

static bool has_type(const struct option *option, const cJSON *value)
{
    const cJSON *item;
    switch (option->type) {
    case OPTION_FLAG:
        return cJSON_IsBool(value);
    case OPTION_TEXT:
    case OPTION_WORD:
        return cJSON_IsString(value);
    case OPTION_REAL:
        return cJSON_IsNumber(value);
    case OPTION_LIST:
        cJSON_ArrayForEach (item, value)
            if (!cJSON_IsString(item))
                return false;
        return cJSON_IsArray(value) && value->child;
    default:
        if (option->type == OPTION_HANDLE && recall_of(cJSON_GetStringValue(value)))
            return true;
        return number_of(option, value) == floor(number_of(option, value));
    }
}

static bool check_value(const struct option *option, cJSON *value, struct error *error)
{
    if (option->type == OPTION_WORD)
        return check_word(option, value, error);
    double max = option->type == OPTION_HANDLE ? UINT32_MAX : option->max;
    double number = number_of(option, value);
    if (number < option->min || number > max)
        return error_set(error, ERR_INVALID_ARGUMENTS, "%s%s must be between %d and %.0f.", dashes(option),
                         option->name, option->min, max);
    return true;
}

static const struct option *option_with_key(const struct verb *verb, const char *wanted)
{
    char key[KEY_SIZE];
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++)
        if (option->name[0] == wanted[0] && text_equal(option_key(option, key), wanted))
            break;
    return option;
}

static bool check_members(const struct verb *verb, const cJSON *args, bool from_pipe, struct error *error)
{
    cJSON *value;
    cJSON_ArrayForEach (value, args) {
        const struct option *option = option_with_key(verb, value->string);
        if (!option || (from_pipe && (option->traits & OPTION_LOCAL)))
            return error_set(error, ERR_INVALID_ARGUMENTS, "'%s' takes no argument '%s'.", verb->name, value->string);
        if (json_get(args, value->string) != value)
            return error_set(error, ERR_INVALID_ARGUMENTS, "'%s' is given twice.", value->string);
        if (!has_type(option, value))
            return error_set(error, ERR_INVALID_ARGUMENTS, "%s%s must be %s.", dashes(option), option->name,
                             expectation(option));
    }
    return true;
}

static bool check_values(const struct verb *verb, const cJSON *args, struct error *error)
{
    cJSON *value;
    cJSON_ArrayForEach (value, args)
        if (!check_value(option_with_key(verb, value->string), value, error))
            return false;
    return true;
}

/* NULL if it cannot be read as that. */
static cJSON *convert(const struct option *option, const cJSON *value)
{
    struct error unreadable;
    if (option->type != OPTION_LIST)
        return json_as_text(value) ? argument_from_text(option, json_as_text(value), &unreadable) : NULL;
    bool is_alone = !cJSON_IsArray(value);
    cJSON *list = cJSON_CreateArray();
    for (const cJSON *item = is_alone ? value : value->child; item; item = is_alone ? NULL : item->next)
        cJSON_AddItemToArray(list, json_as_text(item) ? cJSON_CreateString(json_as_text(item)) : cJSON_CreateNull());
    return list;
}

void arguments_convert_types(const struct verb *verb, cJSON *args)
{
    char key[KEY_SIZE];
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++) {
        const cJSON *value = json_get(args, option_key(option, key));
        if (value && !has_type(option, value))
            json_set(args, key, convert(option, value));
    }
}

static void store(const struct option *option, const cJSON *value, void *member)
{
    double number = isnan(number_of(option, value)) ? 0 : number_of(option, value);
    switch (option->type) {
    case OPTION_FLAG:
        *(bool *)member = cJSON_IsTrue(value);
        break;
    case OPTION_TEXT:
    case OPTION_WORD:
        *(const char **)member = cJSON_GetStringValue(value);
        break;
    case OPTION_INTEGER:
        number = fmax(option->min, fmin(option->max, number));
        if (option->is_large)
            *(long long *)member = (long long)number;
        else
            *(int *)member = (int)number;
        break;
    case OPTION_REAL:
        *(double *)member = number;
        break;
    case OPTION_HANDLE:
        /* Handles carry 32 bits, which Windows sign-extends. */
        *(struct window_argument *)member =
            (struct window_argument){(void *)(intptr_t)(int32_t)(uint32_t)fmax(0, fmin(UINT32_MAX, number)),
                                     recall_of(cJSON_GetStringValue(value))};
        break;
    case OPTION_LIST:
        *(const cJSON **)member = value;
        break;
    }
}

void *arguments_decode(const struct verb *verb, const cJSON *args, struct arena *arena)
{
    char key[KEY_SIZE];
    struct error unused;
    char *decoded = arena_new(arena, 1, verb->args_size);
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++) {
        const cJSON *value = json_get(args, option_key(option, key));
        if (option->given_offset)
            *(bool *)(decoded + option->given_offset) = value != NULL;
        if (!value && option->fallback)
            value = arena_adopt_json(arena, argument_from_text(option, option->fallback, &unused));
        if (value)
            store(option, value, decoded + option->offset);
    }
    return decoded;
}

bool arguments_name_window(const struct common_args *args)
{
    return args->window.handle || args->window.recall;
}

bool arguments_name_element(const struct common_args *args)
{
    return !text_blank(args->selector) || args->type || args->class_name || args->row;
}

static bool check_target(const struct verb *verb, const cJSON *given, const struct common_args *args,
                         struct error *error)
{
    if (verb_needs_target(verb, given) && text_blank(args->app) && !arguments_name_window(args)) {
        cJSON *window = json_get(given, "window");
        if (window && !check_value(option_with_key(verb, window->string), window, error))
            return false;
        error_set(error, ERR_MISSING_APP, "Target app required. Use --app <name|title|PID> or --window <HWND>.");
        return error_hint(error, "Run 'winapp-ui list-windows' to see what is open.");
    }
    bool needs_element = (verb->traits & VERB_SELECTOR) || (args->root && !(verb->traits & VERB_ROOT_ALONE));
    if (needs_element && !arguments_name_element(args)) {
        error_set(error, ERR_MISSING_SELECTOR, "A selector is required. Usage: winapp-ui %s <selector> -a <app>",
                  verb->name);
        return error_hint(error, "Run 'winapp-ui inspect' or 'winapp-ui search' to find one.");
    }
    return true;
}

static bool check_required(const struct verb *verb, const cJSON *args, bool from_pipe, struct error *error)
{
    char key[KEY_SIZE];
    for (const struct option *option = verb->options(); option->name; option++) {
        bool needed = (option->traits & OPTION_REQUIRED) && !(from_pipe && (option->traits & OPTION_LOCAL));
        if (needed && !json_has(args, option_key(option, key))) {
            error_set(error, ERR_INVALID_ARGUMENTS, "'%s' needs its %s%s argument.", verb->name, dashes(option),
                      option->name);
            return error_hint(error, "For example: winapp-ui %s", verb->example);
        }
    }
    return true;
}

static bool check_cell(const struct common_args *args, struct error *error)
{
    struct arena arena = {0};
    struct condition condition;
    int number;
    if (args->column && (!args->row || text_blank(args->column)))
        return error_set(error, ERR_INVALID_ARGUMENTS, "--column needs a name or a number, and --row beside it.");
    bool valid = true;
    if (args->row)
        valid = row_parse(&arena, args->row, &number, &condition, error);
    arena_free(&arena);
    return valid;
}

static bool check_rules(const struct verb *verb, const struct common_args *args, struct error *error)
{
    if (args->type && !control_type_from_name(args->type)) {
        error_set(error, ERR_INVALID_ARGUMENTS, "'%s' is not a control type.", args->type);
        return error_hint(error, "Use a type that inspect shows, such as Button, Edit or ListItem.");
    }
    if (args->root && text_blank(args->root))
        return error_set(error, ERR_INVALID_ARGUMENTS, "--root needs a selector.");
    if (!check_cell(args, error))
        return false;
    if (!verb->check)
        return true;
    return verb->check(args, error);
}

bool arguments_check_owner(const char *owner, struct error *error)
{
    if (!text_blank(owner) && text_utf16_length(owner) <= OWNER_MAX_LENGTH)
        return true;
    error_set(error, ERR_INVALID_OWNER, "The owner id is blank, is not valid Unicode, or is over %d characters long.",
              OWNER_MAX_LENGTH);
    return error_hint(error, "Give --owner or WINAPP_UI_OWNER_ID a short name, such as agent-1.");
}

static bool validate(const struct verb *verb, cJSON *args, bool from_pipe, struct arena *arena, struct error *error)
{
    bool values_first = verb->traits & VERB_VALUES_FIRST;
    /* An argument of the wrong name or type must not pass for a missing one. */
    if (!check_members(verb, args, from_pipe, error))
        return false;
    if (!values_first && !check_target(verb, args, arguments_decode(verb, args, arena), error))
        return false;
    if (!check_values(verb, args, error) || !check_required(verb, args, from_pipe, error))
        return false;
    /* Only now are its words spelled as the rules expect. */
    const struct common_args *decoded = arguments_decode(verb, args, arena);
    if (!check_rules(verb, decoded, error) || (values_first && !check_target(verb, args, decoded, error)))
        return false;
    if (!decoded->owner)
        return true;
    return arguments_check_owner(decoded->owner, error);
}

bool arguments_validate(const struct verb *verb, cJSON *args, bool from_pipe, struct error *error)
{
    if (!cJSON_IsObject(args))
        return error_set(error, ERR_INVALID_ARGUMENTS, "The arguments must be a JSON object.");
    struct arena arena = {0};
    bool valid = validate(verb, args, from_pipe, &arena, error);
    arena_free(&arena);
    return valid;
}

void arguments_add_defaults(const struct verb *verb, cJSON *args)
{
    char key[KEY_SIZE];
    struct error unused;
    const struct option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++)
        if (option->fallback && !json_has(args, option_key(option, key)))
            json_set(args, key, argument_from_text(option, option->fallback, &unused));
}

cJSON *arguments_for_pipe(const struct verb *verb, const cJSON *args)
{
    char key[KEY_SIZE];
    const struct option *option;
    cJSON *copy = json_copy(args);
    for (size_t i = 0; (option = verb_option(verb, i)) != NULL; i++)
        if (option->traits & OPTION_LOCAL)
            json_remove(copy, option_key(option, key));
    return copy;
}
