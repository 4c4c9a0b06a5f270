#include "service/finding/scan_pace.h"

/* Rests, in multiples of a scan's own time. Not every change raises an event, so scans never stop for good. */
enum {
    REST_AFTER_EVENT = 4,
    FIRST_QUIET_REST = 8,
    MOST_DOUBLINGS = 2
};

bool scan_pace_is_due(const struct scan_pace *pace, int64_t now)
{
    int64_t rest = pace->saw_event ? REST_AFTER_EVENT : FIRST_QUIET_REST << pace->quiet_scans;
    return now >= pace->ended + rest * pace->cost;
}

void scan_pace_note(struct scan_pace *pace, int64_t now, int64_t cost)
{
    int quiet_scans = pace->saw_event || !pace->ended ? 0 : pace->quiet_scans + (pace->quiet_scans < MOST_DOUBLINGS);
    *pace = (struct scan_pace){.ended = now, .cost = cost, .quiet_scans = quiet_scans};
}
