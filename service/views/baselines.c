#include "service/views/baselines.h"

#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

void baseline_free(struct baseline *baseline)
{
    free(baseline->key);
    free(baseline->view);
    free(baseline->tree);
}

static void evict(struct baselines *baselines, size_t at)
{
    baselines->bytes -= baselines->items[at].size;
    baseline_free(&baselines->items[at]);
    memmove(&baselines->items[at], &baselines->items[at + 1], (--baselines->count - at) * sizeof(struct baseline));
}

static size_t find(const struct baselines *baselines, const char *key)
{
    size_t at = 0;
    while (at < baselines->count && !text_equal(baselines->items[at].key, key))
        at++;
    return at;
}

void baselines_put(struct baselines *baselines, struct baseline baseline)
{
    AcquireSRWLockExclusive(&baselines->lock);
    size_t old = find(baselines, baseline.key);
    if (old < baselines->count)
        evict(baselines, old);
    while (baselines->count == BASELINE_LIMIT ||
           (baselines->count && baselines->bytes + baseline.size > BASELINE_MAX_BYTES))
        evict(baselines, 0);
    baselines->items[baselines->count++] = baseline;
    baselines->bytes += baseline.size;
    ReleaseSRWLockExclusive(&baselines->lock);
}

struct baseline baselines_get(struct baselines *baselines, const char *key)
{
    struct baseline copy = {0};
    AcquireSRWLockShared(&baselines->lock);
    size_t at = find(baselines, key);
    if (at < baselines->count) {
        const struct baseline *kept = &baselines->items[at];
        copy = (struct baseline){text_copy(key), text_copy(kept->view), text_copy(kept->tree), kept->size};
    }
    ReleaseSRWLockShared(&baselines->lock);
    return copy;
}

void baselines_free(struct baselines *baselines)
{
    while (baselines->count)
        evict(baselines, baselines->count - 1);
}
