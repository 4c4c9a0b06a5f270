/* How often a wait reads the insides of grids, long lists and documents, which costs far more than their window. Pure.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed. Times are in ms. */
struct scan_pace {
    int64_t ended, cost; /* of the last scan */
    int quiet_scans;     /* in a row, with no event before them */
    bool saw_event;
};

bool scan_pace_is_due(const struct scan_pace *pace, int64_t now);
void scan_pace_note(struct scan_pace *pace, int64_t now, int64_t cost);
