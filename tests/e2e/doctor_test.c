/* `doctor`, and `broker status` for other sessions. */
#include "common/win/sessions.h"
#include "common/win/token.h"
#include "tests/e2e/agents.h"

static const cJSON *check_named(const struct child *doctor, const char *name)
{
    const cJSON *check;
    cJSON_ArrayForEach (check, json_get(doctor->json, "checks"))
        if (text_equal(json_text(check, "name"), name))
            return check;
    fail_msg("no check '%s' in %s", name, doctor->out);
    return NULL;
}

TEST(a_working_machine_passes_and_each_warning_has_advice)
{
    static const char *const names[] = {"session", "integrity", "service",  "broker",  "versions", "job",
                                        "state",   "desktop",   "provider", "capture", "encoder"};
    struct child *doctor = assert_success(ui("doctor", "--json"));
    assert_true(json_flag(doctor->json, "ok"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const cJSON *check = check_named(doctor, names[i]);
        assert_int_equal(json_has(check, "advice"), !text_equal(json_text(check, "status"), "ok"));
    }
    bool uia = text_equal(usual_kind(), "drawn");
    assert_string_equal(json_text(check_named(doctor, "provider"), "status"), uia ? "ok" : "warn");
    assert_non_null(strstr(json_text(check_named(doctor, "job"), "detail"), "The broker is in"));
    assert_non_null(strstr(json_text(check_named(doctor, "state"), "detail"), harness_state_folder()));

    assert_success(ui("broker", "pause"));
    assert_out_contains(assert_success(ui("doctor")), "broker resume");
}

TEST(an_unusable_state_folder_fails)
{
    const char *setting = harness_format("WINAPP_UI_STATE_DIR=%s", harness_path("missing\\state"));
    struct child *doctor = assert_exit(ui_with(ARGS(setting), "doctor", "--json"), 1);
    assert_false(json_flag(doctor->json, "ok"));
    assert_string_equal(json_text(check_named(doctor, "state"), "status"), "fail");
}

TEST(a_missing_broker_program_is_named)
{
    const char *alone = harness_path("winapp-ui.exe");
    assert_true(CopyFileW(harness_wide(harness_program("winapp-ui.exe")), harness_wide(alone), FALSE));
    struct child *doctor = assert_exit(child_start(alone, ARGS("doctor", "--json"), NULL), 1);
    assert_non_null(strstr(json_text(check_named(doctor, "broker"), "advice"), "same folder"));
}

static const cJSON *own_entry(void)
{
    const cJSON *entry, *all = json_get(ui("broker", "status", "--all", "--json")->json, "sessions");
    cJSON_ArrayForEach (entry, all)
        if (json_integer(entry, "session") == token_own()->session)
            return entry;
    fail_msg("this session is not listed");
    return NULL;
}

TEST(status_reads_sessions_by_number_and_starts_no_broker)
{
    const char *own = harness_format("%u", token_own()->session);
    assert_string_equal(json_text(json_get(own_entry(), "error"), "code"), "broker_not_running");
    assert_error(ui("broker", "status", "--session", own, "--json"), "broker_not_running");

    hold_turn("a");
    assert_true(cJSON_IsObject(json_get(json_get(own_entry(), "status"), "holder")));
    struct child *one = assert_success(ui("broker", "status", "--session", own, "--json"));
    assert_int_equal(json_integer(one->json, "pid"), broker_pid());
}

TEST(status_never_answers_for_the_wrong_session)
{
    assert_success(ui("broker", "start"));
    assert_error(ui("broker", "status", "--session", "4000", "--json"),
                 token_own()->elevated ? "broker_not_running" : "access_denied");
    assert_error(ui("broker", "status", "--all", "--watch", "--json"), "invalid_arguments");
    assert_error(ui("broker", "status", "--all", "--session", "1", "--json"), "invalid_arguments");

    struct child *batch = ui_start("batch");
    child_write(batch, "broker status --session 4000\n");
    assert_err_contains(assert_exit(batch, 1), "another session");
}

TEST(a_sessions_user_is_found_by_name)
{
    char user[SID_TEXT_SIZE];
    struct error error;
    assert_true(sessions_user(token_own()->session, user, &error));
    assert_string_equal(user, token_own()->user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_working_machine_passes_and_each_warning_has_advice),
        E2E_TEST(an_unusable_state_folder_fails),
        E2E_TEST(a_missing_broker_program_is_named),
        E2E_TEST(status_reads_sessions_by_number_and_starts_no_broker),
        E2E_TEST(status_never_answers_for_the_wrong_session),
        E2E_TEST(a_sessions_user_is_found_by_name),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
