/* Frozen applications, dying workers, modal dialogs and one-use snapshots, through the broker. */
#include "common/protocol/limits.h"
#include "tests/e2e/agents.h"

/* Long enough for an action to begin on a busy machine. */
#define BRIEFLY "--request-timeout", "3000"

static struct child *set_by_token(struct snapshot snapshot, const char *text)
{
    return ui("act", snapshot.id, snapshot.edit, "set-value", text, AS("a"));
}

TEST(a_snapshot_is_good_for_one_action_of_any_number_that_race)
{
    struct fixture *fixture = fixture_usual("default");
    struct snapshot snapshot = take_snapshot(fixture), other = take_snapshot(fixture);
    struct child *racers[4];
    int winners = 0;
    assert_error(ui("act", snapshot.id, other.button, "click", AS("a")), "unknown_token");
    for (size_t i = 0; i < COUNT_OF(racers); i++)
        racers[i] = ui_start("act", snapshot.id, snapshot.button, "click", AS("a"));
    for (size_t i = 0; i < COUNT_OF(racers); i++)
        winners += child_finish(racers[i])->exit_code == 0;
    assert_int_equal(winners, 1);
    assert_events(fixture, "invoked button", 1);

    end_process(broker_pid());
    take_snapshot(fixture);
    assert_error(set_by_token(other, "x"), "stale_snapshot");
    snapshot = take_snapshot(fixture);
    fixture_command(fixture, "recreate");
    assert_error(set_by_token(snapshot, "x"), "stale_snapshot");
    assert_events(fixture, "text", 0);
}

TEST(a_frozen_application_costs_only_those_who_wait_for_it)
{
    struct fixture *frozen = fixture_usual("default"), *healthy = fixture_usual("default");
    struct snapshot kept = take_snapshot(healthy);
    fixture_command(frozen, "freeze");
    struct child *stuck = ui_start("get-value", "--type", "Edit", ON(frozen), "--request-timeout", "3000", AS("b"));
    await_running("get-value");
    assert_success(ui("list-windows"));
    assert_string_equal(json_text(assert_success(set_by_token(kept, "fine"))->json, "outcome"), "verified");
    assert_error(stuck, "target_not_responding");
    assert_true(child_running(frozen->child));

    /* With an hour allowed, only the memory of the hang can make this fail. It renews no grace. */
    yield_turn("a");
    assert_error(ui("invoke", "Submit", ON(frozen), "--request-timeout", "3600000", AS("b")), "target_not_responding");
    assert_true(cJSON_IsNull(json_get(broker_status(), "holder")));

    fixture_command(frozen, "unfreeze");
    assert_success(set_by_token(take_snapshot(frozen), "new"));
    assert_string_equal(fixture_state(frozen, "input"), "new");
    assert_events(frozen, "invoked", 0);
}

TEST(an_action_that_freezes_its_application_is_unknown_and_the_turn_moves_on)
{
    struct fixture *fixture = fixture_usual("default");
    take_snapshot(fixture);
    DWORD worker = worker_pid(fixture->pid);
    fixture_command(fixture, "freeze-on-action");
    assert_string_equal(
        json_text(assert_error(ui("invoke", "Submit", ON(fixture), BRIEFLY, AS("a")), "outcome_unknown")->error,
                  "outcome"),
        "unknown");
    assert_false(harness_process_alive(worker));
    assert_success(ui("hold", "--for", "1", "--queue-timeout", "0", AS("b")));
    fixture_command(fixture, "unfreeze");
    assert_events(fixture, "invoked button", 1);
}

TEST(an_unknown_outcome_from_a_responsive_application_keeps_the_turn)
{
    struct fixture *fixture = fixture_usual("default");
    fixture_command(fixture, "reject-text");
    assert_exit(ui("set-value", "--type", "Edit", "x", ON(fixture), AS("a")), 1);
    assert_true(json_flag(ui("yield", AS("a"))->json, "released"));
}

TEST(a_cancel_says_cancelled_only_if_nothing_was_done)
{
    struct fixture *fixture = fixture_usual("default");
    fixture_command(fixture, "freeze");
    struct child *early = ui_start("set-value", "", "x", "--type", "Edit", ON(fixture), AS("a"));
    await_running("set-value");
    child_interrupt(early);
    assert_exit(early, 130);
    fixture_command(fixture, "unfreeze");
    assert_events(fixture, "text", 0);

    fixture_command(fixture, "slow-action 700");
    struct child *late = ui_start("invoke", "Submit", ON(fixture), AS("a"));
    fixture_wait(fixture, "invoked button", 1);
    child_interrupt(late);
    assert_int_not_equal(child_finish(late)->exit_code, 130);
    assert_events(fixture, "invoked button", 1);
}

