#include "common/declare/shape.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Every list has this layout, whatever its items are. */
struct list {
    const char *items;
    size_t count;
};

union value {
    const char *text;
    bool flag;
    int integer;
    long long large;
    struct some some;
    double real;
    const void *pointer;
    struct texts texts;
    struct integers integers;
    struct list list;
};

static size_t size_of(enum field_type type)
{
    switch (type) {
    case FIELD_FLAG:
        return sizeof(bool);
    case FIELD_INTEGER:
        return sizeof(int);
    case FIELD_LARGE:
        return sizeof(long long);
    case FIELD_SOME:
        return sizeof(struct some);
    case FIELD_REAL:
        return sizeof(double);
    case FIELD_TEXTS:
    case FIELD_INTEGERS:
    case FIELD_LIST:
        return sizeof(struct list);
    case FIELD_TEXT:
    case FIELD_FILLED:
    case FIELD_HANDLE:
    case FIELD_OBJECT:
    case FIELD_INLINE:
    case FIELD_ERROR:
    case FIELD_MAP:
    case FIELD_MAPS:
        break;
    }
    return sizeof(void *);
}

static union value value_of(const struct field *field, const void *data)
{
    union value value = {0};
    memcpy(&value, (const char *)data + field->offset, size_of(field->type));
    return value;
}

const char *shape_key(const char *name, char key[KEY_SIZE])
{
    char *out = key;
    for (const char *at = name; *at; at++) {
        bool starts_word = *at == '-' || *at == '_';
        at += starts_word;
        *out++ = (char)(starts_word ? *at - 'a' + 'A' : *at);
    }
    *out = '\0';
    return key;
}

cJSON *shape_words(const char *words)
{
    cJSON *list = cJSON_CreateArray();
    while (*words) {
        size_t length = strcspn(words, "|");
        char *word = text_format("%.*s", (int)length, words);
        cJSON_AddItemToArray(list, cJSON_CreateString(word));
        free(word);
        words += length + (words[length] == '|');
    }
    return list;
}

static cJSON *list_to_json(const struct shape *shape, struct list list)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < list.count; i++)
        cJSON_AddItemToArray(array, shape_to_json(shape, list.items + i * shape->size));
    return array;
}

static cJSON *texts_to_json(struct texts texts)
{
    return texts.count ? cJSON_CreateStringArray(texts.items, (int)texts.count) : cJSON_CreateArray();
}

/* NULL if the member is left out. */
static cJSON *field_to_json(const struct field *field, union value value)
{
    bool always = !(field->traits & MAYBE);
    switch (field->type) {
    case FIELD_TEXT:
        return value.text ? cJSON_CreateString(value.text) : NULL;
    case FIELD_FILLED:
        return text_empty(value.text) ? NULL : cJSON_CreateString(value.text);
    case FIELD_FLAG:
        return value.flag || always ? cJSON_CreateBool(value.flag) : NULL;
    case FIELD_INTEGER:
        return cJSON_CreateNumber(value.integer);
    case FIELD_LARGE:
        return cJSON_CreateNumber((double)value.large);
    case FIELD_SOME:
        return value.some.present ? cJSON_CreateNumber((double)value.some.value) : NULL;
    case FIELD_REAL:
        return cJSON_CreateNumber(value.real);
    case FIELD_HANDLE:
        return cJSON_CreateNumber((uint32_t)(uintptr_t)value.pointer);
    case FIELD_TEXTS:
        return value.texts.items || always ? texts_to_json(value.texts) : NULL;
    case FIELD_INTEGERS:
        return cJSON_CreateIntArray(value.integers.items, (int)value.integers.count);
    case FIELD_OBJECT:
    case FIELD_INLINE:
        if (value.pointer)
            return shape_to_json(field->shape, value.pointer);
        return field->traits & OR_NULL ? cJSON_CreateNull() : NULL;
    case FIELD_LIST:
        return value.list.items || always ? list_to_json(field->shape, value.list) : NULL;
    case FIELD_ERROR:
        return value.pointer ? error_to_json(value.pointer) : NULL;
    case FIELD_MAP:
    case FIELD_MAPS:
        break;
    }
    return json_copy(value.pointer);
}

static void stream_list(const struct field *field, struct list list, cJSON *object, const struct item_stream *stream)
{
    char key[KEY_SIZE];
    shape_key(field->name, key);
    /* The empty array keeps the list's place among the members. */
    if (!(field->traits & UNLISTED))
        json_set(object, key, cJSON_CreateArray());
    for (size_t i = 0; stream->add && i < list.count; i++)
        stream->add(stream->context, key, shape_to_json(field->shape, list.items + i * field->shape->size));
}

cJSON *shape_write(const struct shape *shape, const void *data, cJSON *object, const struct item_stream *stream)
{
    char key[KEY_SIZE];
    for (const struct field *field = shape->fields(); field->name; field++) {
        union value value = value_of(field, data);
        bool is_bulky = stream && (field->traits & BULKY);
        if ((field->traits & UNSENT) || (field->type == FIELD_INLINE && !value.pointer))
            continue;
        if (field->type == FIELD_INLINE)
            shape_write(field->shape, value.pointer, object, stream);
        else if (is_bulky && field->type == FIELD_LIST)
            stream_list(field, value.list, object, stream);
        else if (!is_bulky || stream->add)
            json_set(object, shape_key(field->name, key), field_to_json(field, value));
    }
    return object;
}

cJSON *shape_to_json(const struct shape *shape, const void *data)
{
    return shape_write(shape, data, cJSON_CreateObject(), NULL);
}

static bool field_equal(const struct field *field, union value a, union value b)
{
    if (field->type == FIELD_TEXT)
        return text_equal(a.text, b.text);
    if (field->type == FIELD_FLAG)
        return a.flag == b.flag;
    if (field->type == FIELD_INTEGER)
        return a.integer == b.integer;
    if (field->type == FIELD_LARGE)
        return a.large == b.large;
    cJSON *left = field_to_json(field, a), *right = field_to_json(field, b);
    bool same = left == right || cJSON_Compare(left, right, true);
    cJSON_Delete(left);
    cJSON_Delete(right);
    return same;
}

bool shape_equal(const struct shape *shape, const void *a, const void *b)
{
    for (const struct field *field = shape->fields(); field->name; field++)
        if (!(field->traits & UNSENT) && !field_equal(field, value_of(field, a), value_of(field, b)))
            return false;
    return true;
}

void texts_add(struct arena *arena, struct texts *texts, const char *text)
{
    const char **items = (const char **)arena_new(arena, texts->count + 1, sizeof *items);
    for (size_t i = 0; i < texts->count; i++)
        items[i] = texts->items[i];
    items[texts->count++] = text;
    texts->items = items;
}

bool texts_equal(const struct texts *a, const struct texts *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!text_equal(a->items[i], b->items[i]))
            return false;
    return true;
}
