/* The shortest selector for each line: its name or label wherever a lookup would take that to mean its element. */
#pragma once

#include "common/base/arena.h"
#include "service/elements/element.h"

/* All the elements that were read, sorted by what they could be called. */
struct census {
    struct census_entry *entries;
    size_t count;
};

struct census census_take(const struct element_list *elements);
void census_free(struct census *census);

/* `name`, which may be NULL, or else its AutomationId, or else its slug. The arena owns it. */
const char *census_selector(const struct census *census, struct arena *arena, struct element *element,
                            const char *name);
