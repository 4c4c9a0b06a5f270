#include "service/desktop/window_choice.h"

static bool outranks_as_a_guess(const struct window_candidate *a, const struct window_candidate *b)
{
    if (a->family_counts != b->family_counts)
        return a->family_counts;
    if (a->in_front != b->in_front)
        return a->in_front;
    return a->area > b->area;
}

/* A modal dialog before the window that it disables, then the active window, then the main one. */
static int standing(const struct window_candidate *member)
{
    if (member->is_popup)
        return 0;
    if (!member->enabled)
        return 1 + (member->window == member->family);
    return member->in_front ? 5 : 3 + (member->window == member->family);
}

static struct window_choice within_family(const struct window_candidate *candidates, size_t count, size_t member,
                                          enum window_reason reason)
{
    for (size_t i = 0; i < count; i++)
        if (candidates[i].family == candidates[member].family &&
            standing(&candidates[i]) > standing(&candidates[member]))
            member = i;
    return (struct window_choice){.reason = reason, .index = member};
}

struct window_choice window_choose(const struct window_candidate *candidates, size_t count, enum window_guess guess)
{
    size_t likeliest = 0, latest = 0;
    for (size_t i = 1; i < count; i++) {
        if (outranks_as_a_guess(&candidates[i], &candidates[likeliest]))
            likeliest = i;
        if (candidates[i].recency > candidates[latest].recency)
            latest = i;
    }
    const struct window_candidate *best = &candidates[likeliest];
    bool other_family = false, other_process = false;
    for (size_t i = 0; i < count; i++) {
        bool is_rival = candidates[i].family_counts == best->family_counts;
        other_process |= is_rival && candidates[i].pid != best->pid && candidates[i].family != best->family;
        other_family |= candidates[i].family_counts && candidates[i].family != best->family;
    }
    if (!other_family && !other_process)
        return within_family(candidates, count, likeliest, WINDOW_ONLY_FAMILY);
    if (candidates[latest].recency)
        return within_family(candidates, count, latest, WINDOW_LAST_USED);
    if (guess == GUESS_NOTHING || (guess == GUESS_WITHIN_PROCESS && other_process))
        return (struct window_choice){.reason = WINDOW_AMBIGUOUS};
    return within_family(candidates, count, likeliest, WINDOW_GUESSED);
}
