/* The turn rules, one scenario each, on a clock that only the test moves. */
#include "common/base/memory.h"
#include "common/verbs/list.h"
#include "service/turns/turns.h"
#include "tests/unit/testing.h"

#include <string.h>

#define SCENARIO TEST
#define X MODE_EXCLUSIVE
#define S MODE_SHARED
#define O MODE_OBSERVE
#define assert_runs(command) assert_int_equal((command)->state, TURN_RUNNING)
#define assert_waits(command) assert_true((command)->state == TURN_QUEUED || (command)->state == TURN_HELD)
#define assert_holder(owner) assert_ptr_equal(turns.holder, owner)

typedef struct turn_command command;

static struct turns turns;
static struct turn_owner owners[3], *const A = &owners[0], *const B = &owners[1], *const C = &owners[2];
static command commands[160];
static size_t used;
static int64_t now;

static int reset(void **state)
{
    (void)state;
    turns = (struct turns){.limits.quiet_ms = 2000};
    memset(owners, 0, sizeof owners);
    used = 0;
    now = 1000000;
    return 0;
}

static command *send(struct turn_owner *owner, enum verb_mode mode)
{
    commands[used] = (command){owner, mode, .needs_foreground = mode == X};
    return turns_admit(&turns, &commands[used], now) ? &commands[used++] : NULL;
}

static void complete(command *it)
{
    turns_finish(&turns, it, true, now);
}

static void abandon(command *it)
{
    turns_finish(&turns, it, false, now);
}

static void pass(int64_t ms)
{
    turns_advance(&turns, now += ms);
}

static void a_is_in_grace(void)
{
    complete(send(A, X));
}

static command *fill_queue(void)
{
    a_is_in_grace();
    static struct turn_owner crowd[TURN_MAX_WAITING_OWNERS];
    for (int i = 1; i < TURN_MAX_WAITING_OWNERS; i++)
        assert_non_null(send(&crowd[i], X));
    return send(B, X);
}

SCENARIO(a_free_turn_is_claimed)
{
    assert_runs(send(A, X));
    assert_int_equal(turns.record.number, 1);
}

SCENARIO(a_read_leaves_a_free_turn_free)
{
    assert_int_equal(send(A, O)->state, TURN_DETACHED);
    assert_holder(NULL);
}

SCENARIO(another_owner_waits_first_in_line)
{
    send(A, X);
    command *b = send(B, X);
    assert_int_equal(b->state, TURN_QUEUED);
    assert_int_equal(turns_ahead(&turns, b), 0);
}

SCENARIO(another_owners_read_runs_detached)
{
    send(A, X);
    assert_int_equal(send(B, O)->state, TURN_DETACHED);
}

SCENARIO(the_holders_read_runs_at_once)
{
    send(A, X);
    assert_runs(send(A, O));
}

SCENARIO(the_holder_waits_behind_its_own_exclusive)
{
    send(A, X);
    assert_waits(send(A, S));
    assert_waits(send(A, X));
}

SCENARIO(two_shared_commands_run_together)
{
    assert_runs(send(A, S));
    assert_runs(send(A, S));
}

SCENARIO(an_exclusive_runs_beside_an_earlier_shared)
{
    command *shared = send(A, S);
    assert_runs(send(A, X));
    assert_runs(shared);
    assert_int_equal(turns.record.number, 1);
}

SCENARIO(the_barrier_holds_back_a_later_shared)
{
    command *first = send(A, X), *second = send(A, X), *shared = send(A, S);
    complete(first);
    assert_runs(second);
    assert_waits(shared);
}

SCENARIO(everything_up_to_the_next_exclusive_starts)
{
    command *first = send(A, X), *shared = send(A, S), *last = send(A, X);
    complete(first);
    assert_runs(shared);
    assert_runs(last);
}

SCENARIO(the_grace_lasts_3999_ms)
{
    a_is_in_grace();
    pass(3999);
    assert_holder(A);
    assert_int_equal(turns_wake_time(&turns), now + 1);
}

