/* `winapp-broker helper`, as a host that has no broker would drive it. */
#include "tests/e2e/agents.h"

struct observation {
    const char *id, *edit, *button, *label;
    cJSON *result;
};

static int last_id;

static struct child *start_helper(void)
{
    return child_start(harness_program("winapp-broker.exe"), ARGS("helper"),
                       ARGS("MAKA_CU_WINDOWS_ENABLE_DEBUG_ENDPOINTS=1"));
}

static int send_request(struct child *helper, const char *method, const char *params)
{
    child_write(helper, harness_format("{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":{%s}}\n", ++last_id,
                                       method, params));
    return last_id;
}

static cJSON *next_reply(struct child *helper, int id)
{
    const char *line = child_read_line(helper, CHILD_OUT);
    cJSON *reply = cJSON_Parse(line);
    if (json_int(reply, "id") != id)
        fail_msg("expected the reply to %d: %s", id, line);
    return reply;
}

static cJSON *ask(struct child *helper, const char *method, const char *params)
{
    return next_reply(helper, send_request(helper, method, params));
}

static const char *error_of(const cJSON *reply)
{
    return json_text_or(json_get(reply, "error"), "message", "no error");
}

static const char *outcome_of(const cJSON *reply, const char *member)
{
    return json_text_or(json_get(json_get(reply, "result"), "outcome"), member, error_of(reply));
}

static struct observation observe(struct child *helper, const struct fixture *fixture)
{
    struct observation seen = {
        .result = json_get(ask(helper, "observe", harness_format("\"hwnd\":%s", fixture->handle_text)), "result")};
    const cJSON *nodes = json_get(json_get(seen.result, "tree"), "nodes"), *node;
    seen.id = json_text(seen.result, "snapshotId");
    assert_non_null(seen.id);
    cJSON_ArrayForEach (node, nodes) {
        const char *type = json_text(node, "controlType"), *token = json_text(node, "token");
        if (text_equal(type, "Edit"))
            seen.edit = token;
        else if (text_equal(json_text(node, "name"), "Submit"))
            seen.button = token;
        else if (text_equal(type, "Text"))
            seen.label = token;
    }
    return seen;
}

static const char *setting(struct observation seen, const char *token, const char *value)
{
    return harness_format("\"snapshotId\":\"%s\",\"elementToken\":\"%s\",\"op\":\"set_value\",\"value\":\"%s\"",
                          seen.id, token, value);
}

static const char *clicking(struct observation seen)
{
    return harness_format("\"snapshotId\":\"%s\",\"elementToken\":\"%s\",\"op\":\"click_element\"", seen.id,
                          seen.button);
}

TEST(the_handshake_gives_protocol_capabilities_and_limits)
{
    struct child *helper = start_helper();
    child_write(helper, "\nnot json\n");
    assert_string_equal(error_of(next_reply(helper, 0)), "parse_error");
    const cJSON *hello = json_get(ask(helper, "initialize", ""), "result");
    assert_string_equal(json_text(hello, "protocol"), "maka.cu.windows/0");
    assert_string_equal(json_text(hello, "version"), WINAPP_UI_VERSION);
    assert_int_equal(json_int(json_get(hello, "limits"), "maxTreeNodes"), 2000);
    assert_true(cJSON_IsFalse(json_get(json_get(json_get(hello, "capabilities"), "input"), "sendInput")));
    assert_string_equal(error_of(ask(helper, "verb", "\"verb\":\"click\"")), "method_not_found: verb");
    assert_string_equal(error_of(ask(helper, "observe", "")), "explicit_hwnd_required");
    assert_true(json_flag(json_get(ask(helper, "shutdown", ""), "result"), "ok"));
    assert_int_equal(child_wait(helper)->exit_code, 0);
}

