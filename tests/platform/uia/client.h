/* The COM objects that a client holds. */
#pragma once

#include "tests/platform/uia/core.h"

enum {
    LAST_PATTERN_ID = 10034 /* UIA_SelectionPattern2Id, which mingw-w64 lacks */
};

/* module.c */

/* A class gets IUnknown's methods from here, and a method that it leaves out ends the process. */
struct class
{
    void *methods;
    size_t methods_size;
    const IID *iid, *second_iid;
    void (*destroy)(void *object);
    INIT_ONCE completed;
};
#define CLASS(methods_, iid_, destroy_)                                                                                \
    {.methods = &(methods_), .methods_size = sizeof(methods_), .iid = (iid_), .destroy = (destroy_)}

struct object {
    void *methods;
    struct class *class;
    volatile LONG references;
};

void *object_new(struct class *class, size_t size);
void *object_hold(void *object); /* both accept NULL */
void object_drop(void *object);
_Noreturn void stand_in_lacks(const char *what);

/* automation.c */

struct automation {
    struct object object;
    BOOL auto_focus;
    DWORD connection_timeout, transaction_timeout;
};

HRESULT automation_new(bool version_8, REFIID iid, void **out);

/* conditions.c */

struct condition {
    struct object object;
    struct buffer bytes;
};

struct cache_request {
    struct object object;
    int scope, mode;
    struct buffer wanted;
    struct condition *filter;
};

void *condition_join(enum ConditionType kind, IUIAutomationCondition **parts, int count);
void *condition_view(PROPERTYID flag);
HRESULT condition_property(PROPERTYID property, VARIANT value, int flags, IUIAutomationCondition **out);
void *cache_request_new(const struct cache_request *original);

/* element.c */

struct element {
    struct object object;
    struct automation *automation;
    struct node node;
    bool live, has_children;
    struct cache_request *cache; /* NULL if no properties were cached */
    struct buffer values;
    struct element *parent; /* not held: cleared when the parent goes */
    struct element_array *children;
    void *hold; /* may be NULL */
};

/* Stands for a node that an answer or an event gave. The application may release its provider when this goes. */
void *hold_new(struct node node);

void *element_new(struct automation *automation, struct node node);
void *element_from_answer(struct automation *automation, struct node node); /* with a hold of its own */
HRESULT element_ask(struct element *element, struct request request, const struct buffer *arguments,
                    struct buffer *out);

/* Makes a request that answers with elements. Gives the first in `one`, or else all of them in `all`. */
HRESULT element_query(struct element *element, struct request request, const void *cache, const void *condition,
                      IUIAutomationElement **one, IUIAutomationElementArray **all);
HRESULT element_read(struct element *element, PROPERTYID id, bool cached, bool no_default, VARIANT *out);

/* Stores the property as the typed getters do: an int, a double, a BSTR or an interface. */
HRESULT element_get(struct element *element, PROPERTYID id, bool cached, void *out);

/* Defines get_CurrentNAME and get_CachedNAME, and lists them in a table of methods. */
#define DEFINE_GETTERS(interface, element, prefix, name, type)                                                         \
    static HRESULT WINAPI current_##prefix##name(interface *self, type *out)                                           \
    {                                                                                                                  \
        return element_get(element, UIA_##prefix##name##PropertyId, false, out);                                       \
    }                                                                                                                  \
    static HRESULT WINAPI cached_##prefix##name(interface *self, type *out)                                            \
    {                                                                                                                  \
        return element_get(element, UIA_##prefix##name##PropertyId, true, out);                                        \
    }
#define LIST_GETTERS(prefix, name, type)                                                                               \
    .get_Current##name = current_##prefix##name, .get_Cached##name = cached_##prefix##name,

/* patterns.c, walker.c, events.c */
void *pattern_new(struct element *element, PATTERNID id);
void *walker_new(void *condition);
HRESULT events_add(struct automation *automation, EVENTID event, void *element, int scope, void *cache, void *handler,
                   const PROPERTYID *properties, int count);
HRESULT events_remove(struct automation *automation, EVENTID event, void *element, void *handler); /* event 0: all */