SCENARIO(the_grace_ends_at_4000_ms)
{
    a_is_in_grace();
    pass(4000);
    assert_holder(NULL);
    assert_int_equal(turns_wake_time(&turns), TURN_NEVER);
}

SCENARIO(any_completion_renews_the_grace)
{
    a_is_in_grace();
    pass(3000);
    complete(send(A, X));
    pass(3999);
    assert_holder(A);
}

SCENARIO(the_holder_in_grace_goes_before_a_waiter)
{
    a_is_in_grace();
    command *b = send(B, X);
    assert_runs(send(A, X));
    assert_waits(b);
}

SCENARIO(a_long_read_pins_the_turn_and_renews)
{
    a_is_in_grace();
    command *read = send(A, O);
    pass(60000);
    assert_holder(A);
    complete(read);
    pass(3999);
    assert_holder(A);
}

SCENARIO(a_lapsed_owner_queues_behind_the_waiter)
{
    a_is_in_grace();
    command *b = send(B, X);
    now += 4000;
    assert_waits(send(A, X));
    assert_runs(b);
}

SCENARIO(another_owner_after_a_lapse_is_a_handoff)
{
    a_is_in_grace();
    now += 4000;
    assert_int_equal(send(B, X)->action, TURN_HANDOFF_AFTER_IDLE);
}

SCENARIO(the_same_owner_after_a_lapse_is_new_and_not_interrupted)
{
    a_is_in_grace();
    now += 4000;
    assert_int_equal(send(A, X)->action, TURN_NEW);
    assert_false(turns_interrupted(&turns, A));
}

SCENARIO(no_timer_ends_a_recording)
{
    send(A, S);
    command *b = send(B, X);
    pass(600000);
    assert_waits(b);
}

SCENARIO(a_handover_starts_a_new_turn)
{
    a_is_in_grace();
    command *b = send(B, X);
    pass(4000);
    assert_runs(b);
    assert_int_equal(turns.record.number, 2);
    assert_int_equal(turns.record.started, now);
}

SCENARIO(an_unbroken_run_is_promoted_together)
{
    a_is_in_grace();
    command *b1 = send(B, X), *b2 = send(B, X), *c = send(C, X);
    pass(4000);
    assert_runs(b1);
    assert_int_equal(b2->state, TURN_HELD);
    assert_int_equal(c->state, TURN_QUEUED);
}

SCENARIO(a_broken_run_keeps_its_order)
{
    a_is_in_grace();
    command *b1 = send(B, X), *c = send(C, X), *b2 = send(B, X);
    pass(4000);
    complete(b1);
    assert_waits(b2);
    pass(4000);
    assert_runs(c);
    complete(c);
    pass(4000);
    assert_runs(b2);
}

SCENARIO(the_holders_new_command_overtakes_its_own_waiter)
{
    a_is_in_grace();
    command *b1 = send(B, X), *c = send(C, X), *b2 = send(B, X);
    pass(4000);
    complete(b1);
    assert_runs(send(B, X));
    abandon(c);
    assert_waits(b2);
}

SCENARIO(a_dead_waiter_is_skipped)
{
    a_is_in_grace();
    command *b = send(B, X), *c = send(C, X);
    abandon(b);
    pass(4000);
    assert_runs(c);
}

SCENARIO(a_silent_waiter_keeps_its_place)
{
    a_is_in_grace();
    command *b = send(B, X), *c = send(C, X);
    pass(600000);
    assert_runs(b);
    assert_waits(c);
}

SCENARIO(a_killed_first_command_frees_the_turn)
{
    abandon(send(A, X));
    assert_holder(NULL);
}

SCENARIO(a_killed_or_cancelled_command_leaves_the_deadline)
{
    a_is_in_grace();
    pass(3000);
    abandon(send(A, X));
    pass(999);
    assert_holder(A);
    pass(1);
    assert_holder(NULL);
}

