/* The broker is killed at each step of a request's life, and its store is damaged in each way. */
#include "common/win/token.h"
#include "service/store/store.h"
#include "tests/e2e/agents.h"

#include <aclapi.h>
#include <sddl.h>

static const char *store_path(void)
{
    return json_text(broker_status(), "store");
}

static void change_store(const char *path, const char *sql)
{
    sqlite3 *database;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

TEST(waiters_keep_their_order_and_the_holder_its_turn)
{
    struct fixture *form = form_at("100,100");
    struct child *waiters[4];
    hold_turn("holder");
    for (int i = 0; i < 4; i++) {
        waiters[i] = ui_start("batch", "-c", harness_format("set-value 100 %d -w %s", i, form->handle_text), "-c",
                              "yield", AS(harness_format("w%d", i)));
        await_waiters(i + 1);
    }
    /* The first in line is the last to come back. */
    child_suspend(waiters[0]);
    end_process(broker_pid());
    await_waiters(4);
    assert_string_equal(json_text(json_get(broker_status(), "holder"), "state"), "holding");
    child_resume(waiters[0]);
    assert_true(json_flag(ui("yield", AS("holder"))->json, "released"));
    for (int i = 0; i < 4; i++)
        assert_success(waiters[i]);
    for (int i = 0; i < 4; i++)
        assert_string_equal(fixture_wait(form, "text input", i + 1), harness_format("%d", i));
    assert_events(form, "text input", 4);
    assert_int_equal(journal_count("cause", "after_crash"), 1);
}

TEST(a_pause_outlasts_the_broker)
{
    assert_success(ui("broker", "pause"));
    end_process(broker_pid());
    assert_error(ui("hold", "--for", "1", "--queue-timeout", "0", AS("a")), "queue_timeout");
}

TEST(a_mutation_that_was_dispatched_but_had_not_begun_is_not_repeated)
{
    struct fixture *form = form_at("100,100");
    fixture_command(form, "freeze");
    struct child *client = ui_start("set-value", "100", "x", ON(form), AS("a"));
    await_running("set-value");
    DWORD worker;
    WAIT_UNTIL((worker = worker_pid(form->pid)) != 0 && strstr(ui("broker", "status")->out, "busy"));
    end_process(broker_pid());
    assert_error(client, "outcome_unknown");
    assert_false(harness_process_alive(worker));
    fixture_command(form, "unfreeze");
    assert_events(form, "text", 0);
}

TEST(a_mutation_in_the_middle_of_its_action_is_unknown_and_not_repeated)
{
    struct fixture *form = form_at("100,100");
    fixture_command(form, "freeze-on-action");
    struct child *client = start_submit(form, "a");
    fixture_wait(form, "invoked button", 1);
    end_process(broker_pid());
    assert_string_equal(json_text(assert_error(client, "outcome_unknown")->error, "outcome"), "unknown");
    fixture_command(form, "unfreeze");
    assert_success(start_submit(form, "a"));
    assert_events(form, "invoked button", 2);
}

TEST(a_result_that_was_written_before_the_crash_still_arrives)
{
    struct fixture *form = form_at("100,100");
    hold_turn("a");
    struct child *client = start_submit(form, "b");
    await_waiters(1);
    child_suspend(client);
    yield_turn("a");
    WAIT_UNTIL(journal_count("verb", "invoke") == 1);
    end_process(broker_pid());
    child_resume(client);
    assert_success(client);
    assert_events(form, "invoked button", 1);
}

TEST(a_read_is_simply_repeated)
{
    struct fixture *form = form_at("100,100");
    struct child *reader = ui_start("wait-for", "Extra", "-t", "50000", ON(form), AS("a"));
    await_running("wait-for");
    end_process(broker_pid());
    await_running("wait-for");
    fixture_command(form, "add-control");
    assert_true(json_flag(assert_success(reader)->json, "found"));
}

static const char *submit_by_hand(const struct fixture *form, const char *id, const char *resend)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    pipe_hello(pipe);
    pipe_write(pipe, harness_format(
                         "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"run\",\"params\":{\"verb\":\"invoke\",\"mode\":"
                         "\"DesktopExclusive\","
                         "\"requestId\":\"%s\",\"args\":{\"selector\":\"Submit\",\"window\":%s,\"owner\":\"a\"}%s}}\n",
                         id, form->handle_text, resend));
    const char *code = reply_code(pipe_reply(pipe));
    CloseHandle(pipe);
    return code ? code : "done";
}

