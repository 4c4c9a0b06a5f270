#include "service/elements/select/sightings.h"

#include "common/base/text.h"

#include <windows.h>

enum {
    SLOTS = 1 << 16,
    PROBES = 8
};

static struct slot {
    uint64_t key;
    struct sighting sighting;
} slots[SLOTS];
static SRWLOCK lock = SRWLOCK_INIT;

static uint64_t key_of(const char *text, bool is_slug)
{
    return text_hash(text, is_slug) | 1;
}

/* The key's own slot, else a free one, else one to give up. */
static struct slot *slot_for(uint64_t key)
{
    size_t home = (size_t)(key >> 32);
    for (size_t probe = 0; probe < PROBES; probe++) {
        struct slot *slot = &slots[(home + probe) % SLOTS];
        if (!slot->key || slot->key == key)
            return slot;
    }
    return &slots[(home + (key >> 8) % PROBES) % SLOTS];
}

static bool store(uint64_t key, struct sighting element, bool replace)
{
    AcquireSRWLockExclusive(&lock);
    struct slot *slot = slot_for(key);
    bool taken = !replace && slot->key == key && slot->sighting.identity != element.identity;
    if (!taken)
        *slot = (struct slot){.key = key, .sighting = element};
    ReleaseSRWLockExclusive(&lock);
    return !taken;
}

static struct sighting load(uint64_t key)
{
    AcquireSRWLockShared(&lock);
    struct slot slot = *slot_for(key);
    ReleaseSRWLockShared(&lock);
    return slot.key == key ? slot.sighting : (struct sighting){0};
}

bool sightings_claim_slug(const char *slug, struct sighting element)
{
    return store(key_of(slug, true), element, false);
}

struct sighting sightings_of_slug(const char *slug)
{
    return load(key_of(slug, true));
}

void sightings_note_name(const char *name, struct sighting element)
{
    store(key_of(name, false), element, true);
}

struct sighting sightings_of_name(const char *name)
{
    return load(key_of(name, false));
}