SCENARIO(a_finalized_recording_renews)
{
    command *recording = send(A, S);
    pass(60000);
    complete(recording);
    assert_int_equal(turns_idle_deadline(&turns), now + 4000);
}

SCENARIO(the_second_waiter_has_one_ahead)
{
    send(A, X);
    send(C, X);
    assert_int_equal(turns_ahead(&turns, send(B, X)), 1);
}

SCENARIO(the_holders_own_waiter_is_not_in_the_queue)
{
    send(A, X);
    assert_int_equal(send(A, X)->state, TURN_HELD);
    assert_int_equal(turns_queue_depth(&turns, NULL), 0);
}

SCENARIO(a_waiters_cancel_leaves_the_deadline)
{
    a_is_in_grace();
    pass(1000);
    complete(send(B, X));
    assert_int_equal(turns_idle_deadline(&turns), now + 3000);
}

SCENARIO(an_anonymous_owner_has_no_grace)
{
    A->fleeting = true;
    command *a = send(A, X), *b = send(B, X);
    complete(a);
    assert_runs(b);
}

SCENARIO(the_65th_waiter_is_refused_without_a_ticket)
{
    int64_t last = fill_queue()->ticket;
    assert_null(send(C, X));
    assert_int_equal(turns.record.last_ticket, last);
}

SCENARIO(a_freed_place_is_given_again)
{
    abandon(fill_queue());
    assert_non_null(send(C, X));
}

SCENARIO(the_holder_gets_past_a_full_queue_up_to_its_own_limit)
{
    fill_queue();
    assert_runs(send(A, X));
    for (int i = 0; i < TURN_MAX_OWN_WAITERS; i++)
        assert_non_null(send(A, X));
    assert_null(send(A, X));
}

SCENARIO(a_deadline_from_another_boot_is_void)
{
    turns.holder = A;
    turns.record.deadline = turns.record.held_until = turns.record.paused_until = now + 864000000;
    turns_recover(&turns, false, now);
    assert_runs(send(B, X));
}

SCENARIO(a_parents_exit_ends_its_grace)
{
    a_is_in_grace();
    turns_owner_exited(&turns, A, now);
    assert_holder(NULL);
}

SCENARIO(a_parent_that_is_never_seen_to_exit_gets_its_full_grace)
{
    a_is_in_grace();
    turns_owner_exited(&turns, B, now);
    assert_int_equal(turns_idle_deadline(&turns), now + 4000);
}

SCENARIO(a_pinned_screenshot_escalates_behind_its_owners_exclusive)
{
    command *click = send(A, X), *shot = send(A, O), *b = send(B, X);
    assert_true(turns_escalate(&turns, shot, now));
    assert_waits(shot);
    abandon(click);
    assert_runs(shot);
    assert_waits(b);
}

SCENARIO(a_detached_screenshot_escalates_into_the_queue)
{
    a_is_in_grace();
    command *shot = send(B, O);
    assert_true(turns_escalate(&turns, shot, now));
    assert_int_equal(shot->state, TURN_QUEUED);
}

SCENARIO(another_owners_set_value_waits)
{
    a_is_in_grace();
    assert_waits(send(B, verb_mode(verb_find("set-value"), NULL)));
}

SCENARIO(a_yield_hands_the_turn_on)
{
    a_is_in_grace();
    command *b = send(B, X);
    assert_int_equal(turns_yield(&turns, A, now), TURN_RELEASED);
    assert_runs(b);
}

SCENARIO(only_the_holder_can_yield)
{
    a_is_in_grace();
    assert_int_equal(turns_yield(&turns, B, now), TURN_NOT_HELD);
    assert_holder(A);
}

SCENARIO(a_busy_holder_cannot_yield)
{
    command *recording = send(A, S);
    assert_int_equal(turns_yield(&turns, A, now), TURN_BUSY);
    assert_runs(recording);
}