static const char *resend_note(void)
{
    assert_success(ui("broker", "start"));
    HANDLE pipe = pipe_connect();
    const cJSON *hello = pipe_hello(pipe);
    CloseHandle(pipe);
    return harness_format(",\"resend\":{\"storeId\":\"%s\",\"mark\":%d}", json_text(hello, "storeId"),
                          json_int(hello, "mark"));
}

TEST(a_resend_runs_only_if_the_store_can_rule_out_a_dispatch)
{
    struct fixture *form = form_at("100,100");
    const char *resend = resend_note(), *path = store_path();
    assert_string_equal(submit_by_hand(form, "one", ""), "done");
    end_process(broker_pid());
    assert_string_equal(submit_by_hand(form, "one", resend), "outcome_unknown");
    assert_string_equal(submit_by_hand(form, "one", ""), "outcome_unknown");
    assert_string_equal(submit_by_hand(form, "never-seen", resend), "done");

    assert_success(ui("broker", "stop"));
    change_store(path, "DELETE FROM dispatches WHERE sequence = 1");
    assert_string_equal(submit_by_hand(form, "one", resend), "outcome_unknown");

    resend = resend_note();
    assert_success(ui("broker", "stop"));
    assert_true(DeleteFileW(harness_wide(path)));
    assert_string_equal(submit_by_hand(form, "after-deletion", resend), "outcome_unknown");
    assert_events(form, "invoked button", 2);
}

TEST(a_turn_from_another_boot_is_void)
{
    hold_turn("a");
    const char *path = store_path();
    end_process(broker_pid());
    change_store(path, "UPDATE turn SET boot = boot + 1, deadline_ms = 1e15, held_until = 1e15");
    assert_success(ui("hold", "--for", "1", "--queue-timeout", "0", AS("b")));
    assert_int_equal(journal_count("cause", "after_reboot"), 1);
}

TEST(a_corrupt_store_is_set_aside_and_rebuilt)
{
    hold_turn("a");
    const char *path = store_path();
    assert_success(ui("broker", "stop"));
    write_file(path, harness_format("%05000d", 1));
    hold_turn("b");
    assert_int_equal(journal_count("cause", "store_rebuilt"), 1);
    assert_string_equal(harness_read_file(harness_format("%s.corrupt", path), NULL), harness_format("%05000d", 1));
}

static void assert_only_reads_work(struct fixture *form, const char *cause)
{
    assert_err_contains(assert_error(start_submit(form, "a"), "desktop_coordination_unavailable"), cause);
    assert_success(ui("get-value", "100", ON(form), AS("a")));
    assert_true(json_has(broker_status(), "storeProblem"));
    assert_events(form, "invoked", 0);
}

TEST(a_store_from_a_newer_version_is_left_untouched)
{
    struct fixture *form = form_at("100,100");
    size_t size, size_after;
    assert_success(ui("broker", "start"));
    const char *path = store_path();
    assert_success(ui("broker", "stop"));
    change_store(path, "PRAGMA user_version = 999");
    const char *before = harness_read_file(path, &size);
    assert_only_reads_work(form, "newer");
    assert_success(ui("broker", "stop"));
    assert_memory_equal(harness_read_file(path, &size_after), before, size);
    assert_int_equal(size_after, size);
}

