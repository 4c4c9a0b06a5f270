#include "common/base/arena.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

struct arena_entry {
    void *object;
    void (*release)(void *object);
};

void arena_hold(struct arena *arena, void *object, void (*release)(void *object))
{
    arena->entries = memory_grow(arena->entries, arena->count, &arena->capacity, sizeof *arena->entries);
    arena->entries[arena->count++] = (struct arena_entry){object, release};
}

static void delete_json(void *json)
{
    cJSON_Delete(json);
}

void *arena_new(struct arena *arena, size_t count, size_t size)
{
    void *memory = memory_new(count ? count : 1, size);
    arena_hold(arena, memory, free);
    return memory;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    return memcpy(arena_new(arena, 1, size), bytes, size);
}

const char *arena_adopt(struct arena *arena, char *text)
{
    arena_hold(arena, text, free);
    return text;
}

const cJSON *arena_adopt_json(struct arena *arena, cJSON *json)
{
    arena_hold(arena, json, delete_json);
    return json;
}

const char *arena_text(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

const char *arena_format(struct arena *arena, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_adopt(arena, buffer_take(&text));
}

const char *arena_one_line(struct arena *arena, const char *text)
{
    struct buffer line = {0};
    text_add_line(&line, text ? text : "", SIZE_MAX);
    return arena_adopt(arena, buffer_take(&line));
}

const char *arena_quoted(struct arena *arena, const char *text)
{
    struct buffer line = {0};
    text_add_quoted(&line, text ? text : "", SIZE_MAX);
    return arena_adopt(arena, buffer_take(&line));
}

const char *arena_one_word(struct arena *arena, const char *text)
{
    for (const char *at = text ? text : ""; *at;) {
        uint32_t point = text_next(&at);
        if (point == ' ' || point == '"' || text_is_unusual_space(point) || !text_is_printable(point))
            return arena_quoted(arena, text);
    }
    return text ? text : "";
}

const char *arena_selector(struct arena *arena, const char *selector)
{
    struct buffer word = {0};
    text_add_selector(&word, selector);
    return arena_adopt(arena, buffer_take(&word));
}

void arena_free(struct arena *arena)
{
    for (size_t i = 0; i < arena->count; i++)
        arena->entries[i].release(arena->entries[i].object);
    free(arena->entries);
    *arena = (struct arena){0};
}
