/* Which element a selector means. These functions read only the elements that they are given. */
#pragma once

#include "service/elements/element.h"

/* What the verb wants to do with it, as the patterns that would serve. */
enum purpose {
    PURPOSE_LOOK = 0,
    PURPOSE_PRESS = PATTERNS_INVOKABLE,
    PURPOSE_FILL = PATTERN_VALUE | PATTERN_RANGE,
    PURPOSE_LIST = PATTERN_GRID | PATTERN_SELECTION | PATTERN_ITEM_CONTAINER,
    PURPOSE_READ = PATTERN_VALUE | PATTERN_RANGE | PATTERN_TEXT | PATTERN_TOGGLE | PATTERN_SELECTION
};

struct query {
    const char *text; /* NULL when only filters are given */
    int type;
    const char *class_name;
    unsigned purpose;
    bool by_value;               /* values match too */
    uint64_t slug_identity;      /* the element that this slug was given to, where that is known */
    const struct element *scope; /* where the search starts: only a slug names that one */
};

/* A lower rank never beats a higher one. */
enum rank {
    RANK_NONE,
    RANK_RENAMED_SLUG, /* it has the slug's hash and another name, and nobody remembers the slug */
    RANK_PART,
    RANK_NAME,
    RANK_ID,
    RANK_SLUG
};

struct hit {
    struct element *element;
    enum rank rank;
};

/* Starts zeroed, apart from the query. */
struct selection {
    struct query query;
    struct hit *hits;
    size_t count, capacity;
    enum rank best;
    bool slug_has_namesake;
};

/* Needs the element's siblings, but no state. Each element is offered once. */
void selection_offer(struct selection *selection, struct element *element);

/* The hits of `lowest` rank or better, each once. The caller frees `items`. */
struct element_list selection_hits(const struct selection *selection, enum rank lowest);

/* Keeps those of one rank that serve the query best. Needs their state. More than one left is ambiguous. */
void select_narrow(const struct query *query, struct element_list *hits);

/* Whether it can take the verb at all. Needs its state. */
bool select_serves(const struct query *query, const struct element *element);

void selection_free(struct selection *selection);