SCENARIO(a_hold_outlasts_the_grace_and_later_commands)
{
    command *hold = send(A, S);
    turns_hold(&turns, now + 30000);
    complete(hold);
    complete(send(A, X));
    pass(29999);
    assert_holder(A);
    pass(1);
    assert_holder(NULL);
}

SCENARIO(an_interruption_is_reported_until_one_result_has_said_so)
{
    a_is_in_grace();
    pass(4000);
    abandon(send(B, X));
    abandon(send(A, X));
    command *again = send(A, X);
    assert_true(turns_interrupted(&turns, A));
    complete(again);
    assert_false(turns_interrupted(&turns, A));
}

SCENARIO(a_pause_starts_nothing_but_reads)
{
    a_is_in_grace();
    turns_pause(&turns, now + 10000, now);
    command *a = send(A, S), *b = send(B, X);
    assert_waits(a);
    assert_true(turns_may_run(send(C, O)));
    pass(10000);
    assert_runs(a);
    assert_waits(b);
}

SCENARIO(a_release_waits_for_the_running_command_and_requeues_the_rest)
{
    command *running = send(A, X), *next = send(A, X), *read = send(A, O), *b = send(B, X);
    assert_true(turns_release(&turns, now));
    assert_waits(b);
    complete(running);
    assert_runs(b);
    assert_int_equal(next->state, TURN_QUEUED);
    assert_int_equal(read->state, TURN_DETACHED);
}

SCENARIO(after_a_crash_a_place_is_kept_for_five_seconds)
{
    command placeholder = {B, X, .ticket = 7};
    turns.record.last_ticket = 7;
    turns_restore(&turns, &placeholder, false);
    turns_recover(&turns, true, now);
    command *c = send(C, X);
    pass(4999);
    assert_waits(c);
    pass(1);
    assert_runs(c);
}

SCENARIO(one_owner_cannot_take_anothers_place_in_the_queue)
{
    a_is_in_grace();
    for (int i = 0; i < TURN_MAX_OWN_WAITERS; i++)
        assert_non_null(send(B, X));
    assert_null(send(B, X));
    assert_non_null(send(C, X));
}

static void person_types(void)
{
    turns_note_person(&turns, now, now);
}

SCENARIO(the_person_holds_back_the_foreground_until_there_is_quiet)
{
    person_types();
    command *a = send(A, X);
    pass(1500);
    person_types();
    assert_int_equal(turns_wake_time(&turns), now + 2000);
    pass(1999);
    assert_true(turns_waits_for_person(&turns, a));
    assert_holder(NULL);
    pass(1);
    assert_runs(a);
}

SCENARIO(work_in_the_background_passes_those_who_wait_for_the_person)
{
    person_types();
    command *a = send(A, X), *after_a = send(A, S), *b = send(B, S);
    assert_runs(b);
    assert_waits(after_a);
    complete(b);
    pass(TURN_GRACE_MS);
    assert_runs(a);
}

SCENARIO(a_holder_keeps_its_turn_while_it_waits_for_the_person)
{
    a_is_in_grace();
    person_types();
    command *a = send(A, X), *b = send(B, S);
    assert_true(turns_waits_for_person(&turns, b));
    pass(2000);
    assert_runs(a);
    assert_true(turns_interrupted(&turns, A));
}

SCENARIO(the_person_interrupts_a_turn_that_has_lapsed_and_one_that_is_running)
{
    a_is_in_grace();
    pass(60000);
    turns_note_person(&turns, now - 30000, now);
    assert_true(turns_interrupted(&turns, A));
    assert_false(turns_interrupted(&turns, B));
    complete(send(A, X));
    assert_false(turns_interrupted(&turns, A));

    command *overtaken = send(A, X);
    person_types();
    complete(overtaken);
    assert_true(turns_interrupted(&turns, A));
}

