#include "service/desktop/launch_choice.h"
#include "tests/unit/testing.h"

enum {
    LONG_AGO = 20000
};

static struct launch_candidate window(enum launch_relation relation, enum launch_look look, enum launch_change change,
                                      int64_t changed_ms)
{
    return (struct launch_candidate){relation, look, change, changed_ms, .attributable = true, .enabled = true};
}

static enum launch_finding finding(struct launch_candidate only, struct launch_progress progress)
{
    return launch_choose(&only, 1, &progress).finding;
}

TEST(a_console_is_taken_only_once_nothing_else_is_coming)
{
    struct launch_candidate console = window(LAUNCH_KIN, LAUNCH_CONSOLE, LAUNCH_NEW, 3000);
    assert_int_equal(finding(console, (struct launch_progress){.quiet_ms = 0}), LAUNCH_NOT_YET);
    assert_int_equal(finding(console, (struct launch_progress){.quiet_ms = 2000}), LAUNCH_ITS_CONSOLE);
    assert_int_equal(finding(console, (struct launch_progress){.quiet_ms = 2000, .saw_splash = true}), LAUNCH_NOT_YET);
    console.changed_ms = LONG_AGO;
    assert_int_equal(finding(console, (struct launch_progress){.quiet_ms = 0}), LAUNCH_ITS_CONSOLE);
}

TEST(a_splash_screen_is_waited_out_for_as_long_as_its_program_works)
{
    struct launch_candidate splash = window(LAUNCH_KIN, LAUNCH_SPLASH, LAUNCH_NEW, LONG_AGO);
    assert_int_equal(finding(splash, (struct launch_progress){.quiet_ms = 0}), LAUNCH_NOT_YET);
    assert_int_equal(finding(splash, (struct launch_progress){.quiet_ms = LONG_AGO}), LAUNCH_ONLY_SPLASH);
    assert_int_equal(finding(splash, (struct launch_progress){.out_of_time = true}), LAUNCH_ONLY_SPLASH);
}

TEST(a_dialog_is_taken_before_the_window_that_it_disables)
{
    struct launch_candidate windows[] = {window(LAUNCH_KIN, LAUNCH_CONSOLE, LAUNCH_NEW, LONG_AGO),
                                         window(LAUNCH_KIN, LAUNCH_LASTING, LAUNCH_NEW, 0),
                                         window(LAUNCH_KIN, LAUNCH_LASTING, LAUNCH_NEW, 0)};
    windows[1].enabled = false;
    assert_int_equal(launch_choose(windows, 3, &(struct launch_progress){0}).index, 2);
}

TEST(another_owners_copy_is_not_taken_while_ours_is_starting)
{
    struct launch_candidate theirs = window(LAUNCH_NAMESAKE, LAUNCH_LASTING, LAUNCH_NEW, LONG_AGO);
    assert_int_equal(finding(theirs, (struct launch_progress){.quiet_ms = 0}), LAUNCH_NOT_YET);
    assert_int_equal(finding(theirs, (struct launch_progress){.quiet_ms = LONG_AGO}), LAUNCH_PRESUMED_COPY);
    theirs.attributable = false;
    assert_int_equal(finding(theirs, (struct launch_progress){.quiet_ms = LONG_AGO}), LAUNCH_NOT_YET);
}

TEST(a_crash_and_a_finished_script_are_no_hand_over)
{
    struct launch_candidate copy = window(LAUNCH_NAMESAKE, LAUNCH_LASTING, LAUNCH_STIRRED, LONG_AGO);
    assert_int_equal(finding(copy, (struct launch_progress){.state = LAUNCH_CRASHED}), LAUNCH_NOTHING);
    copy.change = LAUNCH_UNCHANGED;
    struct launch_progress script = {.has_console = true, .state = LAUNCH_ENDED, .ended_ms = LONG_AGO};
    assert_int_equal(finding(copy, script), LAUNCH_NOTHING);
}

TEST(a_strangers_window_counts_only_if_it_followed_in_our_turn)
{
    struct launch_candidate stranger = window(LAUNCH_STRANGER, LAUNCH_LASTING, LAUNCH_NEW, LONG_AGO);
    struct launch_progress ended = {.state = LAUNCH_ENDED, .ended_ms = LONG_AGO};
    struct launch_progress by_uri = {.indirect = true, .state = LAUNCH_ENDED, .ended_ms = LONG_AGO};
    assert_int_equal(finding(stranger, (struct launch_progress){.state = LAUNCH_RUNNING}), LAUNCH_NOT_YET);
    assert_int_equal(finding(stranger, ended), LAUNCH_PRESUMED_HEIR);
    stranger.change = LAUNCH_STIRRED;
    assert_int_equal(finding(stranger, ended), LAUNCH_NOTHING);
    assert_int_equal(finding(stranger, by_uri), LAUNCH_PRESUMED_HEIR);
    stranger.attributable = false;
    assert_int_equal(finding(stranger, by_uri), LAUNCH_NOT_YET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_console_is_taken_only_once_nothing_else_is_coming),
        cmocka_unit_test(a_splash_screen_is_waited_out_for_as_long_as_its_program_works),
        cmocka_unit_test(a_dialog_is_taken_before_the_window_that_it_disables),
        cmocka_unit_test(another_owners_copy_is_not_taken_while_ours_is_starting),
        cmocka_unit_test(a_crash_and_a_finished_script_are_no_hand_over),
        cmocka_unit_test(a_strangers_window_counts_only_if_it_followed_in_our_turn),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
