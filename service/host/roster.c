#include "service/host/roster.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct seat *roster_find(const struct roster *roster, uint32_t session)
{
    struct seat *seat = roster->seats;
    while (seat && seat->session != session)
        seat = seat->next;
    return seat;
}

void roster_log_on(struct roster *roster, uint32_t session, int64_t now)
{
    if (session == 0 || roster->stopping || roster_find(roster, session))
        return;
    struct seat *seat = memory_new(1, sizeof *seat);
    *seat = (struct seat){.next = roster->seats, .session = session, .state = SEAT_DUE, .due = now};
    roster->seats = seat;
}

void roster_log_off(struct roster *roster, uint32_t session)
{
    for (struct seat **link = &roster->seats; *link; link = &(*link)->next) {
        struct seat *seat = *link;
        if (seat->session == session) {
            *link = seat->next;
            free(seat);
            return;
        }
    }
}

struct seat *roster_take_due(struct roster *roster, int64_t now)
{
    for (struct seat *seat = roster->seats; seat; seat = seat->next) {
        if (seat->state == SEAT_DUE && seat->due <= now) {
            seat->state = SEAT_RUNNING;
            seat->started = now;
            return seat;
        }
    }
    return NULL;
}

void roster_ended(const struct roster *roster, struct seat *seat, enum seat_ending ending, int64_t now)
{
    if (ending == ENDING_DELIBERATE || roster->stopping) {
        seat->state = SEAT_LEFT_ALONE;
        return;
    }
    bool first = !seat->delay || now - seat->started >= ROSTER_HEALTHY_MS;
    seat->delay = first ? ROSTER_FIRST_DELAY_MS : 2 * seat->delay;
    if (seat->delay > ROSTER_LONGEST_DELAY_MS)
        seat->delay = ROSTER_LONGEST_DELAY_MS;
    seat->state = SEAT_DUE;
    seat->due = now + seat->delay;
}

int64_t roster_wake_time(const struct roster *roster)
{
    int64_t wake = INT64_MAX;
    for (const struct seat *seat = roster->seats; seat; seat = seat->next)
        if (seat->state == SEAT_DUE && seat->due < wake)
            wake = seat->due;
    return wake;
}

void roster_stop(struct roster *roster, int64_t now)
{
    if (roster->stopping)
        return;
    roster->stopping = true;
    for (struct seat *seat = roster->seats; seat; seat = seat->next) {
        if (seat->state != SEAT_RUNNING) {
            seat->state = SEAT_DUE;
            seat->due = now;
        }
    }
}

bool roster_finished(const struct roster *roster)
{
    for (const struct seat *seat = roster->seats; seat; seat = seat->next)
        if (seat->state != SEAT_LEFT_ALONE)
            return false;
    return roster->stopping;
}
