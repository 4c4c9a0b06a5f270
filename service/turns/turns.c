#include "service/turns/turns.h"

#define EACH_COMMAND(command, turns)                                                                                   \
    struct turn_command *command = (turns)->commands;                                                                  \
    command;                                                                                                           \
    command = command->next

static bool holder_busy(const struct turns *turns)
{
    for (EACH_COMMAND(command, turns))
        if (command->state == TURN_HELD || command->state == TURN_RUNNING)
            return true;
    return false;
}

static struct turn_command **link_to(struct turns *turns, const struct turn_command *command)
{
    struct turn_command **link = &turns->commands;
    while (*link != command)
        link = &(*link)->next;
    return link;
}

static void append(struct turns *turns, struct turn_command *command, enum turn_state state)
{
    command->state = state;
    command->next = NULL;
    *link_to(turns, NULL) = command;
}

static void take_out(struct turns *turns, struct turn_command *command)
{
    *link_to(turns, command) = command->next;
    command->state = TURN_OUTSIDE;
}

int64_t turns_idle_deadline(const struct turns *turns)
{
    const struct turn_record *record = &turns->record;
    if (!turns->holder || holder_busy(turns))
        return TURN_NEVER;
    if (turns->holder->fleeting || record->releasing)
        return 0;
    return record->deadline > record->held_until ? record->deadline : record->held_until;
}

static void free_turn(struct turns *turns)
{
    turns->holder = NULL;
    turns->record.deadline = turns->record.held_until = 0;
    turns->record.releasing = turns->over_time = turns->spared = false;
}

static void give_turn(struct turns *turns, struct turn_owner *owner, int64_t now)
{
    owner->interrupted = turns_interrupted(turns, owner);
    owner->last_turn = ++turns->record.number;
    turns->record.started = now;
    turns->record.disturbed = false;
    turns->holder = owner;
}

static void drop_absentees(struct turns *turns)
{
    for (EACH_COMMAND(command, turns))
        if (command->absent)
            take_out(turns, command);
    turns->rejoin_deadline = 0;
}

static void disturb(struct turns *turns)
{
    turns->record.disturbed = true;
    for (EACH_COMMAND(command, turns))
        command->overtaken = command->state == TURN_RUNNING;
}

/* An owner's commands keep their order, so one that needs the foreground holds back those behind it too. */
static bool is_held_back(const struct turns *turns, const struct turn_command *command)
{
    if (!turns->person_active)
        return false;
    for (const struct turn_command *other = turns->commands; other != command->next; other = other->next)
        if (other->needs_foreground && other->owner == command->owner && other->state == command->state)
            return true;
    return false;
}

struct turn_command *turns_next(const struct turns *turns)
{
    if (turns->record.paused_until)
        return NULL;
    for (EACH_COMMAND(command, turns))
        if (command->state == TURN_QUEUED && !is_held_back(turns, command))
            return command;
    return NULL;
}

/* The next waiter's owner takes a free turn, and the holder's unbroken run at the head joins its commands. */
static void promote(struct turns *turns, int64_t now)
{
    for (struct turn_command *next = turns_next(turns); next; next = turns_next(turns)) {
        if (!turns->holder)
            give_turn(turns, next->owner, now);
        if (next->owner != turns->holder)
            return;
        next->state = TURN_HELD;
    }
}

static int64_t time_limit(const struct turns *turns)
{
    if (!turns->holder || !turns->limits.max_turn_ms)
        return TURN_NEVER;
    int64_t limit = turns->record.started + turns->limits.max_turn_ms;
    return limit > turns->record.held_until ? limit : turns->record.held_until;
}

/* Such a turn starts nothing more, or commands that overlap would never leave a boundary. */
static bool is_due_to_end(const struct turns *turns)
{
    if (!turns->over_time || turns->spared || turns->record.releasing || !turns_next(turns))
        return false;
    for (EACH_COMMAND(command, turns))
        if (command->state == TURN_RUNNING && command->keeps_turn)
            return false;
    return true;
}

bool turns_is_spent(const struct turns *turns)
{
    for (EACH_COMMAND(command, turns))
        if (command->state == TURN_RUNNING && command->ticket)
            return false;
    return is_due_to_end(turns);
}

/* The forward barrier: nothing starts after the holder's earliest exclusive command. */
static void start_up_to_barrier(struct turns *turns)
{
    /* A command promoted late can have an earlier ticket than one that is already running. */
    for (EACH_COMMAND(command, turns))
        if (command->state == TURN_RUNNING && command->mode == MODE_EXCLUSIVE)
            return;

    for (EACH_COMMAND(command, turns)) {
        if (command->state != TURN_HELD)
            continue;
        if (is_held_back(turns, command))
            return;
        if (!command->absent)
            command->state = TURN_RUNNING;
        if (command->mode == MODE_EXCLUSIVE)
            return;
    }
}

int64_t turns_quiet_time(const struct turns *turns)
{
    return turns->person_seen && turns->limits.quiet_ms ? turns->person_seen + turns->limits.quiet_ms : 0;
}

