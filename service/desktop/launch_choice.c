#include "service/desktop/launch_choice.h"

enum {
    SETTLED_MS = 1000,
    CONSOLE_PATIENCE_MS = 2000,
    SILENT_HANDOVER_MS = 3000,
    HANDOVER_MS = 5000,
    SPLASH_PATIENCE_MS = 10000,
    BUSY_CONSOLE_PATIENCE_MS = 20000
};

/* A console shows before whatever window its program was started for, as a splash screen does. */
static enum launch_finding judge_kin(const struct launch_candidate *window, const struct launch_progress *progress)
{
    bool is_quiet = progress->quiet_ms >= SETTLED_MS, has_stayed = window->changed_ms >= SPLASH_PATIENCE_MS;
    if (window->look == LAUNCH_LASTING)
        return LAUNCH_OWN_WINDOW;
    if (window->look == LAUNCH_SPLASH)
        return progress->out_of_time || (has_stayed && is_quiet) ? LAUNCH_ONLY_SPLASH : LAUNCH_NOT_YET;
    bool is_settled = window->changed_ms >= (is_quiet ? CONSOLE_PATIENCE_MS : BUSY_CONSOLE_PATIENCE_MS);
    return progress->out_of_time || (is_settled && !progress->saw_splash) ? LAUNCH_ITS_CONSOLE : LAUNCH_NOT_YET;
}

static enum launch_finding judge_namesake(const struct launch_candidate *window, const struct launch_progress *progress)
{
    if (window->look != LAUNCH_LASTING || progress->state == LAUNCH_CRASHED)
        return LAUNCH_NOT_YET;
    /* Some launchers stay, idle, until the document that they handed over is closed. */
    if (progress->state == LAUNCH_RUNNING) {
        bool only_waits = window->changed_ms >= SILENT_HANDOVER_MS && progress->quiet_ms >= SILENT_HANDOVER_MS;
        if (!only_waits || !window->attributable || window->change == LAUNCH_UNCHANGED)
            return LAUNCH_NOT_YET;
        return LAUNCH_PRESUMED_COPY;
    }
    if (window->change == LAUNCH_NEW)
        return window->attributable || !progress->has_console ? LAUNCH_WINDOW_OF_COPY : LAUNCH_NOT_YET;
    /* The copy may still be making a new window. */
    int64_t waited = progress->out_of_time ? HANDOVER_MS : progress->ended_ms;
    if (window->change == LAUNCH_STIRRED && window->attributable && waited >= SETTLED_MS)
        return progress->state == LAUNCH_ENDED ? LAUNCH_STIRRED_COPY : LAUNCH_PRESUMED_COPY;
    bool may_have_handed_over = progress->state == LAUNCH_ENDED && !progress->has_console;
    return may_have_handed_over && waited >= SILENT_HANDOVER_MS ? LAUNCH_PRESUMED_COPY : LAUNCH_NOT_YET;
}

/* control.exe ends in a window of Explorer, and a URI in one of whichever program takes it. */
static enum launch_finding judge_stranger(const struct launch_candidate *window, const struct launch_progress *progress)
{
    bool has_changed = window->change == LAUNCH_NEW || (window->change == LAUNCH_STIRRED && progress->indirect);
    bool has_settled = window->changed_ms >= SETTLED_MS || progress->out_of_time;
    bool follows = progress->state == LAUNCH_ENDED && window->attributable && window->look != LAUNCH_SPLASH;
    return has_changed && has_settled && follows ? LAUNCH_PRESUMED_HEIR : LAUNCH_NOT_YET;
}

static enum launch_finding judge(const struct launch_candidate *window, const struct launch_progress *progress)
{
    if (window->relation == LAUNCH_KIN)
        return judge_kin(window, progress);
    if (window->relation == LAUNCH_NAMESAKE)
        return judge_namesake(window, progress);
    return judge_stranger(window, progress);
}

static bool is_hopeless(const struct launch_progress *progress, bool has_namesake)
{
    if (progress->out_of_time || progress->state == LAUNCH_CRASHED)
        return true;
    if (progress->state == LAUNCH_RUNNING || progress->indirect)
        return false;
    return progress->ended_ms >= HANDOVER_MS || (progress->state == LAUNCH_ENDED_BADLY && !has_namesake);
}

/* A dialog before the window that it disables, and a window that has changed before one that has not. */
static bool is_likelier(const struct launch_candidate *window, const struct launch_candidate *other)
{
    if (window->enabled != other->enabled)
        return window->enabled;
    return window->change > other->change;
}

struct launch_choice launch_choose(const struct launch_candidate *candidates, size_t count,
                                   const struct launch_progress *progress)
{
    struct launch_choice choice = {LAUNCH_NOT_YET};
    bool has_namesake = false;
    for (size_t i = 0; i < count; i++) {
        enum launch_finding finding = judge(&candidates[i], progress);
        has_namesake |= candidates[i].relation == LAUNCH_NAMESAKE;
        if (finding > choice.finding ||
            (finding == choice.finding && is_likelier(&candidates[i], &candidates[choice.index])))
            choice = (struct launch_choice){finding, i};
    }
    if (choice.finding == LAUNCH_NOT_YET && is_hopeless(progress, has_namesake))
        choice.finding = LAUNCH_NOTHING;
    return choice;
}
