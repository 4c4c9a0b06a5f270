/* What this process remembers of the selectors that it has given out or resolved. The oldest may be forgotten. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct sighting {
    uint64_t identity; /* 0 if there is none */
    bool in_rows;
};

/* Keeps a slug for one element. False if another element has it already. */
bool sightings_claim_slug(const char *slug, struct sighting element);
struct sighting sightings_of_slug(const char *slug);

/* The latest element that bore this name or AutomationId. */
void sightings_note_name(const char *name, struct sighting element);
struct sighting sightings_of_name(const char *name);
