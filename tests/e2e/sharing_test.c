/* What one owner does wrong costs only that owner. */
#include "tests/e2e/agents.h"

/* All that a well-behaved owner can have at stake in an application. */
struct stake {
    struct fixture *fixture;
    struct snapshot snapshot;
    struct child *wait;
};

static int running_count(void)
{
    return cJSON_GetArraySize(json_get(broker_status(), "running"));
}

static struct stake take_stake(void)
{
    struct stake stake = {fixture_usual("form")};
    stake.snapshot = take_snapshot(stake.fixture);
    assert_success(ui("inspect", "--brief", ON(stake.fixture), AS("polite")));
    stake.wait = ui_start("wait-for", "Extra", "-t", UNTIL_ENDED, ON(stake.fixture), AS("patient"));
    await_running("wait-for");
    return stake;
}

static void assert_baseline_and_wait_live(const struct stake *stake)
{
    fixture_command(stake->fixture, "add-control");
    assert_success(stake->wait);
    const cJSON *changes = assert_success(ui("inspect", "--brief", "--diff", ON(stake->fixture), AS("polite")))->json;
    assert_string_equal(json_text(json_get(changes, "diff"), "status"), "changed");
}

static struct child *spend_snapshot(const struct stake *stake)
{
    return ui("act", stake->snapshot.id, stake->snapshot.button, "click", AS("polite"));
}

static void assert_nothing_lost(const struct stake *stake)
{
    assert_baseline_and_wait_live(stake);
    assert_success(spend_snapshot(stake));
    assert_events(stake->fixture, "invoked button", 1);
}

static void assert_patience_is_rewarded(const struct stake *stake)
{
    struct child *write =
        ui_start("set-value", "Name", "kept", ON(stake->fixture), "--request-timeout", UNTIL_ENDED, AS("polite"));
    /* Longer than the probe that a window gets once it is taken for hung. */
    assert_int_equal(WaitForSingleObject(write->process, 1500), WAIT_TIMEOUT);
    fixture_command(stake->fixture, "unfreeze");
    assert_success(write);
    assert_string_equal(fixture_state(stake->fixture, "input"), "kept");
}

TEST(a_hasty_timeout_costs_only_its_owner)
{
    struct stake stake = take_stake();
    fixture_command(stake.fixture, "freeze");
    assert_error(ui("get-value", "Submit", ON(stake.fixture), "--request-timeout", "100", AS("rude")),
                 "target_not_responding");
    assert_error(ui("invoke", "Submit", ON(stake.fixture), "--request-timeout", "200", AS("ruder")),
                 "target_not_responding");
    assert_patience_is_rewarded(&stake);
    assert_nothing_lost(&stake);
}

TEST(a_client_that_is_killed_in_a_read_costs_only_its_owner)
{
    struct stake stake = take_stake();
    fixture_command(stake.fixture, "freeze");
    struct child *reader = ui_start("inspect", ON(stake.fixture), AS("rude"));
    WAIT_UNTIL(running_count() == 2);
    child_kill(reader);
    WAIT_UNTIL(running_count() == 1);
    assert_patience_is_rewarded(&stake);
    assert_nothing_lost(&stake);
}

TEST(modal_dialogs_cost_only_their_owner)
{
    struct stake stake = take_stake();
    for (int round = 1; round <= 4; round++) {
        assert_success(ui("invoke", "Open dialog", ON(stake.fixture), AS("rude")));
        assert_success(ui("invoke", "Cancel", "-w", "opened", AS("rude")));
        fixture_wait(stake.fixture, "dialog-closed", round);
    }
    yield_turn("rude");
    assert_nothing_lost(&stake);
    WAIT_UNTIL(journal_count("cause", "modal_call") == 4);
}

TEST(a_flood_of_snapshots_pushes_out_only_its_owners)
{
    struct stake stake = take_stake();
    struct child *flood = ui_start("batch", "--owner", "rude");
    for (int i = 0; i < 70; i++)
        child_write(flood, harness_format("snapshot -w %s -q\n", stake.fixture->handle_text));
    assert_success(flood);
    yield_turn("rude");
    assert_nothing_lost(&stake);
}

TEST(baselines_and_waits_outlive_their_workers)
{
    struct stake stake = take_stake();
    for (int round = 0; round < 2; round++) {
        DWORD worker = 0;
        WAIT_UNTIL((worker = worker_pid(stake.fixture->pid)) != 0);
        end_process(worker);
        assert_success(ui("get-value", "Submit", ON(stake.fixture), AS("other")));
    }
    assert_baseline_and_wait_live(&stake);
    assert_error(spend_snapshot(&stake), "stale_snapshot");
}