TEST(on_a_full_disk_mutations_are_refused_until_there_is_room)
{
    const char *disk = getenv("WINAPP_TEST_SMALL_DISK");
    if (!disk)
        skip();
    struct fixture *form = form_at("100,100");
    const char *filler = harness_format("%s\\filler", disk);
    assert_success(ui_with(ARGS(harness_format("WINAPP_UI_STATE_DIR=%s", disk)), "get-value", "100", ON(form)));
    FILE *file = fopen(filler, "wb");
    static const char block[4096];
    while (fwrite(block, sizeof block, 1, file) && !fflush(file)) {
    }
    fclose(file);
    assert_only_reads_work(form, "full");
    remove(filler);
    assert_success(start_submit(form, "a"));
    assert_events(form, "invoked button", 1);
}

static wchar_t *private_folder(void)
{
    return harness_wide(harness_format("%s\\state", harness_state_folder()));
}

static bool everyone_has_access(void)
{
    PSECURITY_DESCRIPTOR descriptor;
    ACL *list;
    ACCESS_ALLOWED_ACE *entry;
    bool found = false;
    assert_int_equal(GetNamedSecurityInfoW(private_folder(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                                           &list, NULL, &descriptor),
                     0);
    for (DWORD i = 0; GetAce(list, i, (void **)&entry); i++)
        found |= IsWellKnownSid(&entry->SidStart, WinWorldSid) != 0;
    LocalFree(descriptor);
    return found;
}

TEST(a_state_folder_that_others_can_write_is_closed_and_its_store_distrusted)
{
    PSECURITY_DESCRIPTOR open;
    const char *resend = resend_note();
    assert_false(everyone_has_access());
    assert_success(ui("broker", "stop"));
    assert_true(
        ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:(A;OICI;FA;;;WD)", SDDL_REVISION_1, &open, NULL));
    assert_true(SetFileSecurityW(private_folder(), DACL_SECURITY_INFORMATION, open));
    LocalFree(open);
    assert_true(everyone_has_access());
    assert_string_not_equal(resend_note(), resend);
    assert_false(everyone_has_access());
}

TEST(a_state_folder_that_is_not_the_users_own_folder_is_refused)
{
    struct fixture *form = form_at("100,100");
    assert_true(CreateDirectoryW(harness_wide(harness_state_folder()), NULL));
    write_file(harness_format("%s\\state", harness_state_folder()), "planted");
    assert_only_reads_work(form, "someone else");
}

TEST(no_file_holds_an_owner_id_typed_text_or_a_title)
{
    struct fixture *form = fixture_classic("--scene", "form", "--title", "SECRET-title");
    assert_success(ui("set-value", "100", "SECRET-value", "-a", "SECRET-title", AS("SECRET-owner")));
    assert_success(ui("send-keys", "SECRET-keys", "--target", "100", ON(form), AS("SECRET-owner")));
    assert_error(ui("invoke", "SECRET-selector", ON(form), AS("SECRET-owner")), "element_not_found");
    assert_success(ui("inspect", ON(form), AS("SECRET-owner")));
    end_process(broker_pid());
    assert_true(count_in_files("send-keys") > 0);
    assert_int_equal(count_in_files("SECRET"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(waiters_keep_their_order_and_the_holder_its_turn),
        E2E_TEST(a_pause_outlasts_the_broker),
        E2E_TEST(a_mutation_that_was_dispatched_but_had_not_begun_is_not_repeated),
        E2E_TEST(a_mutation_in_the_middle_of_its_action_is_unknown_and_not_repeated),
        E2E_TEST(a_result_that_was_written_before_the_crash_still_arrives),
        E2E_TEST(a_read_is_simply_repeated),
        E2E_TEST(a_resend_runs_only_if_the_store_can_rule_out_a_dispatch),
        E2E_TEST(a_turn_from_another_boot_is_void),
        E2E_TEST(a_corrupt_store_is_set_aside_and_rebuilt),
        E2E_TEST(a_store_from_a_newer_version_is_left_untouched),
        E2E_TEST(on_a_full_disk_mutations_are_refused_until_there_is_room),
        E2E_TEST(a_state_folder_that_others_can_write_is_closed_and_its_store_distrusted),
        E2E_TEST(a_state_folder_that_is_not_the_users_own_folder_is_refused),
        E2E_TEST(no_file_holds_an_owner_id_typed_text_or_a_title),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
