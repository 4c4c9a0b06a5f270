#include "common/base/json.h"

#include "common/base/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const double LARGEST_EXACT_INTEGER = 9007199254740992.0;

cJSON *json_get(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

bool json_has(const cJSON *object, const char *name)
{
    return json_get(object, name) != NULL;
}

const char *json_text(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(json_get(object, name));
}

const char *json_text_or(const cJSON *object, const char *name, const char *otherwise)
{
    const char *text = json_text(object, name);
    return text ? text : otherwise;
}

double json_real(const cJSON *object, const char *name)
{
    const cJSON *value = json_get(object, name);
    return value && cJSON_IsNumber(value) ? value->valuedouble : 0;
}

int64_t json_integer(const cJSON *object, const char *name)
{
    double value = json_real(object, name);
    return fabs(value) <= LARGEST_EXACT_INTEGER ? (int64_t)value : 0;
}

int json_int(const cJSON *object, const char *name)
{
    int64_t value = json_integer(object, name);
    return value >= INT_MIN && value <= INT_MAX ? (int)value : 0;
}

bool json_flag(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(json_get(object, name));
}

void *json_handle(const cJSON *object, const char *name)
{
    /* Handles carry 32 bits, which Windows sign-extends. */
    return (void *)(intptr_t)(int32_t)(uint32_t)json_integer(object, name);
}

cJSON *json_set(cJSON *object, const char *name, cJSON *value)
{
    if (value && json_has(object, name))
        cJSON_ReplaceItemInObjectCaseSensitive(object, name, value);
    else if (value)
        cJSON_AddItemToObject(object, name, value);
    return value;
}

void json_set_text(cJSON *object, const char *name, const char *text)
{
    json_set(object, name, text ? cJSON_CreateString(text) : NULL);
}

void json_set_filled(cJSON *object, const char *name, const char *text)
{
    json_set_text(object, name, text_empty(text) ? NULL : text);
}

void json_set_real(cJSON *object, const char *name, double value)
{
    json_set(object, name, cJSON_CreateNumber(isfinite(value) ? value : 0));
}

void json_set_integer(cJSON *object, const char *name, int64_t value)
{
    json_set_real(object, name, (double)value);
}

void json_set_flag(cJSON *object, const char *name, bool value)
{
    json_set(object, name, cJSON_CreateBool(value));
}

void json_set_handle(cJSON *object, const char *name, const void *handle)
{
    json_set_integer(object, name, (uint32_t)(uintptr_t)handle);
}

cJSON *json_add_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

cJSON *json_copy(const cJSON *value)
{
    return cJSON_Duplicate(value, true);
}

cJSON *json_take(cJSON *object, const char *name)
{
    return cJSON_DetachItemViaPointer(object, json_get(object, name));
}

void json_remove(cJSON *object, const char *name)
{
    cJSON_Delete(json_take(object, name));
}

void json_merge(cJSON *object, cJSON *from)
{
    while (cJSON_IsObject(from) && from->child) {
        cJSON *member = cJSON_DetachItemViaPointer(from, from->child);
        json_remove(object, member->string);
        cJSON_AddItemToObject(object, member->string, member);
    }
    cJSON_Delete(from);
}

/* `escape` follows a backslash. Gives 'h' for the high half of a surrogate pair, 'l' for the low half, and else 0. */
static char surrogate_half(const char *escape)
{
    if (escape[0] != 'u' || (escape[1] != 'd' && escape[1] != 'D') || !escape[2])
        return 0;
    if (strchr("89abAB", escape[2]))
        return 'h';
    return strchr("cdefCDEF", escape[2]) ? 'l' : 0;
}

static const char *find_hazard_in_escape(const char **cursor)
{
    const char *escape = *cursor;
    if (text_starts_with(escape, "u0000"))
        return "a string holds a NUL character";
    char half = surrogate_half(escape);
    if (!half)
        return NULL;
    if (half == 'l' || strcspn(escape, "\\\"") != 5 || escape[5] != '\\' || surrogate_half(escape + 6) != 'l')
        return "a string holds half of a surrogate pair, which is no character";
    *cursor += 6;
    return NULL;
}

/* cJSON would silently end a string at a NUL, pass malformed UTF-8 on, and recurse a thousand deep. */
static const char *find_hazard(const char *text, size_t size)
{
    if (strlen(text) != size || !text_valid(text))
        return "it is not UTF-8 text";
    int depth = 0;
    bool quoted = false;
    for (const char *at = text; *at; at++) {
        if (*at == '"') {
            quoted = !quoted;
        } else if (quoted && *at == '\\' && at[1]) {
            at++;
            const char *hazard = find_hazard_in_escape(&at);
            if (hazard)
                return hazard;
        } else if (!quoted && (*at == '{' || *at == '[') && ++depth > JSON_MAX_DEPTH) {
            return "it nests more than 64 levels deep";
        } else if (!quoted && (*at == '}' || *at == ']')) {
            depth--;
        }
    }
    return NULL;
}

cJSON *json_parse(const char *text, size_t size, struct error *error)
{
    const char *hazard = find_hazard(text, size);
    if (hazard) {
        error_set(error, ERR_INVALID_REQUEST, "The JSON was refused: %s.", hazard);
        return NULL;
    }
    const char *end = text;
    cJSON *value = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!value)
        error_set(error, ERR_INVALID_REQUEST, "This is not valid JSON (near byte %zu).", (size_t)(end - text) + 1);
    return value;
}

