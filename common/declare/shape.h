/* The shape of a result: a table that describes a struct, from which its JSON and its JSON Schema follow. */
#pragma once

#include "common/base/arena.h"

#include <stdint.h>

enum field_type {
    FIELD_TEXT,   /* left out if NULL */
    FIELD_FILLED, /* a text that is left out if empty too */
    FIELD_FLAG,
    FIELD_INTEGER,
    FIELD_LARGE,
    FIELD_SOME, /* an integer that may be absent */
    FIELD_REAL,
    FIELD_HANDLE,
    FIELD_TEXTS,
    FIELD_INTEGERS,
    FIELD_OBJECT, /* points to a struct of another shape */
    FIELD_INLINE, /* the same, but its members join those of the outer object */
    FIELD_LIST,
    FIELD_ERROR,
    FIELD_MAP, /* an object whose member names are data */
    FIELD_MAPS
};

enum field_trait {
    ALWAYS = 0,
    MAYBE = 1 << 0,    /* users may not find it: a false flag, an empty list of texts and a NULL list are left out */
    UNSENT = 1 << 1,   /* only the text output uses it */
    UNLISTED = 1 << 2, /* the client consumes it, so it is in no schema */
    BULKY = 1 << 3,    /* sent only if JSON is wanted; a list crosses the pipe in pieces */
    OR_NULL = 1 << 4
};

struct field {
    const char *name; /* the struct's member; its JSON key is the camelCase form */
    uint16_t offset, traits;
    enum field_type type;
    const char *words; /* the values that a text may have, as "left|right" */
    const struct shape *shape;
};

struct shape {
    const char *name; /* of its definition in the schema */
    size_t size;
    const struct field *(*fields)(void); /* ends at one without a name */
};

struct some {
    bool present;
    long long value;
};

static inline struct some some(long long value)
{
    return (struct some){true, value};
}

struct texts {
    const char **items;
    size_t count;
};

struct integers {
    const int *items;
    size_t count;
};

enum {
    KEY_SIZE = 32
};

/* The JSON key for a name that has dashes or underscores. */
const char *shape_key(const char *name, char key[KEY_SIZE]);

/* The array of the words in "left|right". */
cJSON *shape_words(const char *words);

/* Where the items of bulky lists go. Takes `item`. */
struct item_stream {
    void (*add)(void *context, const char *list, cJSON *item); /* NULL leaves out all that is bulky */
    void *context;
};

/* Adds the struct's members to `object`, and returns that. Without a stream, bulky lists are written in place. */
cJSON *shape_write(const struct shape *shape, const void *data, cJSON *object, const struct item_stream *stream);
cJSON *shape_to_json(const struct shape *shape, const void *data);

/* Whether the two would give the same JSON. */
bool shape_equal(const struct shape *shape, const void *a, const void *b);

/* For short lists, since each call copies the array. */
void texts_add(struct arena *arena, struct texts *texts, const char *text);
bool texts_equal(const struct texts *a, const struct texts *b);
