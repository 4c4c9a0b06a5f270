#include "service/finding/promotion.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/elements/select/sightings.h"
#include "service/finding/reader.h"
#include "service/finding/search.h"

#include <stdlib.h>
#include <string.h>

enum {
    CENSUS_MS = 1000
};

static bool collect_identified(void *list, struct element *element)
{
    if (*element->automation_id && element->parent)
        element_list_add(list, element);
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp((*(struct element *const *)a)->automation_id, (*(struct element *const *)b)->automation_id);
}

/* A lookup ends at an id among the controls, so rows count only where all of them have been read already. */
static bool take_census(struct call *call, struct element *root, struct element_list *census)
{
    struct element_list deferred = {0};
    struct walk walk = search_walk(call);
    struct error slugs_will_do;
    walk.until = clock_now() + CENSUS_MS;
    walk.deferred = &deferred;
    bool counted = walk_run(&walk, root, collect_identified, census, &slugs_will_do);
    size_t controls = census->count;
    walk.deferred = NULL;
    walk.until = 0;
    walk.cut = WALK_WHOLE;
    for (size_t i = 0; counted && i < deferred.count; i++)
        counted = walk_run(&walk, deferred.items[i], collect_identified, census, &slugs_will_do);
    if (walk.cut)
        census->count = controls;
    walk_end(&walk);
    free((void *)deferred.items);
    return counted;
}

static bool is_sole_bearer(const struct element_list *sorted, struct element *element)
{
    struct element **first = sorted->items, **end = first + sorted->count;
    struct element **at = (struct element **)bsearch((const void *)&element, (const void *)first, sorted->count,
                                                     sizeof(struct element *), compare_ids);
    return at && (*at)->identity == element->identity &&
           (at == first || compare_ids((const void *)(at - 1), (const void *)at)) &&
           (at + 1 == end || compare_ids((const void *)(at + 1), (const void *)at));
}

void promote_selectors(struct call *call, const struct element_list *elements)
{
    bool any_id = false;
    for (size_t i = 0; i < elements->count; i++) {
        const struct element *element = elements->items[i];
        struct sighting sighting = {element->identity, element->in_rows};
        any_id |= element_has_lasting_id(element);
        if (*element->automation_id)
            sightings_note_name(element->automation_id, sighting);
        if (*element->name)
            sightings_note_name(element->name, sighting);
    }
    struct element *root = any_id ? reader_root(call, call->target.window) : NULL;
    struct element_list census = {0};
    if (root && take_census(call, root, &census) && census.count) {
        qsort((void *)census.items, census.count, sizeof(struct element *), compare_ids);
        for (size_t i = 0; i < elements->count; i++) {
            struct element *element = elements->items[i];
            if (element_has_lasting_id(element) && text_can_be_pasted(element->automation_id) &&
                is_sole_bearer(&census, element))
                element->selector = call_own(call, text_copy(element->automation_id));
        }
    }
    free((void *)census.items);
}