void turns_advance(struct turns *turns, int64_t now)
{
    if (turns->record.paused_until)
        disturb(turns);
    if (turns->record.paused_until <= now)
        turns->record.paused_until = 0;
    turns->person_active = now < turns_quiet_time(turns);
    if (turns->rejoin_deadline && turns->rejoin_deadline <= now)
        drop_absentees(turns);
    if (turns_idle_deadline(turns) <= now)
        free_turn(turns);
    if (turns->record.paused_until || turns->record.releasing)
        return;
    promote(turns, now);
    turns->over_time = time_limit(turns) <= now;
    if (!is_due_to_end(turns))
        start_up_to_barrier(turns);
}

static int64_t earlier_if_set(int64_t wake, int64_t time)
{
    return time && time < wake ? time : wake;
}

int64_t turns_wake_time(const struct turns *turns)
{
    int64_t wake = earlier_if_set(turns_idle_deadline(turns), turns->record.paused_until);
    if (turns->person_active)
        wake = earlier_if_set(wake, turns_quiet_time(turns));
    if (!turns->over_time && !turns->record.releasing && turns_next(turns))
        wake = earlier_if_set(wake, time_limit(turns));
    return earlier_if_set(wake, turns->rejoin_deadline);
}

static bool is_owners_first(const struct turns *turns, const struct turn_command *command)
{
    for (const struct turn_command *other = turns->commands; other != command; other = other->next)
        if (other->owner == command->owner && other->state == command->state)
            return false;
    return true;
}

/* The queue's places are counted in owners, so that no owner can take another's. */
static bool has_room(const struct turns *turns, const struct turn_owner *owner, enum turn_state state)
{
    int own = 0, owners = 0;
    for (EACH_COMMAND(command, turns)) {
        own += command->state == state && command->owner == owner;
        owners += command->state == state && is_owners_first(turns, command);
    }
    return own ? own < TURN_MAX_OWN_WAITERS : owners < TURN_MAX_WAITING_OWNERS;
}

static bool holds(const struct turns *turns, const struct turn_owner *owner)
{
    return owner == turns->holder && !turns->record.releasing;
}

bool turns_admit(struct turns *turns, struct turn_command *command, int64_t now)
{
    const struct turn_owner *previous = turns->holder;
    turns_advance(turns, now);
    bool own_turn = holds(turns, command->owner);
    if (command->mode == MODE_OBSERVE) {
        command->ticket = 0;
        command->action = own_turn ? TURN_CONTINUATION : TURN_BESIDE;
        append(turns, command, own_turn ? TURN_RUNNING : TURN_DETACHED);
        return true;
    }

    enum turn_state state = own_turn ? TURN_HELD : TURN_QUEUED;
    if (!has_room(turns, command->owner, state))
        return false;
    if (own_turn)
        command->action = TURN_CONTINUATION;
    else if (turns->holder || turns->record.paused_until || (turns->person_active && command->needs_foreground))
        command->action = TURN_WAITED;
    else
        command->action = previous && previous != command->owner ? TURN_HANDOFF_AFTER_IDLE : TURN_NEW;
    command->ticket = ++turns->record.last_ticket;
    append(turns, command, state);
    turns_advance(turns, now);
    return true;
}

void turns_finish(struct turns *turns, struct turn_command *command, bool completed, int64_t now)
{
    if (command->state == TURN_OUTSIDE)
        return;
    if (completed && command->state == TURN_RUNNING) {
        turns->record.deadline = now + TURN_GRACE_MS;
        command->owner->interrupted = false;
        turns->record.disturbed &= command->overtaken;
    }
    turns->spared &= command->state != TURN_RUNNING;
    take_out(turns, command);
    turns_advance(turns, now);
}

bool turns_escalate(struct turns *turns, struct turn_command *command, int64_t now)
{
    bool pinned = command->state == TURN_RUNNING;
    take_out(turns, command);
    command->mode = MODE_EXCLUSIVE;
    command->needs_foreground = true;
    command->overtaken = false;
    if (!pinned)
        return turns_admit(turns, command, now);
    /* In place: the turn must not lapse between the two halves of one command. */
    command->ticket = ++turns->record.last_ticket;
    append(turns, command, TURN_HELD);
    turns_advance(turns, now);
    return true;
}

void turns_step_aside(struct turns *turns, struct turn_command *command, int64_t now)
{
    if (command->state != TURN_RUNNING)
        return;
    command->state = TURN_DETACHED;
    command->owner->interrupted = false;
    command->needs_foreground = false;
    turns->record.disturbed &= command->overtaken;
    turns_advance(turns, now);
}

void turns_note_person(struct turns *turns, int64_t at, int64_t now)
{
    if (turns->limits.quiet_ms && at > turns->person_seen) {
        turns->person_seen = at;
        /* A new broker also learns of input that came before the turn, and is no news. */
        if (at >= turns->record.started)
            disturb(turns);
    }
    turns_advance(turns, now);
}

void turns_give_way(struct turns *turns, struct turn_command *command, int64_t now)
{
    command->needs_foreground = true;
    command->overtaken = false;
    command->state = turns->record.releasing ? TURN_QUEUED : TURN_HELD;
    turns_advance(turns, now);
}

