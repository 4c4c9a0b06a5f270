#include "service/broker/kept_views.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

struct kept_view *kept_view_new(const uint8_t owner[DIGEST_SIZE], const char *window, const void *bytes, size_t size)
{
    struct kept_view *view = memory_new(1, sizeof *view);
    *view = (struct kept_view){.window = text_copy(window), .bytes = memory_resize(NULL, size + 1, 1), .size = size};
    memcpy(view->owner, owner, DIGEST_SIZE);
    memcpy(view->bytes, bytes, size);
    return view;
}

void kept_view_free(struct kept_view *view)
{
    if (!view)
        return;
    free(view->window);
    free(view->bytes);
    free(view);
}

static void drop(struct kept_view **link)
{
    struct kept_view *view = *link;
    *link = view->older;
    kept_view_free(view);
}

static bool is_of(const struct kept_view *view, const uint8_t *owner)
{
    return memcmp(view->owner, owner, DIGEST_SIZE) == 0;
}

static struct kept_view **link_to(struct kept_view **link, const uint8_t *owner, const char *window)
{
    while (*link && !(is_of(*link, owner) && text_equal((*link)->window, window)))
        link = &(*link)->older;
    return link;
}

/* Keeps the newest views of `owner`, or of everyone if that is NULL, that fit in one of `shares` parts of the limits.
 */
static void trim(struct kept_view **link, const uint8_t *owner, size_t shares)
{
    size_t count = 0, bytes = 0;
    while (*link) {
        bool counts = !owner || is_of(*link, owner);
        count += counts;
        bytes += counts ? (*link)->size : 0;
        if (counts && count > 1 && (count > KEPT_VIEWS_LIMIT / shares || bytes > KEPT_VIEWS_MAX_BYTES / shares))
            drop(link);
        else
            link = &(*link)->older;
    }
}

void kept_views_put(struct kept_view **newest, struct kept_view *view)
{
    struct kept_view **earlier = link_to(newest, view->owner, view->window);
    if (*earlier)
        drop(earlier);
    view->older = *newest;
    *newest = view;
    trim(newest, view->owner, KEPT_VIEWS_SHARES);
    trim(newest, NULL, 1);
}

const struct kept_view *kept_views_find(struct kept_view **newest, const uint8_t owner[DIGEST_SIZE], const char *window)
{
    return *link_to(newest, owner, window);
}

void kept_views_forget(struct kept_view **newest, unsigned long target_pid)
{
    while (*newest) {
        if ((*newest)->target_pid == target_pid)
            drop(newest);
        else
            newest = &(*newest)->older;
    }
}
