#include "service/views/diff.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

struct entry {
    const char *key;
    struct shown_element *element;
    bool matched;
};

struct index {
    struct entry *entries;
    size_t count;
};

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->key, ((const struct entry *)b)->key);
}

static int compare_entries(const void *a, const void *b)
{
    int order = compare_keys(a, b);
    if (order)
        return order;
    return ((const struct entry *)a)->element < ((const struct entry *)b)->element ? -1 : 1;
}

/* By key, or by selector while they have none. */
static struct index index_of(struct shown_element_list elements)
{
    struct index index = {memory_new(elements.count, sizeof(struct entry)), elements.count};
    for (size_t i = 0; i < elements.count; i++) {
        struct shown_element *element = &elements.items[i];
        index.entries[i] = (struct entry){element->key ? element->key : element->selector, element};
    }
    qsort(index.entries, index.count, sizeof *index.entries, compare_entries);
    return index;
}

static struct entry *find(const struct index *index, const char *key)
{
    return bsearch(&(struct entry){key}, index->entries, index->count, sizeof *index->entries, compare_keys);
}

static void assign_keys(struct arena *arena, struct shown_element_list elements)
{
    struct index index = index_of(elements);
    size_t repeat = 1;
    for (size_t i = 0; i < index.count; i++) {
        const struct entry *entry = &index.entries[i];
        entry->element->key = entry->key;
        if (i == 0 || compare_keys(entry - 1, entry)) {
            repeat = 1;
            continue;
        }
        /* An AutomationId may itself end in #2. */
        while (find(&index, entry->element->key)) {
            repeat++;
            entry->element->key = arena_format(arena, "%s#%zu", entry->key, repeat);
        }
    }
    free(index.entries);
}

struct shown_element_list diff_link(struct arena *arena, struct shown_element_list elements)
{
    struct level {
        const char *key;
        long long depth;
    } *path = memory_new(elements.count, sizeof *path);
    size_t height = 0;
    struct shown_element_list linked = {arena_new(arena, elements.count, sizeof *linked.items), elements.count};
    for (size_t i = 0; i < elements.count; i++)
        linked.items[i] = elements.items[i];
    assign_keys(arena, linked);
    for (size_t i = 0; i < linked.count; i++) {
        struct shown_element *element = &linked.items[i];
        for (; height && path[height - 1].depth >= element->depth.value; height--)
            element->after = path[height - 1].key;
        element->parent = height ? path[height - 1].key : NULL;
        path[height++] = (struct level){element->key, element->depth.value};
        element->window = element->depth = (struct some){0};
    }
    free(path);
    return linked;
}

static cJSON *changes_between(const struct shown_element *old, const struct shown_element *now)
{
    cJSON *before = shape_to_json(&shown_element_shape, old), *after = shape_to_json(&shown_element_shape, now);
    cJSON *change = cJSON_CreateObject();
    const cJSON *member;
    json_set_text(change, "key", now->key);
    cJSON_ArrayForEach (member, after)
        if (!cJSON_Compare(member, json_get(before, member->string), true))
            json_set(change, member->string, json_copy(member));
    cJSON_ArrayForEach (member, before)
        if (!json_has(after, member->string))
            json_set(change, member->string, cJSON_CreateNull());
    cJSON_Delete(before);
    cJSON_Delete(after);
    return change;
}

static bool are_the_same(struct shown_element_list before, struct shown_element_list after)
{
    bool same = before.count == after.count;
    for (size_t i = 0; same && i < after.count; i++)
        same = shape_equal(&shown_element_shape, &before.items[i], &after.items[i]);
    return same;
}

struct diff *diff_trees(struct arena *arena, struct shown_element_list before, struct shown_element_list after)
{
    if (are_the_same(before, after))
        return NULL;
    struct index old = index_of(diff_link(arena, before));
    after = diff_link(arena, after);
    cJSON *changed = cJSON_CreateArray();
    struct diff diff = {.added.items = arena_new(arena, after.count, sizeof *diff.added.items)};
    diff.removed.items = (const char **)arena_new(arena, old.count, sizeof *diff.removed.items);
    diff.changed = arena_adopt_json(arena, changed);
    for (size_t i = 0; i < after.count; i++) {
        struct entry *counterpart = find(&old, after.items[i].key);
        if (!counterpart) {
            diff.added.items[diff.added.count++] = after.items[i];
            continue;
        }
        counterpart->matched = true;
        if (!shape_equal(&shown_element_shape, counterpart->element, &after.items[i]))
            cJSON_AddItemToArray(changed, changes_between(counterpart->element, &after.items[i]));
    }
    for (size_t i = 0; i < old.count; i++)
        if (!old.entries[i].matched)
            diff.removed.items[diff.removed.count++] = old.entries[i].key;
    free(old.entries);
    if (!diff.added.count && !diff.removed.count && !changed->child)
        return NULL;
    return arena_copy(arena, &diff, sizeof diff);
}
