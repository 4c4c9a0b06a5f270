#include "client/transport/nesting.h"

#include "common/base/memory.h"

#include <stdlib.h>

static cJSON *children_of(cJSON *parent)
{
    cJSON *children = json_get(parent, "children");
    if (children)
        return children;
    /* `winapp ui` has them between the bounds and the selector, so what follows is moved behind them. */
    cJSON *later = json_get(parent, "selector");
    children = json_set(parent, "children", cJSON_CreateArray());
    while (later && later != children) {
        cJSON *next = later->next;
        cJSON_AddItemToArray(parent, cJSON_DetachItemViaPointer(parent, later));
        later = next;
    }
    return children;
}

void nest_elements(cJSON *windows, cJSON *elements)
{
    cJSON **path = (cJSON **)memory_new((size_t)cJSON_GetArraySize(elements), sizeof(cJSON *));
    int64_t height = 0;
    while (elements->child) {
        cJSON *element = cJSON_DetachItemViaPointer(elements, elements->child);
        int64_t depth = json_integer(element, "depth");
        cJSON *roots = json_get(cJSON_GetArrayItem(windows, json_int(element, "window")), "elements");
        json_remove(element, "depth");
        json_remove(element, "window");
        if (depth < height)
            height = depth > 0 ? depth : 0;
        if (cJSON_AddItemToArray(height ? children_of(path[height - 1]) : roots, element))
            path[height++] = element;
        else
            cJSON_Delete(element);
    }
    free((void *)path);
    cJSON_Delete(elements);
}
