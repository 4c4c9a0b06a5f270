#include "service/elements/element.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/protocol/outcome.h"
#include "common/win/clock.h"
#include "service/elements/select/sightings.h"

#include <stdlib.h>

enum {
    SLICE_MS = 80,
    PAUSE_MS = 2
};

/* Most elements lack one text or another, so they share this. */
static char no_text[1];

void element_set_text(char **field, char *text)
{
    if (*field != no_text)
        free(*field);
    *field = text ? text : no_text;
}

struct element *element_new(struct provider *provider, void *native)
{
    struct element *element = memory_new(1, sizeof *element);
    element->provider = provider;
    element->native = native;
    provider->fetched++;
    element->name = element->automation_id = element->class_name = element->value = no_text;
    return element;
}

struct element *element_copy(const struct element *element, struct provider *provider)
{
    struct element *copy = memory_new(1, sizeof *copy);
    *copy = *element;
    copy->provider = provider;
    copy->native = provider->ops->copy_native(element->native);
    copy->name = text_copy(element->name);
    copy->automation_id = text_copy(element->automation_id);
    copy->class_name = text_copy(element->class_name);
    copy->value = text_copy(element->value);
    copy->parent = NULL;
    copy->selector = copy->place = NULL;
    copy->children = (struct element_list){0};
    copy->children_read = copy->children_cut = copy->children_loop = copy->children_virtual = copy->has_more = false;
    copy->children_failed = copy->children_opaque = false;
    copy->kinship = CHILDREN_UNKNOWN;
    return copy;
}

void element_free(struct element *element)
{
    if (!element)
        return;
    element->provider->ops->free_native(element->native);
    element_set_text(&element->name, NULL);
    element_set_text(&element->automation_id, NULL);
    element_set_text(&element->class_name, NULL);
    element_set_text(&element->value, NULL);
    free((void *)element->children.items);
    free(element);
}

void element_free_tree(struct element *element)
{
    for (size_t i = 0; element && i < element->children.count; i++)
        element_free_tree(element->children.items[i]);
    element_free(element);
}

void provider_pace(struct provider *provider)
{
    if (clock_now() - provider->rested < SLICE_MS)
        return;
    Sleep(PAUSE_MS);
    provider->rested = clock_now();
}

void element_adopt(struct element *parent, struct element *child, size_t index)
{
    child->parent = parent;
    child->raw = parent->raw;
    child->in_rows = parent->in_rows || element_holds_rows(parent);
    child->in_grid = parent->in_grid || (child->in_rows && (parent->patterns & PATTERN_GRID));
    child->in_title_bar = parent->in_title_bar || child->type == CONTROL_TITLE_BAR;
    if (child->identity)
        return;
    /* Without a runtime id, its place is all that tells it from its namesakes. */
    int parts[] = {(int)(parent->identity >> 32), (int)parent->identity, (int)index, child->type};
    element_set_runtime_id(child, parts, COUNT_OF(parts));
}

void element_set_runtime_id(struct element *element, const int *parts, size_t count)
{
    if (!count)
        return;
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ (uint32_t)parts[i]) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 29;
    }
    element->identity = hash | 1;
    element->slug_hash = slug_hash(parts, count);
}

bool element_read_state(struct element *element, struct error *error)
{
    if (!element->has_state)
        element->has_state = element->provider->ops->read_state(element, error);
    return element->has_state;
}

bool element_refresh(struct element *element, struct error *error)
{
    element->provider->fetched++;
    element->has_state = false;
    element->slug[0] = '\0';
    if (!element->provider->ops->refresh(element, error))
        return false;
    return element_read_state(element, error);
}

enum delivery element_act(struct element *element, const struct action_request *request, struct error *error)
{
    return element->provider->ops->act(element, request, error);
}

void element_spell_slug(const struct element *element, bool long_form, char slug[SLUG_SIZE])
{
    const char *id = element_has_lasting_id(element) ? element->automation_id : "";
    slug_format(element->type, id, element->name, element->slug_hash, slug);
    if (long_form)
        slug_lengthen(slug, (uint16_t)(element->identity >> 48));
}

const char *element_slug(struct element *element)
{
    struct sighting sighting = {.identity = element->identity, .in_rows = element->in_rows};
    if (element->slug[0])
        return element->slug;
    element_spell_slug(element, false, element->slug);
    if (!sightings_claim_slug(element->slug, sighting)) {
        element_spell_slug(element, true, element->slug);
        sightings_claim_slug(element->slug, sighting);
    }
    return element->slug;
}

const char *element_mention(struct element *element)
{
    for (const struct element *above = element; above; above = above->parent)
        if (above->place)
            return above->place;
    return element_slug(element);
}

const char *element_selector(struct element *element)
{
    return element->selector ? element->selector : element_slug(element);
}

bool element_fail_stale(struct error *error)
{
    error_set(error, ERR_STALE_ELEMENT, "The element is no longer there: it was removed, or its window closed.");
    return error_hint(error, "Run inspect again.");
}

bool element_fail_not_responding(struct error *error)
{
    return outcome_fail_not_responding(error);
}

void element_list_add(struct element_list *list, struct element *element)
{
    list->items =
        (struct element **)memory_grow((void *)list->items, list->count, &list->capacity, sizeof(struct element *));
    list->items[list->count++] = element;
}

void element_list_free(struct element_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        element_free(list->items[i]);
    free((void *)list->items);
    *list = (struct element_list){0};
}
