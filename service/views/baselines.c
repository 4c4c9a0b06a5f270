#include "service/views/baselines.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

static void evict(struct baselines *baselines, size_t at)
{
    baselines->bytes -= baselines->items[at].view->arena.bytes;
    free(baselines->items[at].key);
    view_release(baselines->items[at].view);
    baselines->count--;
    memmove(&baselines->items[at], &baselines->items[at + 1], (baselines->count - at) * sizeof(struct baseline));
}

static size_t find(const struct baselines *baselines, const char *key)
{
    size_t at = 0;
    while (at < baselines->count && !text_equal(baselines->items[at].key, key))
        at++;
    return at;
}

void baselines_put(struct baselines *baselines, const char *key, struct view *view)
{
    AcquireSRWLockExclusive(&baselines->lock);
    size_t old = find(baselines, key);
    if (old < baselines->count)
        evict(baselines, old);
    while (baselines->count == BASELINE_LIMIT ||
           (baselines->count && baselines->bytes + view->arena.bytes > BASELINE_MAX_BYTES))
        evict(baselines, 0);
    baselines->items[baselines->count++] = (struct baseline){text_copy(key), view_retain(view)};
    baselines->bytes += view->arena.bytes;
    ReleaseSRWLockExclusive(&baselines->lock);
}

struct view *baselines_get(struct baselines *baselines, const char *key)
{
    struct view *view = NULL;
    AcquireSRWLockShared(&baselines->lock);
    size_t at = find(baselines, key);
    if (at < baselines->count)
        view = view_retain(baselines->items[at].view);
    ReleaseSRWLockShared(&baselines->lock);
    return view;
}

void baselines_free(struct baselines *baselines)
{
    while (baselines->count)
        evict(baselines, baselines->count - 1);
}
