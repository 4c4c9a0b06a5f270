#include "service/elements/diff.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

struct entry {
    const char *key;
    cJSON *element;
    size_t position;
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
    return ((const struct entry *)a)->position < ((const struct entry *)b)->position ? -1 : 1;
}

static struct index index_by(const cJSON *elements, const char *member)
{
    struct index index = {memory_new((size_t)cJSON_GetArraySize(elements), sizeof(struct entry))};
    cJSON *element;
    cJSON_ArrayForEach (element, elements) {
        index.entries[index.count] = (struct entry){json_text_or(element, member, ""), element, index.count};
        index.count++;
    }
    qsort(index.entries, index.count, sizeof *index.entries, compare_entries);
    return index;
}

static struct entry *find(const struct index *index, const char *key)
{
    return bsearch(&(struct entry){key}, index->entries, index->count, sizeof *index->entries, compare_keys);
}

static void assign_keys(cJSON *elements)
{
    struct index index = index_by(elements, "selector");
    for (size_t i = 0, repeat = 1; i < index.count; i++) {
        const struct entry *entry = &index.entries[i];
        char *key = NULL;
        if (i == 0 || compare_keys(entry - 1, entry))
            repeat = 1;
        else
            do { /* An AutomationId may itself end in #2. */
                free(key);
                key = text_format("%s#%zu", entry->key, ++repeat);
            } while (find(&index, key));
        json_set_text(entry->element, "key", key ? key : entry->key);
        free(key);
    }
    free(index.entries);
}

void diff_link(cJSON *elements)
{
    struct level {
        const char *key;
        int64_t depth;
    } *path = memory_new((size_t)cJSON_GetArraySize(elements), sizeof *path);
    size_t height = 0;
    cJSON *element;
    assign_keys(elements);
    cJSON_ArrayForEach (element, elements) {
        const char *after = NULL;
        int64_t depth = json_integer(element, "depth");
        while (height && path[height - 1].depth >= depth)
            after = path[--height].key;
        json_set_text(element, "parent", height ? path[height - 1].key : NULL);
        json_set_text(element, "after", after);
        json_remove(element, "depth");
        path[height++] = (struct level){json_text(element, "key"), depth};
    }
    free(path);
}

static cJSON *changes_between(const cJSON *before, const cJSON *after)
{
    cJSON *change = cJSON_CreateObject();
    const cJSON *member;
    json_set_text(change, "key", json_text(after, "key"));
    cJSON_ArrayForEach (member, after)
        if (!cJSON_Compare(member, json_get(before, member->string), true))
            json_set(change, member->string, json_copy(member));
    cJSON_ArrayForEach (member, before)
        if (!json_has(after, member->string))
            json_set(change, member->string, cJSON_CreateNull());
    if (change->child->next)
        return change;
    cJSON_Delete(change);
    return NULL;
}

cJSON *diff_trees(const cJSON *before, const cJSON *after)
{
    struct index old = index_by(before, "key");
    cJSON *diff = cJSON_CreateObject();
    cJSON *added = json_set(diff, "added", cJSON_CreateArray());
    cJSON *removed = json_set(diff, "removed", cJSON_CreateArray());
    cJSON *changed = json_set(diff, "changed", cJSON_CreateArray());
    const cJSON *element;
    cJSON_ArrayForEach (element, after) {
        struct entry *counterpart = find(&old, json_text(element, "key"));
        if (counterpart) {
            counterpart->matched = true;
            cJSON_AddItemToArray(changed, changes_between(counterpart->element, element));
        } else {
            cJSON_AddItemToArray(added, json_copy(element));
        }
    }
    for (size_t i = 0; i < old.count; i++)
        if (!old.entries[i].matched)
            cJSON_AddItemToArray(removed, cJSON_CreateString(old.entries[i].key));
    free(old.entries);
    if (added->child || removed->child || changed->child)
        return diff;
    cJSON_Delete(diff);
    return NULL;
}