SCENARIO(a_pause_interrupts_even_an_owner_that_read_during_it)
{
    a_is_in_grace();
    turns_pause(&turns, TURN_NEVER, now);
    complete(send(A, O));
    turns_pause(&turns, 0, now);
    assert_true(turns_interrupted(&turns, A));
    complete(send(A, O));
    assert_false(turns_interrupted(&turns, A));
}

SCENARIO(a_command_that_gives_way_keeps_its_place)
{
    command *a = send(A, S), *b = send(B, S);
    person_types();
    turns_give_way(&turns, a, now);
    assert_waits(a);
    pass(2000);
    assert_runs(a);
    assert_waits(b);
}

SCENARIO(without_a_quiet_time_the_person_does_not_count)
{
    a_is_in_grace();
    turns_set_limits(&turns, (struct turn_limits){0}, now);
    person_types();
    assert_runs(send(A, X));
    assert_false(turns_interrupted(&turns, A));
}

static void limit_turns(void)
{
    turns_set_limits(&turns, (struct turn_limits){.max_turn_ms = 1000}, now);
}

SCENARIO(a_long_turn_is_spent_only_between_commands_and_when_another_waits)
{
    limit_turns();
    a_is_in_grace();
    pass(1000);
    assert_false(turns_is_spent(&turns));
    command *first = send(A, S), *b = send(B, X), *second = send(A, S);
    assert_waits(second);
    assert_false(turns_is_spent(&turns));
    complete(first);
    assert_true(turns_is_spent(&turns));
    turns_release(&turns, now);
    assert_runs(b);
    assert_waits(second);
}

