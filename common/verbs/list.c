#include "common/declare/tables.h"

#include "common/verbs/list.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

#define ROW(id) &id##_verb,
const struct verb *const all_verbs[VERB_COUNT] = {VERB_LIST(ROW, ROW, ROW)};

#define IN_WORKER(id) PLACE_WORKER,
#define IN_BROKER(id) PLACE_BROKER,
#define IN_CLIENT(id) PLACE_CLIENT,
static const enum verb_place places[VERB_COUNT] = {VERB_LIST(IN_WORKER, IN_BROKER, IN_CLIENT)};

const struct verb *verb_find(const char *name)
{
    char dashed[KEY_SIZE];
    for (size_t i = 0; name && i < VERB_COUNT; i++) {
        const struct verb *verb = all_verbs[i];
        if (text_equal(name, verb->name) || text_equal(name, verb->alias) ||
            text_equal(name, verb_dashed_name(verb, dashed)))
            return verb;
    }
    return NULL;
}

bool verb_is_group(const char *word)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        if (text_starts_with(all_verbs[i]->name, word) && all_verbs[i]->name[strlen(word)] == ' ')
            return true;
    return false;
}

enum verb_index verb_index(const struct verb *verb)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        if (all_verbs[i] == verb)
            return (enum verb_index)i;
    abort();
}

enum verb_place verb_place(const struct verb *verb)
{
    return places[verb_index(verb)];
}
