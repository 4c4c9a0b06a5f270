/* Random schedules, each checked at every step, and run beside a twin that is rebuilt from what the store keeps. */
#include "service/turns/turns.h"
#include "tests/unit/testing.h"

#include <string.h>

enum {
    SCHEDULES = 100000,
    STEPS = 24,
    OWNERS = 3,
    SLOTS = 8,
    QUIET_MS = 2000,
    MAX_TURN_MS = 1500
};

struct world {
    struct turns turns;
    struct turn_owner owners[OWNERS];
    struct turn_command commands[SLOTS];
};

enum event_kind {
    ADMIT,
    COMPLETE,
    ABANDON,
    WAIT,
    YIELD,
    HOLD,
    ESCALATE,
    PAUSE,
    RELEASE,
    EXIT,
    PERSON,
    GIVE_WAY
};

struct event {
    enum event_kind kind;
    uint32_t owner, slot, amount;
    int64_t now;
};

/* Much quicker than an assertion for each of a hundred million checks. */
#define REQUIRE(condition)                                                                                             \
    if (!(condition))                                                                                                  \
    fail_msg("schedule %d breaks: %s", schedule, #condition)
static int schedule;

static struct event random_event(uint64_t *seed, int64_t now)
{
    static const enum event_kind kinds[] = {ADMIT,    ADMIT,    ADMIT,    ADMIT,    ADMIT,    ADMIT,   ADMIT,
                                            COMPLETE, COMPLETE, COMPLETE, COMPLETE, COMPLETE, ABANDON, ABANDON,
                                            WAIT,     WAIT,     WAIT,     YIELD,    YIELD,    HOLD,    ESCALATE,
                                            PAUSE,    RELEASE,  EXIT,     PERSON,   PERSON,   GIVE_WAY};
    struct event event = {kinds[random_below(seed, sizeof kinds / sizeof *kinds)]};
    event.owner = random_below(seed, OWNERS);
    event.slot = random_below(seed, SLOTS);
    event.amount = random_below(seed, 6000);
    event.now = now + (event.kind == WAIT ? event.amount : 1);
    return event;
}

static void apply(struct world *world, struct event event)
{
    struct turns *turns = &world->turns;
    struct turn_command *command = &world->commands[event.slot];
    if (event.kind == ADMIT && command->state == TURN_OUTSIDE) {
        enum verb_mode mode = (enum verb_mode)(MODE_OBSERVE + event.amount % 3);
        *command = (struct turn_command){&world->owners[event.owner], mode,
                                         .needs_foreground = mode != MODE_OBSERVE && event.amount % 4 != 0,
                                         .keeps_turn = event.amount % 7 == 0};
        turns_admit(turns, command, event.now);
    } else if (event.kind == COMPLETE || event.kind == ABANDON) {
        turns_finish(turns, command, event.kind == COMPLETE, event.now);
    } else if (event.kind == YIELD) {
        turns_yield(turns, &world->owners[event.owner], event.now);
    } else if (event.kind == HOLD && command->state == TURN_RUNNING) {
        turns_hold(turns, event.now + event.amount);
    } else if (event.kind == ESCALATE && command->mode == MODE_OBSERVE && turns_may_run(command)) {
        turns_escalate(turns, command, event.now);
    } else if (event.kind == PAUSE) {
        turns_pause(turns, event.amount % 2 ? event.now + event.amount : 0, event.now);
    } else if (event.kind == RELEASE) {
        turns_release(turns, event.now);
    } else if (event.kind == EXIT) {
        turns_owner_exited(turns, &world->owners[event.owner], event.now);
    } else if (event.kind == PERSON) {
        turns_note_person(turns, event.now, event.now);
    } else if (event.kind == GIVE_WAY && turns->person_active && command->state == TURN_RUNNING && command->ticket) {
        turns_give_way(turns, command, event.now);
    }
    turns_advance(turns, event.now);
}

/* As the broker does after each event. Returns whether it ended the turn. */
static bool enforce_limit(struct world *world, struct event event)
{
    bool has_open_menu = event.amount % 5 == 0;
    if (!turns_is_spent(&world->turns))
        return false;
    if (has_open_menu)
        turns_spare(&world->turns, event.now);
    else
        turns_release(&world->turns, event.now);
    return !has_open_menu;
}

static bool in_turn(const struct turn_command *command)
{
    return command->state == TURN_HELD || command->state == TURN_RUNNING;
}

/* Worked out afresh, and not by the scheduler's own functions. */
static bool person_blocks(const struct world *world, const struct turn_command *command, int64_t now)
{
    const struct turns *turns = &world->turns;
    bool blocks = false;
    for (const struct turn_command *other = world->commands; other < world->commands + SLOTS; other++)
        blocks |= other->needs_foreground && other->owner == command->owner && other->state == command->state &&
                  other->ticket <= command->ticket;
    return blocks && turns->person_seen && now < turns->person_seen + QUIET_MS;
}

static void check_state(const struct world *world, int64_t now)
{
    const struct turns *turns = &world->turns;
    const struct turn_command *next = NULL;
    int exclusive = 0;
    bool is_protected = turns->record.held_until > now || turns->spared || turns->record.releasing, is_running = false;
    for (const struct turn_command *command = world->commands; command < world->commands + SLOTS; command++) {
        exclusive += command->state == TURN_RUNNING && command->mode == MODE_EXCLUSIVE;
        is_protected |= command->state == TURN_RUNNING && command->keeps_turn;
        is_running |= command->state == TURN_RUNNING && command->ticket;
        REQUIRE(!in_turn(command) || command->owner == turns->holder);
        REQUIRE(command->state != TURN_DETACHED || command->mode == MODE_OBSERVE);
        bool could_begin =
            command->state == TURN_QUEUED && !turns->record.paused_until && !person_blocks(world, command, now);
        if (could_begin && (!next || command->ticket < next->ticket))
            next = command;
    }
    REQUIRE(exclusive <= 1);
    REQUIRE(turns_next(turns) == next);
    REQUIRE(!next || turns->holder);
    bool is_old =
        turns->limits.max_turn_ms && turns->holder && now >= turns->record.started + turns->limits.max_turn_ms;
    REQUIRE(turns_is_spent(turns) == (is_old && next && !is_protected && !is_running));
    REQUIRE(turns_wake_time(turns) > now);
}

static void check_step(const struct world *before, const struct world *after, struct event event)
{
    const struct turns *turns = &after->turns;
    bool person_is_there = turns->person_seen && event.now < turns->person_seen + QUIET_MS;
    for (int i = 0; i < SLOTS; i++) {
        const struct turn_command *command = &after->commands[i];
        bool started = before->commands[i].state != TURN_RUNNING && command->state == TURN_RUNNING && command->ticket;
        REQUIRE(!started || !turns->record.paused_until);
        REQUIRE(!started || !command->needs_foreground || !person_is_there);
        if (before->commands[i].state != TURN_QUEUED || !in_turn(command))
            continue;
        for (const struct turn_command *other = after->commands; other < after->commands + SLOTS; other++)
            REQUIRE(other->state != TURN_QUEUED || other->ticket > command->ticket ||
                    person_blocks(after, other, event.now));
    }
    bool own_completion = event.kind == COMPLETE && before->commands[event.slot].state == TURN_RUNNING;
    REQUIRE(turns->record.deadline <= before->turns.record.deadline || own_completion);
    for (int i = 0; i < OWNERS; i++) {
        bool had_a_turn = before->owners[i].last_turn != 0;
        if (had_a_turn && (event.kind == PERSON || turns->record.paused_until))
            REQUIRE(turns_interrupted(turns, &after->owners[i]));
    }
}

/* What a successor would read back, with every client rejoining. The fresh grace that it also gives is left out. */
static void rebuild(struct world *twin, const struct world *world, int64_t now)
{
    struct turn_command placeholders[SLOTS];
    memset(twin, 0, sizeof *twin);
    memcpy(twin->owners, world->owners, sizeof twin->owners);
    twin->turns.record = world->turns.record;
    twin->turns.limits = world->turns.limits;
    /* A successor sees the person and the menu for itself. */
    twin->turns.person_seen = world->turns.person_seen;
    twin->turns.spared = world->turns.spared;
    twin->turns.holder = world->turns.holder ? twin->owners + (world->turns.holder - world->owners) : NULL;
    for (const struct turn_command *command = world->turns.commands; command; command = command->next) {
        struct turn_command *placeholder = &placeholders[command - world->commands];
        *placeholder = (struct turn_command){twin->owners + (command->owner - world->owners),
                                             command->mode,
                                             .ticket = command->ticket,
                                             .needs_foreground = command->needs_foreground,
                                             .keeps_turn = command->keeps_turn,
                                             .overtaken = command->overtaken};
        twin->commands[command - world->commands] = *placeholder;
        turns_restore(&twin->turns, placeholder, command->state != TURN_QUEUED);
        /* Work that is under way is not the scheduler's to restore. */
        if (turns_may_run(command))
            placeholder->state = command->state;
    }
    for (int i = SLOTS; i-- > 0;)
        if (world->commands[i].state != TURN_OUTSIDE)
            turns_rejoin(&twin->turns, &placeholders[i], &twin->commands[i], now);
}

static void check_same(const struct world *world, const struct world *twin)
{
    REQUIRE(world->turns.record.number == twin->turns.record.number);
    REQUIRE(turns_wake_time(&world->turns) == turns_wake_time(&twin->turns));
    for (int i = 0; i < SLOTS; i++) {
        REQUIRE(world->commands[i].state == twin->commands[i].state);
        REQUIRE(!world->commands[i].state || world->commands[i].ticket == twin->commands[i].ticket);
    }
    for (int i = 0; i < OWNERS; i++) {
        REQUIRE((world->turns.holder == &world->owners[i]) == (twin->turns.holder == &twin->owners[i]));
        REQUIRE(turns_interrupted(&world->turns, &world->owners[i]) ==
                turns_interrupted(&twin->turns, &twin->owners[i]));
    }
}

TEST(the_rules_hold_on_random_schedules)
{
    int64_t turns_taken = 0, turns_ended = 0;
    for (schedule = 0; schedule < SCHEDULES; schedule++) {
        uint64_t seed = (uint64_t)schedule;
        struct world world = {.turns.limits = {QUIET_MS, schedule % 2 ? MAX_TURN_MS : 0}}, twin;
        struct event event = {.now = 1};
        uint32_t crash = random_below(&seed, STEPS);
        for (uint32_t step = 0; step < STEPS; step++) {
            if (step == crash)
                rebuild(&twin, &world, event.now);
            struct world before = world;
            event = random_event(&seed, event.now);
            apply(&world, event);
            check_state(&world, event.now);
            check_step(&before, &world, event);
            turns_ended += enforce_limit(&world, event);
            check_state(&world, event.now);
            REQUIRE(!turns_is_spent(&world.turns));
            if (step >= crash) {
                apply(&twin, event);
                enforce_limit(&twin, event);
                check_same(&world, &twin);
            }
        }
        turns_taken += world.turns.record.number;
    }
    assert_true(turns_taken > SCHEDULES);
    assert_true(turns_ended > SCHEDULES / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_hold_on_random_schedules),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
