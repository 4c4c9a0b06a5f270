#include "service/elements/element.h"

#include "common/memory.h"
#include "common/protocol/outcome.h"
#include "common/text.h"

#include <stdlib.h>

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
    copy->selector = NULL;
    copy->children = (struct element_list){0};
    copy->children_read = copy->children_cut = copy->children_loop = copy->children_virtual = copy->has_more = false;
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

void element_set_runtime_id(struct element *element, const int *parts, size_t count)
{
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ (uint32_t)parts[i]) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 29;
    }
    element->identity = count ? hash | 1 : 0;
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
    element->has_state = false;
    element->slug[0] = '\0';
    return element->provider->ops->refresh(element, error) && element_read_state(element, error);
}

enum delivery element_act(struct element *element, const struct action_request *request, struct error *error)
{
    return element->provider->ops->act(element, request, error);
}

bool element_focus(struct element *element, struct error *error)
{
    return element_act(element, &(struct action_request){ACTION_FOCUS}, error) == DELIVERY_DONE;
}

const char *element_slug(struct element *element)
{
    if (!element->slug[0])
        slug_format(element->type, element->automation_id, element->name, element->slug_hash, element->slug);
    return element->slug;
}

const char *element_selector(struct element *element)
{
    return element->selector ? element->selector : element_slug(element);
}

bool element_invokable(const struct element *element)
{
    bool expands = (element->patterns & PATTERN_EXPAND) && element->expand <= EXPAND_EXPANDED;
    return expands || (element->patterns & (PATTERN_INVOKE | PATTERN_TOGGLE | PATTERN_SELECTION_ITEM));
}

bool element_interactive(const struct element *element)
{
    return element_invokable(element) || control_type(element->type)->interactive;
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
