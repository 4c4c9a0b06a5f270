/* Turns between real processes, judged by what the fixture saw. */
#include "tests/e2e/agents.h"

/* A warm agent: each line that it is given is a command. */
static struct child *start_agent(const char *owner)
{
    return ui_start("batch", "--keep-going", AS(owner));
}

TEST(a_menu_burst_survives_three_rivals_fifty_times)
{
    enum {
        ROUNDS = 50
    };
    struct fixture *form = form_at("100,100"), *other = form_at("700,100");
    struct child *rivals[] = {start_agent("r1"), start_agent("r2"), start_agent("r3")};
    /* Each click waits its turn, so every rival always has one in the queue. */
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        for (int round = 0; round < ROUNDS; round++)
            child_write(rivals[i], harness_format("click Submit -w %s\nyield\n", other->handle_text));
    int contested = 0;
    for (int round = 0; round < ROUNDS; round++) {
        assert_success(ui("click", "Open menu", ON(form), AS("burst")));
        contested += json_int(coordination_of(assert_success(ui("click", "Pick", "-a", form->pid_text, AS("burst")))),
                              "waiting") > 0;
        yield_turn("burst");
    }
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        assert_success(rivals[i]);
    assert_events(form, "menu-picked", ROUNDS);
    assert_events(form, "menu-dismissed", 0);
    assert_events(other, "invoked button", 3 * ROUNDS);
    assert_true(contested > ROUNDS / 2);
}

/* Its last command keeps it alive, under another owner. */
static struct child *start_shell(const struct fixture *form)
{
    const char *script = harness_path("agent.cmd"), *program = harness_program("winapp-ui.exe");
    if (!harness_read_file(script, NULL))
        write_file(script, harness_format("\"%s\" hold --for 300\r\n\"%s\" invoke Submit -w %s\r\n\"%s\" wait-for "
                                          "Nothing -t 50000 --owner idle -w %s\r\n",
                                          program, program, form->handle_text, program, form->handle_text));
    return child_start(harness_format("%s\\System32\\cmd.exe", getenv("SystemRoot")), ARGS("/c", script), NULL);
}

TEST(two_shells_are_two_owners_and_an_exit_ends_the_turn)
{
    struct fixture *form = form_at("100,100");
    struct child *first = start_shell(form);
    fixture_wait(form, "invoked button", 1);
    struct child *second = start_shell(form);
    await_waiters(1);
    assert_int_equal(json_integer(json_get(broker_status(), "holder"), "parentPid"), first->pid);
    child_kill(first);
    fixture_wait(form, "invoked button", 2);
    assert_int_equal(json_integer(json_get(broker_status(), "holder"), "parentPid"), second->pid);
}

TEST(a_pause_hands_the_turn_on_and_the_first_owner_is_told)
{
    struct fixture *form = form_at("100,100");
    assert_null(coordination_of(assert_success(start_submit(form, "a"))));
    struct child *b = ui_start("invoke", "Submit", ON(form), "--owner", "b", "--verbose");
    assert_err_contains(assert_success(b), "another owner has held it");
    assert_err_contains(b, "0 ahead");
    assert_err_contains(b, "Holder: owner 1, PID");
    assert_null(strstr(b->err, "fixture"));
    yield_turn("b");

    assert_err_contains(ui("get-value", "100", ON(form), "--owner", "a"), "Interrupted");
    struct child *careful =
        assert_error(ui("invoke", "Submit", ON(form), "--if-uninterrupted", AS("a")), "turn_interrupted");
    assert_true(json_flag(coordination_of(careful), "interrupted"));
    assert_events(form, "invoked button", 2);
    assert_null(coordination_of(assert_success(ui("invoke", "Submit", ON(form), "--if-uninterrupted", AS("a")))));
}

TEST(ctrl_c_while_waiting_exits_130_and_does_nothing)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *first = start_submit(form, "b");
    await_waiters(1);
    struct child *second = start_submit(form, "c");
    await_waiters(2);
    child_interrupt(second);
    assert_exit(second, 130);
    assert_string_equal(json_text(second->error, "code"), "cancelled");
    assert_int_equal(json_int(coordination_of(second), "queuePosition"), 2);
    child_kill(first);
    await_waiters(0);
    yield_turn("a");
    assert_events(form, "invoked", 0);
}

