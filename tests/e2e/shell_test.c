/* The shell, packaged apps and shared processes, played by fixture-starting under their names and window classes. */
#include "tests/e2e/agents.h"
#include "tests/e2e/starting.h"

static const char *handle_text(HWND window)
{
    return harness_format("%lu", HandleToULong(window));
}

static void assert_title(HWND window, const char *expected)
{
    wchar_t title[64];
    SendMessageW(window, WM_NULL, 0, 0);
    GetWindowTextW(window, title, COUNT_OF(title));
    assert_string_equal(harness_keep(wide_to_text(title)), expected);
}

TEST(the_desktop_and_the_taskbar_are_neither_chosen_nor_closed)
{
    const char *opened = harness_path("opened");
    struct child *shell =
        starting_start(starting_copy("shell.exe"), "Bar",
                       ARGS("on-close", "stay", "class", "Progman", "window", "Desk", "class", "Shell_TrayWnd",
                            "window", "Bar", "await", opened, "class", "CabinetWClass", "window", "Folder"));
    const char *pid = harness_format("%lu", shell->pid);
    for (const char *const *title = ARGS("Desk", "Bar"); *title; title++) {
        HWND part = starting_await_window(*title);
        struct child *refused = assert_error(ui("close", "-w", handle_text(part), "--force", AS("a")), "close_blocked");
        assert_string_equal(json_text(refused->error, "outcome"), "refused");
        assert_title(part, *title);
    }
    assert_err_contains(assert_error(ui("send-keys", "delete", "-a", pid, AS("a")), "app_not_found"), "taskbar");
    write_file(opened, "");
    HWND folder = starting_await_window("Folder");
    assert_ptr_equal(json_handle(assert_success(ui("status", "-a", pid, AS("a")))->json, "hwnd"), folder);
    assert_int_equal(cJSON_GetArraySize(ui("list-windows", "-a", pid, "--json")->json), 3);
}

TEST(force_spares_a_shared_host)
{
    for (const char *const *name = ARGS("WindowsTerminal.exe", "ApplicationFrameHost.exe", "explorer.exe"); *name;
         name++) {
        struct child *host = starting_start(starting_copy(*name), *name, ARGS("on-close", "stay", "window", *name));
        assert_error(ui("close", "-w", handle_text(starting_await_window(*name)), "--force", "-t", "100", AS("a")),
                     "close_blocked");
        assert_true(child_running(host));
    }
}

TEST(force_spares_a_process_that_has_another_main_window)
{
    struct child *editor =
        starting_start(starting_program(), "Mine", ARGS("on-close", "stay", "window", "Theirs", "window", "Mine"));
    struct child *close =
        ui("close", "-w", handle_text(starting_await_window("Mine")), "--force", "-t", "100", AS("a"));
    assert_err_contains(assert_error(close, "close_blocked"), "Theirs");
    assert_true(child_running(editor));
}

TEST(a_minimized_packaged_app_is_found_by_its_process)
{
    starting_start(starting_copy("ApplicationFrameHost.exe"), "Sums",
                   ARGS("class", "ApplicationFrameWindow", "minimized", "Sums"));
    HWND frame = starting_await_window("Sums");
    struct child *app =
        child_start(starting_copy("SumsApp.exe"), ARGS("class", "Windows.UI.Core.CoreWindow", "hidden", "Sums"), NULL);
    WAIT_UNTIL(FindWindowW(L"Windows.UI.Core.CoreWindow", L"Sums"));
    const cJSON *status = assert_success(ui("status", "-a", "SumsApp", AS("a")))->json;
    assert_ptr_equal(json_handle(status, "hwnd"), frame);
    assert_int_equal(json_int(status, "processId"), app->pid);
}

/* As the Python MCP SDK runs its servers. */
static struct child *start_in_job(const char *const *arguments, DWORD limits, HANDLE *job)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION information = {.BasicLimitInformation.LimitFlags = limits};
    *job = CreateJobObjectW(NULL, NULL);
    assert_true(SetInformationJobObject(*job, JobObjectExtendedLimitInformation, &information, sizeof information));
    /* A batch starts no broker until it has read a line. */
    struct child *batch = child_start(harness_program("winapp-ui.exe"), arguments, NULL);
    assert_true(AssignProcessToJobObject(*job, batch->process));
    child_write(batch, "hold --for 1\n");
    return assert_success(batch);
}

TEST(a_broker_that_cannot_leave_the_job_says_so)
{
    HANDLE job;
    struct child *confined = start_in_job(ARGS("batch", "--json"), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, &job);
    assert_out_contains(confined, "could not leave");
    DWORD broker = broker_pid();
    CloseHandle(job);
    WAIT_UNTIL(!harness_process_alive(broker));

    struct child *unconfined =
        start_in_job(ARGS("batch", "--json"), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK, &job);
    assert_null(strstr(unconfined->out, "job"));
    broker = broker_pid();
    CloseHandle(job);
    assert_int_equal(broker_pid(), broker);
}

TEST(a_broker_that_crashes_at_its_start_is_reported_with_its_exit_code)
{
    const char *client = harness_path("winapp-ui.exe");
    assert_true(CopyFileW(harness_wide(harness_program("winapp-ui.exe")), harness_wide(client), FALSE));
    const char *const *command = ARGS("list-windows", "--json");
    assert_err_contains(child_start(client, command, NULL), "same folder");
    starting_copy("winapp-broker.exe");
    assert_err_contains(assert_error(child_start(client, command, NULL), "desktop_coordination_unavailable"),
                        "0xC0000005");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(the_desktop_and_the_taskbar_are_neither_chosen_nor_closed),
        E2E_TEST(force_spares_a_shared_host),
        E2E_TEST(force_spares_a_process_that_has_another_main_window),
        E2E_TEST(a_minimized_packaged_app_is_found_by_its_process),
        E2E_TEST(a_broker_that_cannot_leave_the_job_says_so),
        E2E_TEST(a_broker_that_crashes_at_its_start_is_reported_with_its_exit_code),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
