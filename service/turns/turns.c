#include "service/turns/turns.h"

#define EACH_COMMAND(command, turns)                                                                                   \
    struct turn_command *command = (turns)->commands;                                                                  \
    command;                                                                                                           \
    command = command->next

static int count_in(const struct turns *turns, enum turn_state state)
{
    int count = 0;
    for (EACH_COMMAND(command, turns))
        count += command->state == state;
    return count;
}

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
    turns->record.releasing = false;
}

static void give_turn(struct turns *turns, struct turn_owner *owner, int64_t now)
{
    owner->interrupted = turns_interrupted(turns, owner);
    owner->last_turn = ++turns->record.number;
    turns->record.started = now;
    turns->holder = owner;
}

static void drop_absentees(struct turns *turns)
{
    for (EACH_COMMAND(command, turns))
        if (command->absent)
            take_out(turns, command);
    turns->rejoin_deadline = 0;
}

/* The first waiter's owner takes a free turn, and the holder's unbroken run at the head joins its commands. */
static void promote(struct turns *turns, int64_t now)
{
    for (EACH_COMMAND(command, turns)) {
        if (command->state != TURN_QUEUED)
            continue;
        if (!turns->holder)
            give_turn(turns, command->owner, now);
        if (command->owner != turns->holder)
            return;
        command->state = TURN_HELD;
    }
}

/* The forward barrier: nothing starts after the holder's earliest exclusive command. */
static void start_up_to_barrier(struct turns *turns)
{
    /* A command promoted late can have an earlier ticket than one that is already running. */
    bool exclusive_running = false;
    for (EACH_COMMAND(command, turns))
        exclusive_running |= command->state == TURN_RUNNING && command->mode == MODE_EXCLUSIVE;

    for (EACH_COMMAND(command, turns)) {
        if (command->state == TURN_HELD && !command->absent && !exclusive_running)
            command->state = TURN_RUNNING;
        if ((command->state == TURN_HELD || command->state == TURN_RUNNING) && command->mode == MODE_EXCLUSIVE)
            return;
    }
}

void turns_advance(struct turns *turns, int64_t now)
{
    if (turns->record.paused_until <= now)
        turns->record.paused_until = 0;
    if (turns->rejoin_deadline && turns->rejoin_deadline <= now)
        drop_absentees(turns);
    if (turns_idle_deadline(turns) <= now)
        free_turn(turns);
    if (!turns->record.paused_until && !turns->record.releasing) {
        promote(turns, now);
        start_up_to_barrier(turns);
    }
}

int64_t turns_wake_time(const struct turns *turns)
{
    int64_t wake = turns_idle_deadline(turns);
    if (turns->record.paused_until && turns->record.paused_until < wake)
        wake = turns->record.paused_until;
    if (turns->rejoin_deadline && turns->rejoin_deadline < wake)
        wake = turns->rejoin_deadline;
    return wake;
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
    if (count_in(turns, state) >= (own_turn ? TURN_MAX_OWN_WAITERS : TURN_MAX_WAITERS))
        return false;
    if (own_turn)
        command->action = TURN_CONTINUATION;
    else if (turns->holder || turns->record.paused_until)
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
    }
    take_out(turns, command);
    turns_advance(turns, now);
}

bool turns_escalate(struct turns *turns, struct turn_command *command, int64_t now)
{
    bool pinned = command->state == TURN_RUNNING;
    take_out(turns, command);
    command->mode = MODE_EXCLUSIVE;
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
    turns_advance(turns, now);
}

void turns_hold(struct turns *turns, int64_t until)
{
    turns->record.held_until = until;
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
        if (turns->record.paused_until != TURN_NEVER)
            turns->record.paused_until = 0;
    }
    turns_advance(turns, now);
}

void turns_rejoin(struct turns *turns, struct turn_command *placeholder, struct turn_command *command, int64_t now)
{
    *command = *placeholder;
    command->absent = false;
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
    return owner->interrupted || (owner->last_turn && owner->last_turn < turns->record.number);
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
