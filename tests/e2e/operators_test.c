#include "tests/e2e/agents.h"

TEST(status_shows_the_holder_and_the_queue_as_they_change)
{
    struct fixture *form = form_at("100,100");
    hold_turn("secret-name");
    struct child *watch = ui_start("broker", "status", "--watch", "--json");
    child_wait_line(watch, CHILD_OUT, "\"queueDepth\":0");
    struct child *waiter = start_submit(form, "b");
    child_wait_line(watch, CHILD_OUT, "\"queueDepth\":1");

    const cJSON *first = json_get(broker_status(), "waiters")->child;
    assert_int_equal(json_integer(first, "pid"), waiter->pid);
    assert_string_equal(json_text(first, "verb"), "invoke");
    struct child *table = assert_out_contains(ui("broker", "status"), "waiting: other_owner");
    assert_null(strstr(table->out, "secret-name"));
    child_interrupt(watch);
    assert_exit(watch, 0);
}

TEST(a_pause_holds_mutations_back_and_says_why)
{
    struct fixture *form = form_at("100,100");
    assert_success(ui("broker", "pause"));
    struct child *waiter = ui_start("invoke", "Submit", ON(form), "--owner", "a");
    child_wait_line(waiter, CHILD_ERR, "paused");
    assert_success(ui("get-value", "100", ON(form)));
    assert_events(form, "invoked", 0);
    assert_success(ui("broker", "resume"));
    assert_success(waiter);

    assert_success(ui("broker", "pause", "--for", "1"));
    assert_success(start_submit(form, "a"));
    assert_false(json_flag(broker_status(), "paused"));
}

TEST(release_ends_a_turn_that_a_long_read_pins)
{
    struct fixture *form = form_at("100,100");
    hold_turn("runaway");
    struct child *reader = ui_start("wait-for", "Nothing", "-t", "50000", ON(form), AS("runaway"));
    await_running("wait-for");
    assert_error(ui("yield", AS("runaway")), "ui_turn_busy");
    struct child *waiter = start_submit(form, "b");
    await_waiters(1);
    assert_true(json_flag(ui("broker", "release", "--json")->json, "released"));
    assert_success(waiter);
    assert_true(child_running(reader));
}

static const char *ticket_of(const cJSON *command)
{
    return harness_format("%d", json_int(command, "ticket"));
}

TEST(cancel_takes_a_waiting_or_a_running_command)
{
    struct fixture *form = form_at("100,100");
    struct child *running =
        ui_start("batch", "-c", harness_format("wait-for Nothing -t 50000 -w %s", form->handle_text), AS("a"));
    const char *running_ticket = ticket_of(await_running("wait-for"));
    struct child *waiter = start_submit(form, "b");
    await_waiters(1);
    assert_success(ui("broker", "cancel", ticket_of(json_get(broker_status(), "waiters")->child)));
    assert_err_contains(assert_exit(waiter, 130), "by an operator");
    assert_success(ui("broker", "cancel", running_ticket));
    assert_exit(running, 130);
    assert_error(ui("broker", "cancel", "999", "--json"), "ticket_not_found");
    assert_events(form, "invoked", 0);
}

TEST(the_log_the_statistics_and_the_timeline_tell_what_happened)
{
    struct fixture *form = form_at("100,100");
    struct child *follow = ui_start("broker", "log", "--follow");
    child_wait_line(follow, CHILD_OUT, "broker_started");
    hold_turn("a");
    struct child *waiter = start_submit(form, "b");
    await_waiters(1);
    yield_turn("a");
    assert_success(waiter);
    assert_error(ui("invoke", "Nothing", ON(form), AS("b")), "element_not_found");
    child_wait_line(follow, CHILD_OUT, harness_format("invoke (DesktopExclusive), target PID %s", form->pid_text));
    child_wait_line(follow, CHILD_OUT, "refused [element_not_found]");

    const cJSON *statistics = assert_success(ui("broker", "stats", "--json"))->json;
    assert_int_equal(json_int(statistics, "commands"), 4);
    assert_int_equal(json_int(json_get(statistics, "verbs"), "invoke"), 2);
    assert_int_equal(json_int(json_get(statistics, "queueDepth"), "1"), 1);
    int waits = 0;
    const cJSON *bucket;
    cJSON_ArrayForEach (bucket, json_get(statistics, "waitMs"))
        waits += bucket->valueint;
    assert_int_equal(waits, 4);

    assert_success(ui("broker", "timeline", "-o", harness_path("turns.svg")));
    const char *svg = harness_read_file(harness_path("turns.svg"), NULL);
    assert_non_null(strstr(svg, "owner 2 (explicit)"));
    assert_non_null(strstr(svg, "<title>invoke: waiting"));
    assert_non_null(strstr(svg, "<title>turn: grace"));
}