TEST(when_a_worker_crashes_reads_are_repeated_and_actions_are_not)
{
    struct fixture *fixture = fixture_usual("form");
    assert_success(ui("inspect", ON(fixture)));
    struct child *reader = ui_start("wait-for", "Extra", "-t", "50000", ON(fixture), AS("r"));
    await_running("wait-for");
    fixture_command(fixture, "freeze-on-action");
    struct child *actor = ui_start("invoke", "Submit", ON(fixture), AS("a"));
    fixture_wait(fixture, "invoked button", 1);
    end_process(worker_pid(fixture->pid));
    assert_error(actor, "outcome_unknown");
    fixture_command(fixture, "unfreeze");
    fixture_command(fixture, "add-control");
    assert_success(reader);
    assert_events(fixture, "invoked button", 1);
    assert_int_equal(journal_count("cause", "crashed"), 1);
}

TEST(when_no_worker_can_start_the_budget_runs_out_and_the_broker_carries_on)
{
    /* Workers are started from winapp-broker.exe beside the broker, and beside this copy there is none. */
    struct fixture *fixture = fixture_usual("default");
    const char *copy = harness_path("lonely.exe");
    assert_true(CopyFileW(harness_wide(harness_program("winapp-broker.exe")), harness_wide(copy), FALSE));
    child_start(copy, ARGS("run"), NULL);
    WAIT_UNTIL(broker_status());
    assert_error(ui("inspect", ON(fixture), "--json"), "worker_unavailable");
    assert_true(journal_count("cause", "start_failed") >= 3);
    assert_success(ui("list-windows"));
}

TEST(a_killed_broker_takes_its_blocked_worker_with_it)
{
    struct fixture *fixture = fixture_usual("default");
    fixture_command(fixture, "freeze-on-action");
    struct child *client = ui_start("invoke", "Submit", ON(fixture), AS("a"));
    fixture_wait(fixture, "invoked button", 1);
    HANDLE worker = OpenProcess(SYNCHRONIZE, FALSE, worker_pid(fixture->pid));
    child_suspend(client); /* or its new broker would end the worker */
    end_process(broker_pid());
    /* Before the blocked call could time out by itself. */
    assert_int_equal(WaitForSingleObject(worker, REQUEST_DEADLINE_MS / 2), WAIT_OBJECT_0);
    CloseHandle(worker);
}

TEST(an_invoke_that_opens_a_modal_dialog_is_delivered_and_names_it)
{
    struct fixture *fixture = fixture_usual("form");
    assert_success(ui("inspect", ON(fixture)));
    DWORD worker = worker_pid(fixture->pid);
    const cJSON *result = assert_success(ui("invoke", "Open dialog", ON(fixture), AS("a")))->json;
    const char *dialog = fixture_wait(fixture, "dialog-opened", 1);
    assert_string_equal(json_text(result, "outcome"), "delivered");
    assert_string_equal(harness_format("%d", json_int(json_get(result, "openedWindow"), "hwnd")), dialog);
    assert_false(harness_process_alive(worker));

    assert_success(ui("set-value", "200", "typed", "-w", dialog, AS("a")));
    assert_success(ui("invoke", "OK", "-w", dialog, AS("a")));
    assert_string_equal(fixture_wait(fixture, "dialog-closed", 1), "ok typed");
    assert_events(fixture, "dialog-opened", 1);
}

TEST(idle_workers_are_capped_and_the_pool_still_serves_every_application)
{
    for (int i = 0; i < 18; i++)
        assert_success(ui("get-value", "--type", "Edit", "-w", fixture_usual("default")->handle_text));
    WAIT_UNTIL(cJSON_GetArraySize(json_get(broker_status(), "workers")) <= 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_snapshot_is_good_for_one_action_of_any_number_that_race),
        E2E_TEST(a_frozen_application_costs_only_those_who_wait_for_it),
        E2E_TEST(an_action_that_freezes_its_application_is_unknown_and_the_turn_moves_on),
        E2E_TEST(an_unknown_outcome_from_a_responsive_application_keeps_the_turn),
        E2E_TEST(a_cancel_says_cancelled_only_if_nothing_was_done),
        E2E_TEST(when_a_worker_crashes_reads_are_repeated_and_actions_are_not),
        E2E_TEST(when_no_worker_can_start_the_budget_runs_out_and_the_broker_carries_on),
        E2E_TEST(a_killed_broker_takes_its_blocked_worker_with_it),
        E2E_TEST(an_invoke_that_opens_a_modal_dialog_is_delivered_and_names_it),
        E2E_TEST(idle_workers_are_capped_and_the_pool_still_serves_every_application),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