TEST(an_observation_is_made_on_an_mta_thread_and_is_bounded)
{
    struct child *helper = start_helper();
    struct fixture *plain = fixture_usual("default"),
                   *large = fixture_start(usual_kind(), ARGS("--scene", "rows", "--count", "3000"));
    fixture_command(plain, "set-text %0400d", 1);
    struct observation seen = observe(helper, plain);
    assert_string_equal(json_text(seen.result, "apartment"), "MTA");
    assert_int_equal(json_integer(json_get(seen.result, "target"), "pid"), plain->pid);
    assert_non_null(strstr(cJSON_PrintUnformatted(seen.result), harness_format("\"value\":\"%0256d\"", 0)));
    const cJSON *tree = json_get(observe(helper, large).result, "tree");
    assert_true(json_flag(tree, "truncated"));
    assert_in_range(json_int(tree, "nodeCount"), 1, 2000);
}

TEST(an_action_is_verified_refused_or_unknown_and_spends_its_snapshot)
{
    struct child *helper = start_helper();
    struct fixture *fixture = fixture_usual("default");
    struct observation seen = observe(helper, fixture);
    fixture_command(fixture, "move 300,200");
    fixture_command(fixture, "retitle Another title");
    assert_string_equal(outcome_of(ask(helper, "act", setting(seen, seen.edit, "h\\u00e9")), "verification"),
                        "value_readback_match");
    assert_string_equal(fixture_state(fixture, "input"), "hé");
    assert_string_equal(error_of(ask(helper, "act", clicking(seen))), "snapshot_spent_or_unknown");

    seen = observe(helper, fixture);
    assert_string_equal(outcome_of(ask(helper, "act", setting(seen, seen.label, "x")), "status"), "refused");
    fixture_command(fixture, "uppercase-text");
    seen = observe(helper, fixture);
    assert_string_equal(outcome_of(ask(helper, "act", setting(seen, seen.edit, "abc")), "status"), "unknown");
    assert_string_equal(outcome_of(ask(helper, "act", clicking(observe(helper, fixture))), "status"), "verified");
    assert_events(fixture, "invoked button", 1);
}

TEST(foreign_tokens_and_replaced_things_fail_closed)
{
    struct child *helper = start_helper();
    struct fixture *fixture = fixture_usual("default");
    struct observation first = observe(helper, fixture), second = observe(helper, fixture);
    assert_string_equal(error_of(ask(helper, "act", setting(first, second.edit, "x"))),
                        "element_token_unknown_in_snapshot");
    fixture_command(fixture, "replace-control");
    assert_string_equal(error_of(ask(helper, "act", setting(first, first.edit, "x"))),
                        "element_token_unknown_in_snapshot");
    assert_string_equal(error_of(ask(start_helper(), "act", clicking(first))), "snapshot_spent_or_unknown");

    fixture_command(fixture, "reuse-handle");
    assert_string_equal(error_of(ask(helper, "act", clicking(first))), "stale_target_revalidate_failed");
    struct observation third = observe(helper, fixture);
    assert_string_not_equal(json_text(json_get(third.result, "target"), "windowGeneration"),
                            json_text(json_get(first.result, "target"), "windowGeneration"));
    fixture_command(fixture, "recreate");
    assert_string_equal(error_of(ask(helper, "act", clicking(third))), "stale_target_revalidate_failed");
    assert_events(fixture, "invoked", 0);
    assert_events(fixture, "text input x", 0);
}

TEST(the_oldest_of_65_snapshots_is_evicted)
{
    struct child *helper = start_helper();
    struct fixture *fixture = fixture_usual("default");
    struct observation oldest = observe(helper, fixture), next = observe(helper, fixture);
    for (int i = 0; i < 63; i++)
        observe(helper, fixture);
    assert_string_equal(error_of(ask(helper, "act", clicking(oldest))), "snapshot_spent_or_unknown");
    assert_string_equal(outcome_of(ask(helper, "act", clicking(next)), "status"), "verified");
}

static void cancel(struct child *helper, int id)
{
    assert_true(json_flag(json_get(ask(helper, "$/cancel", harness_format("\"id\":%d", id)), "result"), "cancelled"));
}