void turns_set_limits(struct turns *turns, struct turn_limits limits, int64_t now)
{
    turns->limits = limits;
    turns_advance(turns, now);
}

void turns_spare(struct turns *turns, int64_t now)
{
    turns->spared = true;
    turns_advance(turns, now);
}

void turns_hold(struct turns *turns, int64_t until)
{
    turns->record.held_until = until;
    turns->over_time = false;
}

enum turn_yield turns_yield(struct turns *turns, struct turn_owner *owner, int64_t now)
{
    turns_advance(turns, now);
    if (owner != turns->holder)
        return TURN_NOT_HELD;
    if (holder_busy(turns))
        return TURN_BUSY;
    free_turn(turns);
    turns_advance(turns, now);
    return TURN_RELEASED;
}

void turns_owner_exited(struct turns *turns, struct turn_owner *owner, int64_t now)
{
    owner->fleeting = true;
    turns_advance(turns, now);
}

void turns_pause(struct turns *turns, int64_t until, int64_t now)
{
    if (turns->record.paused_until)
        disturb(turns);
    turns->record.paused_until = until;
    turns_advance(turns, now);
}

bool turns_release(struct turns *turns, int64_t now)
{
    turns_advance(turns, now);
    if (!turns->holder)
        return false;
    turns->record.releasing = true;

    /* Its reads stop pinning the turn, and whatever it has not started goes to the back of the queue. */
    int64_t last_old_ticket = turns->record.last_ticket;
    for (struct turn_command *command = turns->commands, *next; command; command = next) {
        next = command->next;
        if (command->state == TURN_RUNNING && command->mode == MODE_OBSERVE)
            command->state = TURN_DETACHED;
        bool waiting = command->state == TURN_HELD || command->state == TURN_QUEUED;
        if (waiting && command->owner == turns->holder && command->ticket <= last_old_ticket) {
            take_out(turns, command);
            command->ticket = ++turns->record.last_ticket;
            append(turns, command, TURN_QUEUED);
        }
    }
    turns_advance(turns, now);
    return true;
}

void turns_restore(struct turns *turns, struct turn_command *command, bool was_holders)
{
    command->absent = true;
    command->action = was_holders ? TURN_CONTINUATION : TURN_WAITED;
    append(turns, command, was_holders && command->owner == turns->holder ? TURN_HELD : TURN_QUEUED);
}

void turns_recover(struct turns *turns, bool same_boot, int64_t now)
{
    if (same_boot) {
        turns->record.deadline = turns->holder ? now + TURN_GRACE_MS : 0;
        turns->rejoin_deadline = turns->commands ? now + TURN_REJOIN_MS : 0;
    } else {
        /* Times from another boot mean nothing. A pause without one is the person's, and stays. */
        drop_absentees(turns);
        free_turn(turns);
        turns->record.started = 0;
        if (turns->record.paused_until != TURN_NEVER)
            turns->record.paused_until = 0;
    }
    turns_advance(turns, now);
}

void turns_rejoin(struct turns *turns, struct turn_command *placeholder, struct turn_command *command, int64_t now)
{
    struct turn_command real = *command;
    *command = *placeholder;
    command->absent = false;
    command->needs_foreground = real.needs_foreground;
    command->keeps_turn = real.keeps_turn;
    *link_to(turns, placeholder) = command;
    placeholder->state = TURN_OUTSIDE;
    turns_advance(turns, now);
}

bool turns_may_run(const struct turn_command *command)
{
    return command->state == TURN_RUNNING || command->state == TURN_DETACHED;
}

bool turns_interrupted(const struct turns *turns, const struct turn_owner *owner)
{
    const struct turn_record *record = &turns->record;
    return owner->interrupted || (owner->last_turn && (owner->last_turn < record->number || record->disturbed));
}

bool turns_waits_for_person(const struct turns *turns, const struct turn_command *command)
{
    if (!turns->person_active || (command->state != TURN_QUEUED && command->state != TURN_HELD))
        return false;
    for (EACH_COMMAND(held, turns))
        if (command->state == TURN_QUEUED && held->state == TURN_HELD && held->needs_foreground)
            return true;
    return is_held_back(turns, command);
}

int turns_queue_depth(const struct turns *turns, const struct turn_owner *except)
{
    int depth = 0;
    for (EACH_COMMAND(command, turns))
        depth += command->state == TURN_QUEUED && command->owner != except;
    return depth;
}

int turns_ahead(const struct turns *turns, const struct turn_command *command)
{
    int ahead = 0;
    for (const struct turn_command *other = turns->commands; other != command; other = other->next)
        ahead += other->state == command->state ||
                 (command->state == TURN_HELD && other->state == TURN_RUNNING && other->mode == MODE_EXCLUSIVE);
    return ahead;
}

const char *turns_action_name(enum turn_action action)
{
    static const char *const names[] = {"New", "HandoffAfterIdle", "Continuation", "Queued", "Detached"};
    return names[action];
}
