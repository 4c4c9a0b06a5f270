#include "service/elements/win32/win32_node.h"

#include "common/base/memory.h"

#include <ole2.h>

#include <oleacc.h>
#include <stdlib.h>
#include <string.h>

HWND win32_focused_window(void)
{
    GUITHREADINFO info = {.cbSize = sizeof info};
    return GetGUIThreadInfo(0, &info) ? info.hwndFocus : NULL;
}

char *win32_strip_mnemonic(char *text)
{
    char *out = text;
    for (const char *in = text; in && *in; in++) {
        if (*in == '&' && in[1])
            in++;
        *out++ = *in;
    }
    if (out)
        *out = '\0';
    return text;
}

void *win32_copy_node(void *native)
{
    const struct node *node = native;
    struct node *copy = memory_new(1, sizeof *copy);
    *copy = *node;
    if (node->path)
        copy->path = memcpy(memory_new(node->depth, sizeof *node->path), node->path, node->depth * sizeof *node->path);
    if (node->accessible)
        IAccessible_AddRef(node->accessible);
    return copy;
}

void win32_free_node(void *native)
{
    struct node *node = native;
    if (node->accessible)
        IAccessible_Release(node->accessible);
    free(node->path);
    free(node);
}

RECT win32_view_inside(HWND window, RECT outer)
{
    RECT client = {0};
    GetClientRect(window, &client);
    MapWindowPoints(window, NULL, (POINT *)&client, 2);
    IntersectRect(&client, &client, &outer);
    return client;
}

bool win32_out_of_view(const struct element *element)
{
    RECT seen;
    return !IntersectRect(&seen, &element->bounds, &node_of(element)->view);
}
