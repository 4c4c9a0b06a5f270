/* Short forms over cJSON, a guarded parser, and a writer that spells JSON as `winapp ui` does. */
#pragma once

#include "common/base/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>

enum {
    JSON_MAX_DEPTH = 64
};

/* Readers accept a NULL object. A member that is absent, or of another type, reads as NULL, 0 or false. */
cJSON *json_get(const cJSON *object, const char *name);
bool json_has(const cJSON *object, const char *name);
const char *json_text(const cJSON *object, const char *name);
const char *json_text_or(const cJSON *object, const char *name, const char *otherwise);
int64_t json_integer(const cJSON *object, const char *name);
int json_int(const cJSON *object, const char *name);
double json_real(const cJSON *object, const char *name);
bool json_flag(const cJSON *object, const char *name);

/* Writers replace a member in place or add it at the end, and own `value`. A NULL value or text adds nothing. */
cJSON *json_set(cJSON *object, const char *name, cJSON *value);
void json_set_text(cJSON *object, const char *name, const char *text);
void json_set_filled(cJSON *object, const char *name, const char *text); /* leaves out "" too */
void json_set_integer(cJSON *object, const char *name, int64_t value);
void json_set_real(cJSON *object, const char *name, double value);
void json_set_flag(cJSON *object, const char *name, bool value);
void json_set_handle(cJSON *object, const char *name, const void *handle);
void *json_handle(const cJSON *object, const char *name);

cJSON *json_add_object(cJSON *array);
cJSON *json_copy(const cJSON *value);
cJSON *json_take(cJSON *object, const char *name);
void json_remove(cJSON *object, const char *name);

/* Moves every member of `from` into `object`, and frees `from`. */
void json_merge(cJSON *object, cJSON *from);

/* Parses a whole NUL-terminated text of `size` bytes. Refuses what cJSON would misread or recurse into. */
cJSON *json_parse(const char *text, size_t size, struct error *error);

/* The same for what a caller wrote: each number keeps its digits, which a double would round or respell. */
cJSON *json_parse_as_written(const char *text, size_t size, struct error *error);

/* A string's text, "true" or "false", or the digits that a number has kept. Else NULL. */
const char *json_as_text(const cJSON *value);

enum json_style {
    JSON_WIRE,    /* one line of UTF-8 */
    JSON_COMPACT, /* one line of ASCII */
    JSON_INDENTED /* ASCII */
};

void json_write(struct buffer *out, const cJSON *value, enum json_style style);

/* The object that users see under "error". */
cJSON *error_to_json(const struct error *error);
void error_from_json(struct error *error, const cJSON *json);