SCENARIO(a_hold_a_batch_and_an_open_menu_each_outlast_the_limit)
{
    limit_turns();
    command *hold = send(A, S);
    turns_hold(&turns, now + 3000);
    complete(hold);
    send(B, X);
    pass(2999);
    assert_false(turns_is_spent(&turns));
    command pin = {A, O, .keeps_turn = true};
    turns_admit(&turns, &pin, now);
    pass(1);
    complete(send(A, X));
    assert_false(turns_is_spent(&turns));
    abandon(&pin);

    command *pick = send(A, X);
    assert_true(turns_is_spent(&turns));
    turns_spare(&turns, now);
    assert_runs(pick);
    complete(pick);
    assert_true(turns_is_spent(&turns));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_free_turn_is_claimed, reset),
        cmocka_unit_test_setup(a_read_leaves_a_free_turn_free, reset),
        cmocka_unit_test_setup(another_owner_waits_first_in_line, reset),
        cmocka_unit_test_setup(another_owners_read_runs_detached, reset),
        cmocka_unit_test_setup(the_holders_read_runs_at_once, reset),
        cmocka_unit_test_setup(the_holder_waits_behind_its_own_exclusive, reset),
        cmocka_unit_test_setup(two_shared_commands_run_together, reset),
        cmocka_unit_test_setup(an_exclusive_runs_beside_an_earlier_shared, reset),
        cmocka_unit_test_setup(the_barrier_holds_back_a_later_shared, reset),
        cmocka_unit_test_setup(everything_up_to_the_next_exclusive_starts, reset),
        cmocka_unit_test_setup(the_grace_lasts_3999_ms, reset),
        cmocka_unit_test_setup(the_grace_ends_at_4000_ms, reset),
        cmocka_unit_test_setup(any_completion_renews_the_grace, reset),
        cmocka_unit_test_setup(the_holder_in_grace_goes_before_a_waiter, reset),
        cmocka_unit_test_setup(a_long_read_pins_the_turn_and_renews, reset),
        cmocka_unit_test_setup(a_lapsed_owner_queues_behind_the_waiter, reset),
        cmocka_unit_test_setup(another_owner_after_a_lapse_is_a_handoff, reset),
        cmocka_unit_test_setup(the_same_owner_after_a_lapse_is_new_and_not_interrupted, reset),
        cmocka_unit_test_setup(no_timer_ends_a_recording, reset),
        cmocka_unit_test_setup(a_handover_starts_a_new_turn, reset),
        cmocka_unit_test_setup(an_unbroken_run_is_promoted_together, reset),
        cmocka_unit_test_setup(a_broken_run_keeps_its_order, reset),
        cmocka_unit_test_setup(the_holders_new_command_overtakes_its_own_waiter, reset),
        cmocka_unit_test_setup(a_dead_waiter_is_skipped, reset),
        cmocka_unit_test_setup(a_silent_waiter_keeps_its_place, reset),
        cmocka_unit_test_setup(a_killed_first_command_frees_the_turn, reset),
        cmocka_unit_test_setup(a_killed_or_cancelled_command_leaves_the_deadline, reset),
        cmocka_unit_test_setup(a_finalized_recording_renews, reset),
        cmocka_unit_test_setup(the_second_waiter_has_one_ahead, reset),
        cmocka_unit_test_setup(the_holders_own_waiter_is_not_in_the_queue, reset),
        cmocka_unit_test_setup(a_waiters_cancel_leaves_the_deadline, reset),
        cmocka_unit_test_setup(an_anonymous_owner_has_no_grace, reset),
        cmocka_unit_test_setup(the_65th_waiter_is_refused_without_a_ticket, reset),
        cmocka_unit_test_setup(a_freed_place_is_given_again, reset),
        cmocka_unit_test_setup(the_holder_gets_past_a_full_queue_up_to_its_own_limit, reset),
        cmocka_unit_test_setup(a_deadline_from_another_boot_is_void, reset),
        cmocka_unit_test_setup(a_parents_exit_ends_its_grace, reset),
        cmocka_unit_test_setup(a_parent_that_is_never_seen_to_exit_gets_its_full_grace, reset),
        cmocka_unit_test_setup(a_pinned_screenshot_escalates_behind_its_owners_exclusive, reset),
        cmocka_unit_test_setup(a_detached_screenshot_escalates_into_the_queue, reset),
        cmocka_unit_test_setup(another_owners_set_value_waits, reset),
        cmocka_unit_test_setup(a_yield_hands_the_turn_on, reset),
        cmocka_unit_test_setup(only_the_holder_can_yield, reset),
        cmocka_unit_test_setup(a_busy_holder_cannot_yield, reset),
        cmocka_unit_test_setup(a_hold_outlasts_the_grace_and_later_commands, reset),
        cmocka_unit_test_setup(an_interruption_is_reported_until_one_result_has_said_so, reset),
        cmocka_unit_test_setup(a_pause_starts_nothing_but_reads, reset),
        cmocka_unit_test_setup(a_release_waits_for_the_running_command_and_requeues_the_rest, reset),
        cmocka_unit_test_setup(after_a_crash_a_place_is_kept_for_five_seconds, reset),
        cmocka_unit_test_setup(one_owner_cannot_take_anothers_place_in_the_queue, reset),
        cmocka_unit_test_setup(the_person_holds_back_the_foreground_until_there_is_quiet, reset),
        cmocka_unit_test_setup(work_in_the_background_passes_those_who_wait_for_the_person, reset),
        cmocka_unit_test_setup(a_holder_keeps_its_turn_while_it_waits_for_the_person, reset),
        cmocka_unit_test_setup(the_person_interrupts_a_turn_that_has_lapsed_and_one_that_is_running, reset),
        cmocka_unit_test_setup(a_pause_interrupts_even_an_owner_that_read_during_it, reset),
        cmocka_unit_test_setup(a_command_that_gives_way_keeps_its_place, reset),
        cmocka_unit_test_setup(without_a_quiet_time_the_person_does_not_count, reset),
        cmocka_unit_test_setup(a_long_turn_is_spent_only_between_commands_and_when_another_waits, reset),
        cmocka_unit_test_setup(a_hold_a_batch_and_an_open_menu_each_outlast_the_limit, reset),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
