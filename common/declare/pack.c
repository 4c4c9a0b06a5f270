#include "common/declare/pack.h"

#include <stdlib.h>
#include <string.h>

static uintptr_t word_at(const char *place)
{
    uintptr_t word;
    memcpy(&word, place, sizeof word);
    return word;
}

static const char *pointer_at(const struct pack *pack, size_t offset)
{
    const char *pointer;
    memcpy((void *)&pointer, pack->bytes.data + offset, sizeof pointer);
    return pointer;
}

/* Every kind of list has its count right after its pointer. */
static size_t count_at(const struct pack *pack, size_t offset)
{
    return pointer_at(pack, offset) ? word_at(pack->bytes.data + offset + sizeof(void *)) : 0;
}

/* Copies in what the pointer at `offset` leads to, and returns the copy's offset, which takes the pointer's place. */
static size_t bring_in(struct pack *pack, size_t offset, size_t size, size_t alignment)
{
    const char *source = pointer_at(pack, offset);
    if (!source)
        return 0;
    buffer_repeat(&pack->bytes, '\0', (alignment - pack->bytes.size % alignment) % alignment);
    uintptr_t copy = pack->bytes.size;
    buffer_append(&pack->bytes, source, size);
    memcpy(pack->bytes.data + offset, &copy, sizeof copy);
    buffer_append(&pack->pointers, &offset, sizeof offset);
    return copy;
}

void pack_text(struct pack *pack, size_t offset)
{
    const char *text = pointer_at(pack, offset);
    if (text)
        bring_in(pack, offset, strlen(text) + 1, 1);
}

static void pack_texts(struct pack *pack, size_t offset)
{
    size_t count = count_at(pack, offset), items = bring_in(pack, offset, count * sizeof(char *), sizeof(char *));
    for (size_t i = 0; i < count; i++)
        pack_text(pack, items + i * sizeof(char *));
}

static void pack_structs(struct pack *pack, size_t offset, size_t count, const struct shape *shape);

static void pack_field(struct pack *pack, size_t offset, const struct field *field)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_FILLED:
        pack_text(pack, offset);
        break;
    case FIELD_TEXTS:
        pack_texts(pack, offset);
        break;
    case FIELD_INTEGERS:
        bring_in(pack, offset, count_at(pack, offset) * sizeof(int), sizeof(int));
        break;
    case FIELD_OBJECT:
    case FIELD_INLINE:
        pack_structs(pack, offset, pointer_at(pack, offset) != NULL, field->shape);
        break;
    case FIELD_LIST:
        pack_list(pack, offset, field->shape);
        break;
    case FIELD_ERROR:
    case FIELD_MAP:
    case FIELD_MAPS:
        /* No shape describes what these point to, so a struct that has one cannot be packed. */
        abort();
    case FIELD_FLAG:
    case FIELD_INTEGER:
    case FIELD_LARGE:
    case FIELD_SOME:
    case FIELD_REAL:
    case FIELD_HANDLE:
        break;
    }
}

static void pack_structs(struct pack *pack, size_t offset, size_t count, const struct shape *shape)
{
    size_t items = bring_in(pack, offset, count * shape->size, sizeof(long long));
    for (size_t i = 0; i < count; i++)
        for (const struct field *field = shape->fields(); field->name; field++)
            pack_field(pack, items + i * shape->size + field->offset, field);
}

void pack_list(struct pack *pack, size_t offset, const struct shape *shape)
{
    pack_structs(pack, offset, count_at(pack, offset), shape);
}

void pack_begin(struct pack *pack, const void *root, size_t size)
{
    buffer_append(&pack->bytes, root, size);
}

/* The block ends with the offsets of its pointers, and then the size of that table. */
void pack_end(struct pack *pack)
{
    buffer_append(&pack->bytes, pack->pointers.data, pack->pointers.size);
    buffer_append(&pack->bytes, &pack->pointers.size, sizeof pack->pointers.size);
    buffer_free(&pack->pointers);
}

void *pack_open(char *block, size_t size)
{
    const char *end = block + size - sizeof(size_t);
    for (const char *entry = end - word_at(end); entry < end; entry += sizeof(size_t)) {
        char *place = block + word_at(entry), *pointer = block + word_at(place);
        memcpy(place, (void *)&pointer, sizeof pointer);
    }
    return block;
}
