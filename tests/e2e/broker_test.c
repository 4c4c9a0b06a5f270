/* The client, the pipe and the broker's life. */
#include "common/protocol/framing.h"
#include "common/win/endpoint.h"
#include "common/win/token.h"
#include "tests/e2e/agents.h"

#include <aclapi.h>

TEST(twenty_clients_at_once_get_one_broker_and_their_output_ends)
{
    struct child *clients[20];
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        clients[i] = ui_start("broker", "start", "--json");
    assert_success(clients[0]);
    /* Finishing waits for the end of both streams, which a broker that inherited them would withhold. */
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        assert_int_equal(json_integer(assert_success(clients[i])->json, "pid"), json_integer(clients[0]->json, "pid"));
    assert_int_equal(broker_pid(), json_integer(clients[0]->json, "pid"));
    assert_int_equal(journal_count("event", "broker_started"), 1);
}

TEST(a_malformed_command_starts_no_broker)
{
    assert_error(ui("click", "--json"), "missing_app");
    assert_error(ui("click", "-a", "x", "--json"), "missing_selector");
    assert_error(ui("click", "y", "-a", "x", "--bogus", "--json"), "invalid_arguments");
    assert_error(ui("clik", "--json"), "invalid_arguments");
    assert_error(ui_with(ARGS("WINAPP_UI_OWNER_ID= "), "list-windows", "--json"), "invalid_ui_owner_id");
    assert_error(ui("list-windows", AS(harness_format("%0257d", 1))), "invalid_ui_owner_id");
    assert_error(ui_with(ARGS("WINAPP_UI_OWNER_ID=a", "WINAPP_UI_WORKFLOW_ID=b"), "yield", "--json"),
                 "invalid_ui_owner_id");
    assert_error(ui_with(ARGS("WINAPP_UI_QUEUE_TIMEOUT=soon"), "list-windows", "--json"), "invalid_arguments");
    assert_error(ui_with(ARGS("WINAPP_UI_INSTANCE=a\\b"), "list-windows", "--json"), "invalid_arguments");

    struct child *large = ui_start("set-value", "y", "--stdin", "-a", "x", "--json");
    child_write(large, harness_format("%01100000d", 1));
    assert_error(large, "request_too_large");
    assert_error(ui("broker", "status", "--json"), "broker_not_running");
}

TEST(help_version_and_schema_need_no_broker)
{
    assert_out_contains(assert_success(ui("--help")), "broker timeline");
    assert_out_contains(assert_success(ui("ui", "click", "--help")), "winapp-ui click --type Edit");
    assert_string_equal(assert_success(ui("--version"))->out, WINAPP_UI_VERSION "\n");
    assert_string_equal(
        json_text(json_get(json_get(assert_success(ui("--cli-schema"))->json, "subcommands"), "click"), "mode"),
        "DesktopExclusive");
    assert_null(broker_status());
}

TEST(garbage_and_oversized_requests_are_refused_and_the_connection_goes_on)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    const char *status =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"run\",\"params\":{\"verb\":\"broker status\",\"mode\":\"None\"}}\n";
    const char *const garbage[] = {
        status, "\xFF\xFE\x01 nonsense\n", "[1,2]\n", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"dance\"}\n",
        harness_format("%.65s\n", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[")};
    for (size_t i = 0; i < COUNT_OF(garbage); i++) {
        pipe_write(pipe, garbage[i]);
        assert_string_equal(reply_code(pipe_reply(pipe)), "invalid_request");
    }
    pipe_write(pipe, harness_format("%0*d\n", FRAME_REQUEST_LIMIT + 1, 1));
    assert_string_equal(reply_code(pipe_reply(pipe)), "request_too_large");
    pipe_hello(pipe);
    pipe_write(pipe, status);
    assert_int_equal(json_integer(json_get(json_get(pipe_reply(pipe), "result"), "value"), "pid"), broker_pid());
    CloseHandle(pipe);
}

TEST(a_client_of_another_protocol_can_only_stop_the_broker)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    pipe_write(pipe, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"hello\",\"params\":{\"protocol\":99}}\n");
    assert_int_equal(json_integer(json_get(pipe_reply(pipe), "result"), "protocol"), PROTOCOL_VERSION);
    pipe_write(pipe,
               "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"run\",\"params\":{\"verb\":\"yield\",\"mode\":\"None\"}}\n");
    assert_string_equal(reply_code(pipe_reply(pipe)), "broker_incompatible");
    CloseHandle(pipe);
}

static void overwrite_all(char *bytes, size_t size, const char *text, const char *replacement)
{
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= size; at++)
        if (memcmp(bytes + at, text, length) == 0)
            memcpy(bytes + at, replacement, length);
}