static void close_all(HANDLE *pipes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        CloseHandle(pipes[i]);
}

TEST(an_owner_cannot_take_every_connection_or_every_place)
{
    HANDLE pipes[256];
    struct fixture *form = form_at("100,100");
    hold_turn("holder");
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        if (i < 64)
            pipes[i] = pipe_run("hold", "TurnShared", "{'for':1,'owner':'rude'}");
        else
            pipes[i] =
                pipe_run("wait-for", "Observe", "{'app':'no-such-program','timeout':" UNTIL_ENDED ",'owner':'rude'}");
        if (i == 63) {
            await_waiters(64);
            assert_error(ui("hold", "--for", "1", AS("rude")), "queue_capacity_exceeded");
        }
    }
    WAIT_UNTIL(running_count() == 192);
    assert_error(ui("list-windows", AS("rude")), "too_many_connections");
    assert_success(ui("list-windows", AS("polite")));
    struct child *polite = start_submit(form, "polite");
    await_waiters(65);
    close_all(pipes, COUNT_OF(pipes));
    yield_turn("holder");
    assert_success(polite);
    assert_events(form, "invoked button", 1);
}

TEST(idle_connections_make_room_for_an_operator)
{
    HANDLE pipes[600];
    struct child *idle = ui_start("batch", "--json", "--owner", "idle");
    child_write(idle, "yield\n");
    child_read_line(idle, CHILD_OUT);
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        pipes[i] = pipe_connect();
        pipe_hello(pipes[i]);
    }
    assert_success(ui("broker", "status"));
    assert_null(pipe_reply(pipes[0]));
    child_write(idle, "clipboard set again\n");
    assert_success(idle);
    assert_success(ui("broker", "stop"));
    close_all(pipes, COUNT_OF(pipes));
}

TEST(waits_on_many_applications_hold_up_no_read)
{
    HANDLE pipes[17];
    assert_success(ui("broker", "start"));
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        pipes[i] = pipe_run("wait-for", "Observe",
                            harness_format("{'selector':'Extra','window':%s,'timeout':" UNTIL_ENDED ",'owner':'rude'}",
                                           fixture_usual("default")->handle_text));
    WAIT_UNTIL(running_count() == (int)COUNT_OF(pipes));
    assert_success(ui("get-value", "Submit", ON(fixture_usual("default")), AS("polite")));
    assert_int_equal(running_count(), COUNT_OF(pipes));
    close_all(pipes, COUNT_OF(pipes));
}

static void assert_says_what_is_missing(const struct child *child)
{
    assert_string_equal(json_text_or(json_get(child->json, "truncated"), "reason", "whole"), "not_responding");
}

TEST(a_window_that_hangs_alone_leaves_the_others_readable)
{
    struct fixture *fixture = fixture_usual("form");
    fixture_command(fixture, "open-hung-window");
    const char *pid = fixture->pid_text;
    assert_says_what_is_missing(assert_out_contains(assert_success(ui("inspect", "-a", pid, AS("a"))), "Submit"));
    assert_says_what_is_missing(
        assert_out_contains(assert_success(ui("inspect", "--brief", "-a", pid, AS("a"))), "Submit"));
    assert_out_contains(assert_success(ui("search", "Subm", "-a", pid, AS("a"))), "Submit");
    assert_error(ui("get-value", "Stuck", "-a", pid, AS("a")), "search_incomplete");
    assert_success(ui("screenshot", "-o", harness_path("both.png"), "-a", pid, AS("a")));
    assert_success(ui("invoke", "Submit", ON(fixture), AS("a")));
    assert_events(fixture, "invoked button", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_hasty_timeout_costs_only_its_owner),
        E2E_TEST(a_client_that_is_killed_in_a_read_costs_only_its_owner),
        E2E_TEST(modal_dialogs_cost_only_their_owner),
        E2E_TEST(a_flood_of_snapshots_pushes_out_only_its_owners),
        E2E_TEST(baselines_and_waits_outlive_their_workers),
        E2E_TEST(an_owner_cannot_take_every_connection_or_every_place),
        E2E_TEST(idle_connections_make_room_for_an_operator),
        E2E_TEST(waits_on_many_applications_hold_up_no_read),
        E2E_TEST(a_window_that_hangs_alone_leaves_the_others_readable),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
