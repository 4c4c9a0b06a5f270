/*
 * The application's objects that clients know by number. As on Windows, a provider is held only while a client has an
 * element for it (UiaNodeRelease). WPF relies on that to forget the items of a list that nobody refers to.
 */
#include "tests/platform/uia/core.h"

enum {
    BUCKETS = 1 << 16
};

static struct known_object *by_object[BUCKETS], *by_number[BUCKETS];
static int64_t next_number = 1;

static struct known_object **link_by_object(const void *object)
{
    struct known_object **link = &by_object[(uintptr_t)object / 16 % BUCKETS];
    while (*link && (*link)->object != object)
        link = &(*link)->next_by_object;
    return link;
}

static struct known_object **link_by_number(int64_t number)
{
    struct known_object **link = &by_number[(uint64_t)number % BUCKETS];
    while (*link && (*link)->number != number)
        link = &(*link)->next_by_number;
    return link;
}

struct known_object *objects_add(IUnknown *object)
{
    struct known_object **link = link_by_object(object);
    if (*link)
        return *link;
    struct known_object *known = memory_new(1, sizeof *known);
    *known = (struct known_object){.object = object, .number = next_number++};
    *link = known;
    *link_by_number(known->number) = known;
    IUnknown_AddRef(object);
    return known;
}

int64_t objects_keep(IUnknown *object)
{
    struct known_object *known = objects_add(object);
    known->holders++;
    return known->number;
}

IUnknown *objects_find(int64_t number)
{
    const struct known_object *known = *link_by_number(number);
    return known ? known->object : NULL;
}

void objects_forget(IUnknown *object)
{
    struct known_object **link = link_by_object(object), *known = *link;
    if (!known)
        return;
    *link = known->next_by_object;
    *link_by_number(known->number) = known->next_by_number;
    free(known);
    IUnknown_Release(object);
}

void objects_count_holders(int64_t number, int change)
{
    struct known_object *known = *link_by_number(number);
    if (!known)
        return;
    known->holders += change;
    if (!known->holders)
        objects_forget(known->object);
}

int64_t objects_next_number(void)
{
    return next_number;
}

void objects_forget_unheld(int64_t first_number)
{
    for (int64_t number = first_number; number < next_number; number++)
        objects_count_holders(number, 0);
}