TEST(a_broker_of_another_version_is_blamed_for_a_verb_that_it_lacks)
{
    size_t size;
    char *program = (char *)harness_read_file(harness_program("winapp-broker.exe"), &size);
    overwrite_all(program, size, WINAPP_UI_VERSION, "0.0.1");
    overwrite_all(program, size, "select-text", "select-none");
    const char *path = harness_path("winapp-broker.exe");
    FILE *copy = _wfopen(harness_wide(path), L"wb");
    assert_int_equal(fwrite(program, 1, size, copy), size);
    fclose(copy);
    struct child *broker = child_start(path, ARGS("run"), NULL);
    WAIT_UNTIL(broker_status());

    struct child *refused = assert_error(ui("select-text", "a", "b", "-a", "nobody", "--json"), "invalid_request");
    assert_string_equal(json_text(refused->error, "recoveryHint"),
                        "The running broker is version 0.0.1, and this client " WINAPP_UI_VERSION
                        ". Run 'winapp-ui broker stop' and try again.");
    struct child *absent = assert_error(ui("inspect", "-a", "nobody", "--json"), "app_not_found");
    assert_null(strstr(absent->err, "version"));
    assert_success(ui("broker", "stop"));
    assert_success(broker);
}

TEST(silent_and_idle_connections_make_way_for_the_257th)
{
    HANDLE pipes[256];
    assert_success(ui("broker", "start"));
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        pipes[i] = pipe_connect();
    assert_success(ui("broker", "status"));
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        CloseHandle(pipes[i]);
    assert_success(ui("broker", "status"));

    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        pipe_hello(pipes[i] = pipe_connect());
    assert_success(ui("broker", "status"));
    assert_success(ui("list-windows"));
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        CloseHandle(pipes[i]);
    WAIT_UNTIL(broker_status());
}

TEST(a_client_that_never_reads_is_cut_off)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    DWORD written;
    int sent = 0;
    while (WriteFile(pipe, "x\nx\nx\nx\nx\nx\nx\nx\n", 16, &written, NULL))
        assert_true(++sent < 200000);
    CloseHandle(pipe);
    assert_success(ui("list-windows"));
}

TEST(the_pipe_admits_only_its_user_and_administrators)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    PSECURITY_DESCRIPTOR descriptor;
    ACL *list;
    ACCESS_ALLOWED_ACE *entry;
    char sid[SID_TEXT_SIZE];
    assert_true(token_owns_object(token_own()->user, pipe));
    assert_int_equal(
        GetSecurityInfo(pipe, SE_KERNEL_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL, &descriptor), 0);
    assert_int_equal(list->AceCount, 2);
    GetAce(list, 0, (void **)&entry);
    token_format_sid(&entry->SidStart, sid);
    assert_string_equal(sid, token_own()->user);
    GetAce(list, 1, (void **)&entry);
    assert_true(IsWellKnownSid(&entry->SidStart, WinBuiltinAdministratorsSid));
    assert_false(entry->Mask & FILE_CREATE_PIPE_INSTANCE);
    LocalFree(descriptor);
    CloseHandle(pipe);
}

TEST(a_second_broker_steps_aside_and_an_idle_one_exits)
{
    struct child *broker = child_start(harness_program("winapp-broker.exe"), ARGS("run", "--idle-exit", "2"), NULL);
    HANDLE pipe = pipe_connect();
    pipe_hello(pipe);
    assert_exit(child_start(harness_program("winapp-broker.exe"), ARGS("run"), NULL), BROKER_EXIT_ALREADY_RUNNING);
    CloseHandle(pipe);
    assert_exit(broker, BROKER_EXIT_STOPPED);
}

TEST(a_stop_fails_the_waiters_and_leaves_nothing_running)
{
    struct fixture *form = form_at("100,100");
    assert_success(ui("get-value", "100", ON(form)));
    DWORD worker = worker_pid(form->pid);
    hold_turn("a");
    struct child *waiter = start_submit(form, "b");
    await_waiters(1);
    assert_success(ui("broker", "stop"));
    assert_error(waiter, "desktop_coordination_unavailable");
    assert_null(broker_status());
    assert_false(harness_process_alive(worker));
    assert_events(form, "invoked", 0);
}

TEST(a_mutation_refuses_to_choose_between_two_copies)
{
    struct fixture *mine = form_at("100,100"), *theirs = form_at("700,100");
    assert_err_contains(assert_error(ui("invoke", "Submit", "-a", "maka-cu-windows", AS("a")), "ambiguous_app"),
                        theirs->pid_text);
    assert_success(ui("invoke", "Submit", "-a", mine->pid_text, AS("a")));
    assert_events(theirs, "invoked", 0);
    assert_error(ui("status", "-a", "no-such-application", "--json"), "app_not_found");
    assert_int_equal(
        cJSON_GetArraySize(ui("list-windows", "-a", harness_program("tests\\fixture-classic.exe"), "--json")->json), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(twenty_clients_at_once_get_one_broker_and_their_output_ends),
        E2E_TEST(a_malformed_command_starts_no_broker),
        E2E_TEST(help_version_and_schema_need_no_broker),
        E2E_TEST(garbage_and_oversized_requests_are_refused_and_the_connection_goes_on),
        E2E_TEST(a_client_of_another_protocol_can_only_stop_the_broker),
        E2E_TEST(a_broker_of_another_version_is_blamed_for_a_verb_that_it_lacks),
        E2E_TEST(silent_and_idle_connections_make_way_for_the_257th),
        E2E_TEST(a_client_that_never_reads_is_cut_off),
        E2E_TEST(the_pipe_admits_only_its_user_and_administrators),
        E2E_TEST(a_second_broker_steps_aside_and_an_idle_one_exits),
        E2E_TEST(a_stop_fails_the_waiters_and_leaves_nothing_running),
        E2E_TEST(a_mutation_refuses_to_choose_between_two_copies),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
