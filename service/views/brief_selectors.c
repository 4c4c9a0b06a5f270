#include "service/views/brief_selectors.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "service/elements/select/labels.h"
#include "service/elements/select/select.h"
#include "service/elements/select/sightings.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 60, /* bytes */
    MOST_NAMESAKES = 32
};

struct census_entry {
    uint64_t key;
    struct element *element;
};

static int compare_entries(const void *a, const void *b)
{
    uint64_t first = ((const struct census_entry *)a)->key, second = ((const struct census_entry *)b)->key;
    return (first > second) - (first < second);
}

struct census census_take(const struct element_list *elements)
{
    struct census census = {.entries = memory_new(2 * elements->count + 1, sizeof *census.entries)};
    for (size_t i = 0; i < elements->count; i++) {
        struct element *element = elements->items[i];
        uint64_t by_name = label_key(element->name), by_id = label_key(element->automation_id);
        if (*element->name)
            census.entries[census.count++] = (struct census_entry){by_name, element};
        if (*element->automation_id && (!*element->name || by_id != by_name))
            census.entries[census.count++] = (struct census_entry){by_id, element};
    }
    qsort(census.entries, census.count, sizeof *census.entries, compare_entries);
    return census;
}

void census_free(struct census *census)
{
    free(census->entries);
}

static bool makes_a_good_selector(const char *text)
{
    return strlen(text) <= LONGEST_NAME && text_can_be_pasted(text) && !slug_recognize(text);
}

static bool is_caption_within(const struct element *inner, const struct element *outer)
{
    if (inner->type != CONTROL_TEXT || !(element_is_row(outer) || outer->type == CONTROL_TEXT))
        return false;
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

static bool is_chosen(struct selection *selection, unsigned purpose, const struct element *element)
{
    selection->query.purpose = purpose;
    struct element_list hits = selection_hits(selection, selection->best);
    select_narrow(&selection->query, &hits);
    bool chosen = hits.count == 1 && (hits.items[0] == element || is_caption_within(hits.items[0], element));
    free((void *)hits.items);
    return chosen;
}

static size_t first_with_key(const struct census *census, uint64_t key)
{
    size_t low = 0, high = census->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (census->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The lookup's own rules decide, among the only elements that could bear the text whole. */
static bool leads_to(const struct census *census, const char *text, const struct element *element)
{
    static const unsigned purposes[] = {PURPOSE_LOOK, PURPOSE_READ, PURPOSE_PRESS, PURPOSE_FILL, PURPOSE_LIST};
    if (!text || !makes_a_good_selector(text))
        return false;
    uint64_t key = label_key(text);
    size_t first = first_with_key(census, key), end = first;
    while (end < census->count && end - first <= MOST_NAMESAKES && census->entries[end].key == key)
        end++;
    if (end - first > MOST_NAMESAKES)
        return false;
    struct selection selection = {.query.text = text};
    for (size_t i = first; i < end; i++)
        selection_offer(&selection, census->entries[i].element);
    bool leads = selection.best >= RANK_NAME;
    for (size_t i = 0; leads && i < COUNT_OF(purposes); i++)
        if (purposes[i] == PURPOSE_LOOK || (element->patterns & purposes[i]))
            leads = is_chosen(&selection, purposes[i], element);
    selection_free(&selection);
    return leads;
}

const char *census_selector(const struct census *census, struct arena *arena, struct element *element, const char *name)
{
    const char *id = element_has_lasting_id(element) ? element->automation_id : NULL;
    /* A text's wording is what changes, so its id is the better handle. */
    bool id_first = element->type == CONTROL_TEXT && id && id[strspn(id, "-0123456789")];
    /* Windows Forms lends a field the name of whichever label comes before it in the tab order. */
    id_first |= element->toolkit == TOOLKIT_FORMS && label_may_have_one(element) && !label_of(element);
    const char *candidates[] = {id_first ? id : name, id_first ? name : id};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (leads_to(census, candidates[i], element)) {
            sightings_note_name(candidates[i], (struct sighting){element->identity, element->in_rows});
            return arena_text(arena, candidates[i]);
        }
    }
    return arena_text(arena, element_slug(element));
}