/* Keeps each line in `seen`, up to the next that has `part`, whose entry it returns. */
static const cJSON *trace_until(struct child *trace, const char *part, cJSON *seen)
{
    for (;;) {
        const char *line = child_read_line(trace, CHILD_OUT);
        cJSON *entry = cJSON_Parse(line);
        assert_true(cJSON_AddItemToArray(seen, entry));
        if (strstr(line, "secret"))
            fail_msg("the trace shows a secret: %s", line);
        if (strstr(line, part))
            return entry;
    }
}

TEST(a_trace_shows_each_step_in_the_broker_and_its_workers_and_no_text)
{
    struct fixture *early = fixture_classic("--title", "secret title"), *late = form_at("500,100");
    assert_success(ui("get-value", "100", ON(early)));
    cJSON *seen = cJSON_CreateArray();
    struct child *trace = ui_start("broker", "trace", "--json");
    assert_int_equal(json_integer(trace_until(trace, "is tracing", seen), "pid"), broker_pid());

    assert_success(ui("set-value", "100", "secret text", "-a", "secret title", AS("secret owner")));
    trace_until(trace, "set-value, 0.0 ms: sent by PID", seen);
    trace_until(trace, "stored as dispatched", seen);
    trace_until(trace, harness_format("for PID %lu, HWND", early->pid), seen);
    assert_int_equal(json_integer(trace_until(trace, "running set-value", seen), "pid"), worker_pid(early->pid));
    trace_until(trace, "committed", seen);
    assert_null(strstr(json_text(trace_until(trace, "set-value fetched", seen), "text"), " 0 elements"));
    trace_until(trace, "finished: ok", seen);

    /* This worker has had no command yet, and may not have started when the trace did. */
    assert_error(ui("invoke", "secret button", ON(late), AS("secret owner")), "element_not_found");
    assert_int_equal(json_integer(trace_until(trace, "running invoke", seen), "pid"), worker_pid(late->pid));
    trace_until(trace, "finished: element_not_found", seen);
    child_interrupt(trace);
    assert_exit(trace, 0);
    cJSON_Delete(seen);
}

TEST(a_trace_gives_the_code_of_a_failed_system_call)
{
    struct fixture *form = form_at("100,100");
    struct child *trace = ui_start("broker", "trace");
    child_wait_line(trace, CHILD_OUT, "is tracing");
    if (!ui("inspect", ON(form), "--provider", "uia")->exit_code)
        skip(); /* Plain Wine's UI Automation is the one call that is sure to fail. */
    child_wait_line(trace, CHILD_OUT, "failed: This system's UI Automation cannot drive controls: 0x8");
    assert_success(ui("broker", "stop"));
    assert_exit(trace, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(status_shows_the_holder_and_the_queue_as_they_change),
        E2E_TEST(a_pause_holds_mutations_back_and_says_why),
        E2E_TEST(release_ends_a_turn_that_a_long_read_pins),
        E2E_TEST(cancel_takes_a_waiting_or_a_running_command),
        E2E_TEST(the_log_the_statistics_and_the_timeline_tell_what_happened),
        E2E_TEST(a_trace_shows_each_step_in_the_broker_and_its_workers_and_no_text),
        E2E_TEST(a_trace_gives_the_code_of_a_failed_system_call),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