TEST(a_cancel_before_dispatch_changes_nothing_while_a_blocked_call_keeps_the_lane)
{
    struct child *helper = start_helper();
    struct fixture *fixture = fixture_usual("default");
    struct observation first = observe(helper, fixture), second = observe(helper, fixture);
    fixture_command(fixture, "freeze-on-action");
    int dispatched = send_request(helper, "act", clicking(first));
    fixture_wait(fixture, "invoked button", 1);
    int queued = send_request(helper, "act", setting(second, second.edit, "x"));
    int read = send_request(helper, "observe", harness_format("\"hwnd\":%s", fixture->handle_text));

    /* Each acknowledgement comes while the lane is still blocked, and none is a completion. */
    cancel(helper, queued);
    cancel(helper, read);
    cancel(helper, dispatched);
    fixture_command(fixture, "unfreeze");
    assert_string_equal(outcome_of(next_reply(helper, dispatched), "status"), "verified");
    assert_string_equal(outcome_of(next_reply(helper, queued), "reason"), "cancelled_before_dispatch");
    assert_string_equal(error_of(next_reply(helper, read)), "cancelled");
    assert_events(fixture, "text input", 0);
}

static struct child *blocked_helper(struct child *helper)
{
    struct fixture *fixture = fixture_usual("default");
    struct observation seen = observe(helper, fixture);
    fixture_command(fixture, "freeze-on-action");
    send_request(helper, "act", clicking(seen));
    fixture_wait(fixture, "invoked button", 1);
    return helper;
}

TEST(the_33rd_queued_request_is_refused)
{
    struct child *helper = blocked_helper(start_helper());
    for (int i = 0; i < 32; i++)
        send_request(helper, "debug_sleep", "\"ms\":0");
    assert_string_equal(error_of(ask(helper, "debug_sleep", "\"ms\":0")), "request_queue_full");
}

/* A blocked call would otherwise keep the helper for its 30 s, so this bound is about behaviour and not speed. */
static void assert_gone_promptly(HANDLE process)
{
    assert_int_equal(WaitForSingleObject(process, 10000), WAIT_OBJECT_0);
}

TEST(a_blocked_helper_goes_after_shutdown_or_the_end_of_its_input)
{
    struct child *helper = blocked_helper(start_helper());
    ask(helper, "shutdown", "");
    assert_gone_promptly(helper->process);
    helper = blocked_helper(start_helper());
    child_close_input(helper);
    assert_gone_promptly(helper->process);
}

TEST(a_blocked_helper_goes_when_its_host_is_killed_though_its_input_stays_open)
{
    struct child *host = child_start(harness_program("tests\\helper_test.exe"), ARGS("host"), NULL);
    DWORD pid = (DWORD)json_integer(json_get(ask(host, "initialize", ""), "result"), "pid");
    HANDLE helper = OpenProcess(SYNCHRONIZE, FALSE, pid);
    blocked_helper(host);
    TerminateProcess(host->process, 1);
    assert_gone_promptly(helper);
    CloseHandle(helper);
}

/* Starts a helper on this process's own streams, and waits to be killed. */
static int play_host(void)
{
    STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE), .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE)};
    PROCESS_INFORMATION helper;
    wchar_t command_line[] = L"winapp-broker helper";
    return !CreateProcessW(harness_wide(harness_program("winapp-broker.exe")), command_line, NULL, NULL, TRUE, 0, NULL,
                           NULL, &startup, &helper) ||
           WaitForSingleObject(helper.hProcess, INFINITE);
}

int main(int count, char **words)
{
    if (count == 2 && text_equal(words[1], "host"))
        return play_host();
    const struct CMUnitTest tests[] = {
        E2E_TEST(the_handshake_gives_protocol_capabilities_and_limits),
        E2E_TEST(an_observation_is_made_on_an_mta_thread_and_is_bounded),
        E2E_TEST(an_action_is_verified_refused_or_unknown_and_spends_its_snapshot),
        E2E_TEST(foreign_tokens_and_replaced_things_fail_closed),
        E2E_TEST(the_oldest_of_65_snapshots_is_evicted),
        E2E_TEST(a_cancel_before_dispatch_changes_nothing_while_a_blocked_call_keeps_the_lane),
        E2E_TEST(the_33rd_queued_request_is_refused),
        E2E_TEST(a_blocked_helper_goes_after_shutdown_or_the_end_of_its_input),
        E2E_TEST(a_blocked_helper_goes_when_its_host_is_killed_though_its_input_stays_open),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
