#include "service/elements/element_set.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

/* A runtime id alone will not do: WPF's end in a 26-bit hash code, which two elements of a large window may share. */
static uint64_t key_of(const struct element *element)
{
    uint64_t place = (uint64_t)(uint32_t)element->bounds.left << 32 | (uint32_t)element->bounds.top;
    uint64_t identity = element->identity ? element->identity : (uint64_t)(uintptr_t)element;
    /* In a drop-down's popup, an item is its container's peer, with a runtime id of its own (ItemAutomationPeer.cs). */
    if (element->toolkit == TOOLKIT_WPF && element->type == CONTROL_LIST_ITEM && !element->offscreen && place)
        identity = 0;
    return text_hash(element->name, (identity + (uint64_t)element->type) * 31 + place) | 1;
}

bool element_same(const struct element *a, const struct element *b)
{
    return (a->identity == b->identity && a->type == b->type) || key_of(a) == key_of(b);
}

static uint64_t *slot_of(const struct element_set *set, uint64_t key)
{
    size_t at = (size_t)(key >> 16) % set->capacity;
    while (set->keys[at] && set->keys[at] != key)
        at = (at + 1) % set->capacity;
    return &set->keys[at];
}

static void grow(struct element_set *set)
{
    struct element_set larger = {.count = set->count, .capacity = max(64, set->capacity * 4)};
    larger.keys = memory_new(larger.capacity, sizeof *larger.keys);
    for (size_t i = 0; i < set->capacity; i++)
        if (set->keys[i])
            *slot_of(&larger, set->keys[i]) = set->keys[i];
    free(set->keys);
    *set = larger;
}

bool element_set_add(struct element_set *set, const struct element *element)
{
    if (set->count >= set->capacity / 2)
        grow(set);
    uint64_t key = key_of(element), *slot = slot_of(set, key);
    if (*slot)
        return false;
    *slot = key;
    set->count++;
    return true;
}

bool element_set_has(const struct element_set *set, const struct element *element)
{
    return set->count && *slot_of(set, key_of(element));
}

void element_set_free(struct element_set *set)
{
    free(set->keys);
    *set = (struct element_set){0};
}
