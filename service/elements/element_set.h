/* A set of elements in which two reads of one element are one member. */
#pragma once

#include "service/elements/element_data.h"

/* Starts zeroed. */
struct element_set {
    uint64_t *keys;
    size_t count, capacity;
};

bool element_same(const struct element *a, const struct element *b);

/* False for a member. */
bool element_set_add(struct element_set *set, const struct element *element);
bool element_set_has(const struct element_set *set, const struct element *element);
void element_set_free(struct element_set *set);