TEST(a_killed_holder_keeps_the_turn_only_until_its_action_settles)
{
    struct fixture *form = form_at("100,100"), *other = form_at("700,100");
    fixture_command(form, "freeze-on-action");
    struct child *holder = start_submit(form, "a");
    fixture_wait(form, "invoked button", 1);
    struct child *waiter = start_submit(other, "b");
    await_waiters(1);
    child_kill(holder);
    assert_success(waiter);
    assert_int_equal(journal_count("cause", "cancel_ignored"), 1);
    fixture_command(form, "unfreeze");
    assert_events(form, "invoked button", 1);
}

TEST(a_suspended_waiter_keeps_its_place_and_blocks_nobody)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *sleeper = ui_start("set-value", "100", "first", ON(form), AS("b"));
    await_waiters(1);
    child_suspend(sleeper);
    struct child *later = ui_start("set-value", "100", "second", ON(form), AS("c"));
    await_waiters(2);
    yield_turn("a");
    assert_success(later);
    assert_string_equal(fixture_wait(form, "text input", 1), "first");
    assert_string_equal(fixture_state(form, "input"), "second");
    child_resume(sleeper);
    assert_success(sleeper);
}

TEST(the_65th_waiter_is_refused)
{
    HANDLE pipes[64];
    hold_turn("a");
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        pipes[i] = pipe_run("hold", "TurnShared", harness_format("{'for':1,'owner':'w%zu'}", i));
    await_waiters(64);
    assert_error(ui("hold", "--for", "1", AS("late")), "queue_capacity_exceeded");
    assert_success(ui("list-windows", AS("late")));
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        CloseHandle(pipes[i]);
    await_waiters(0);
}

TEST(a_queue_timeout_names_the_holder_and_runs_nothing)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *hasty =
        assert_error(ui("invoke", "Submit", ON(form), "--queue-timeout", "100", AS("b")), "queue_timeout");
    assert_string_equal(json_text(json_get(coordination_of(hasty), "holder"), "state"), "holding");
    assert_error(ui_with(ARGS("WINAPP_UI_QUEUE_TIMEOUT=0"), "invoke", "Submit", ON(form), AS("b")), "queue_timeout");
    assert_false(json_flag(ui("yield", AS("b"))->json, "released"));
    assert_true(json_flag(ui_with(ARGS("WINAPP_UI_WORKFLOW_ID=a"), "yield", "--json")->json, "released"));
    assert_events(form, "invoked", 0);
}

static void check_window_changes_during_wait(const char *change)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *waiter = ui_start("click", "Submit", ON(form), AS("b"));
    await_waiters(1);
    fixture_command(form, "%s", change);
    yield_turn("a");
    assert_error(waiter, "stale_element");
    assert_int_equal(fixture_count(form, "invoked"), 0);
}

TEST(a_window_that_closed_during_the_wait_is_stale)
{
    check_window_changes_during_wait("close-window");
}

TEST(a_handle_that_was_reused_during_the_wait_is_stale)
{
    check_window_changes_during_wait("reuse-handle");
}

TEST(an_application_that_was_replaced_during_the_wait_is_stale)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *waiter = ui_start("invoke", "Submit", "-a", "fixture-classic", AS("b"));
    await_waiters(1);
    child_kill(form->child);
    struct fixture *successor = form_at("100,100");
    yield_turn("a");
    assert_error(waiter, "stale_element");
    assert_events(successor, "invoked", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_menu_burst_survives_three_rivals_fifty_times),
        E2E_TEST(two_shells_are_two_owners_and_an_exit_ends_the_turn),
        E2E_TEST(a_pause_hands_the_turn_on_and_the_first_owner_is_told),
        E2E_TEST(ctrl_c_while_waiting_exits_130_and_does_nothing),
        E2E_TEST(a_killed_holder_keeps_the_turn_only_until_its_action_settles),
        E2E_TEST(a_suspended_waiter_keeps_its_place_and_blocks_nobody),
        E2E_TEST(the_65th_waiter_is_refused),
        E2E_TEST(a_queue_timeout_names_the_holder_and_runs_nothing),
        E2E_TEST(a_window_that_closed_during_the_wait_is_stale),
        E2E_TEST(a_handle_that_was_reused_during_the_wait_is_stale),
        E2E_TEST(an_application_that_was_replaced_during_the_wait_is_stale),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