static const char *next_number(const char *at)
{
    for (bool quoted = false; *at && (quoted || !strchr("-0123456789", *at)); at++) {
        if (*at == '"')
            quoted = !quoted;
        else if (*at == '\\')
            at++;
    }
    return at;
}

/* A number has no use for its valuestring, which cJSON still copies and frees with it. Returns the rest of `text`. */
static const char *attach_digits(cJSON *value, const char *text)
{
    for (cJSON *item = value->child; item; item = item->next)
        text = attach_digits(item, text);
    if (!cJSON_IsNumber(value))
        return text;
    text = next_number(text);
    size_t length = strspn(text, "+-.0123456789eE");
    value->valuestring = text_format("%.*s", (int)length, text);
    return text + length;
}

cJSON *json_parse_as_written(const char *text, size_t size, struct error *error)
{
    cJSON *value = json_parse(text, size, error);
    if (value)
        attach_digits(value, text);
    return value;
}

const char *json_as_text(const cJSON *value)
{
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    return cJSON_IsString(value) || cJSON_IsNumber(value) ? value->valuestring : NULL;
}

static bool needs_escape(unsigned char byte, enum json_style style)
{
    if (byte < 0x20 || byte == '"' || byte == '\\')
        return true;
    return style != JSON_WIRE &&
           (byte > 0x7E || byte == '\'' || byte == '+' || byte == '<' || byte == '>' || byte == '&' || byte == '`');
}

static void write_escape(struct buffer *out, uint32_t point)
{
    static const char plain[] = "\\\b\f\n\r\t";
    const char *known = point < 0x80 ? strchr(plain, (int)point) : NULL;
    if (known)
        buffer_printf(out, "\\%c", "\\bfnrt"[known - plain]);
    else if (point == TEXT_INVALID)
        buffer_add(out, "\\uFFFD");
    else if (point > 0xFFFF)
        buffer_printf(out, "\\u%04X\\u%04X", 0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF));
    else
        buffer_printf(out, "\\u%04X", point);
}

static void write_string(struct buffer *out, const char *text, enum json_style style)
{
    buffer_add(out, "\"");
    for (;;) {
        const char *start = text;
        while (!needs_escape((unsigned char)*text, style))
            text++;
        buffer_append(out, start, (size_t)(text - start));
        if (!*text)
            break;
        uint32_t point = text_next(&text);
        if (point == '"' && style == JSON_WIRE)
            buffer_add(out, "\\\"");
        else
            write_escape(out, point);
    }
    buffer_add(out, "\"");
}

static void write_number(struct buffer *out, double value)
{
    if (fabs(value) <= LARGEST_EXACT_INTEGER && value == (double)(int64_t)value)
        buffer_printf(out, "%lld", (long long)value);
    else
        buffer_printf(out, "%.15g", isfinite(value) ? value : 0);
}

static void start_line(struct buffer *out, enum json_style style, size_t depth)
{
    if (style == JSON_INDENTED) {
        buffer_add(out, "\n");
        buffer_repeat(out, ' ', 2 * depth);
    }
}

static void write_value(struct buffer *out, const cJSON *value, enum json_style style, size_t depth)
{
    bool is_object = cJSON_IsObject(value);
    if (cJSON_IsString(value)) {
        write_string(out, value->valuestring, style);
    } else if (json_as_text(value)) {
        buffer_add(out, json_as_text(value));
    } else if (cJSON_IsNumber(value)) {
        write_number(out, value->valuedouble);
    } else if (is_object || cJSON_IsArray(value)) {
        buffer_add(out, is_object ? "{" : "[");
        for (const cJSON *item = value->child; item; item = item->next) {
            start_line(out, style, depth + 1);
            if (is_object) {
                write_string(out, item->string, style);
                buffer_add(out, style == JSON_INDENTED ? ": " : ":");
            }
            write_value(out, item, style, depth + 1);
            if (item->next)
                buffer_add(out, ",");
            else
                start_line(out, style, depth);
        }
        buffer_add(out, is_object ? "}" : "]");
    } else {
        buffer_add(out, "null");
    }
}

void json_write(struct buffer *out, const cJSON *value, enum json_style style)
{
    write_value(out, value, style, 0);
}

cJSON *error_to_json(const struct error *error)
{
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "code", error_name(error->code));
    json_set_text(json, "message", error->message);
    json_set_filled(json, "selector", error->selector);
    json_set_filled(json, "recoveryHint", error->hint);
    int suggested = 0;
    while (suggested < ERROR_MAX_SUGGESTIONS && error->suggestions[suggested])
        suggested++;
    if (suggested)
        json_set(json, "suggestions", cJSON_CreateStringArray(error->suggestions, suggested));
    return json;
}

void error_from_json(struct error *error, const cJSON *json)
{
    error_set(error, error_from_name(json_text(json, "code")), "%s", json_text_or(json, "message", ""));
    error_hint(error, "%s", json_text_or(json, "recoveryHint", ""));
    error_selector(error, json_text(json, "selector"));
}
