/* The real service, under the real service manager. Skipped without the right to add one, or if one is installed. */
#include "common/win/endpoint.h"
#include "tests/e2e/agents.h"

#include <sddl.h>

#define SERVICE_TEST(name) cmocka_unit_test_setup_teardown(name, harness_setup, remove_service)

static const char *folder, *program;

static wchar_t *widen(const char *text)
{
    return harness_wide(text);
}

static struct child *service(const char *action)
{
    return child_finish(child_start(program, ARGS("service", action), NULL));
}

/* NULL if it is not installed. */
static const char *registered_command(void)
{
    wchar_t command[1024];
    DWORD size = sizeof command;
    LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, L"SYSTEM\\CurrentControlSet\\Services\\" ENDPOINT_SERVICE_NAME,
                                  L"ImagePath", RRF_RT_REG_SZ, NULL, command, &size);
    return status == ERROR_SUCCESS ? harness_keep(wide_to_text(command)) : NULL;
}

static void copy_to_program_files(void)
{
    SC_HANDLE manager = OpenSCManagerW(NULL, NULL, SC_MANAGER_CREATE_SERVICE);
    if (!manager || !CloseServiceHandle(manager) || registered_command())
        skip();
    folder = harness_format("%s\\winapp-ui test", getenv("ProgramFiles"));
    program = harness_format("%s\\winapp-broker.exe", folder);
    assert_true(CreateDirectoryW(widen(folder), NULL));
    assert_true(CopyFileW(widen(harness_program("winapp-broker.exe")), widen(program), FALSE));
    /* The service's broker is the default instance. */
    SetEnvironmentVariableW(L"WINAPP_UI_INSTANCE", NULL);
}

static DWORD await_broker_other_than(DWORD pid)
{
    cJSON *status;
    WAIT_UNTIL((status = broker_status()) != NULL && (DWORD)json_integer(status, "pid") != pid);
    return (DWORD)json_integer(status, "pid");
}

static DWORD install(void)
{
    copy_to_program_files();
    assert_success(service("install"));
    return await_broker_other_than(0);
}

static int remove_service(void **state)
{
    if (folder) {
        service("uninstall");
        WAIT_UNTIL(DeleteFileW(widen(program)));
        RemoveDirectoryW(widen(folder));
    }
    folder = NULL;
    return harness_teardown(state);
}

TEST(installs_quoted_restarts_a_crashed_broker_and_uninstalls)
{
    DWORD first = install();
    assert_string_equal(registered_command(), harness_format("\"%s\" service", program));
    assert_err_contains(assert_exit(service("install"), 1), "service uninstall");
    assert_out_contains(ui("doctor"), "service    Running.");

    end_process(first);
    DWORD second = await_broker_other_than(first);

    assert_success(service("uninstall"));
    assert_false(harness_process_alive(second));
    WAIT_UNTIL(!registered_command());
    assert_exit(service("uninstall"), 1);
}

TEST(leaves_a_stopped_broker_alone_but_stops_its_successor_at_the_end)
{
    install();
    assert_success(ui("broker", "stop"));
    Sleep(1500); /* three times the delay of a first restart */
    assert_null(broker_status());

    assert_success(ui("broker", "start"));
    assert_success(service("uninstall"));
    assert_null(broker_status());
}

TEST(stands_by_behind_a_clients_broker)
{
    copy_to_program_files();
    assert_success(ui("broker", "start"));
    DWORD clients = broker_pid();
    assert_success(service("install"));
    Sleep(1000); /* long enough to lose the election */
    assert_int_equal(broker_pid(), clients);

    end_process(clients);
    await_broker_other_than(clients);
}

TEST(stopping_lets_a_running_command_settle)
{
    install();
    struct fixture *form = form_at("100,100");
    struct child *hover = ui_start("hover", "Submit", "--dwell-time", "1500", ON(form), AS("a"));
    await_running("hover");
    assert_success(service("uninstall"));
    assert_success(hover);
    assert_null(broker_status());
}

TEST(refuses_a_folder_that_anyone_can_change)
{
    PSECURITY_DESCRIPTOR rules;
    copy_to_program_files();
    assert_true(
        ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:(A;OICI;FA;;;WD)", SDDL_REVISION_1, &rules, NULL));
    assert_true(SetFileSecurityW(widen(folder), DACL_SECURITY_INFORMATION, rules));
    LocalFree(rules);
    assert_err_contains(assert_exit(service("install"), 1), "can be changed by S-1-1-0");
    assert_null(registered_command());
}

TEST(the_event_viewer_can_format_its_messages)
{
    wchar_t text[32], argument[] = L"hello";
    DWORD_PTR arguments[] = {(DWORD_PTR)argument};
    HMODULE broker = LoadLibraryExW(widen(harness_program("winapp-broker.exe")), NULL, LOAD_LIBRARY_AS_DATAFILE);
    assert_true(FormatMessageW(FORMAT_MESSAGE_FROM_HMODULE | FORMAT_MESSAGE_ARGUMENT_ARRAY, broker, 1, 0, text,
                               (DWORD)COUNT_OF(text), (va_list *)arguments));
    FreeLibrary(broker);
    assert_string_equal(harness_keep(wide_to_text(text)), "hello\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVICE_TEST(installs_quoted_restarts_a_crashed_broker_and_uninstalls),
        SERVICE_TEST(leaves_a_stopped_broker_alone_but_stops_its_successor_at_the_end),
        SERVICE_TEST(stands_by_behind_a_clients_broker),
        SERVICE_TEST(stopping_lets_a_running_command_settle),
        SERVICE_TEST(refuses_a_folder_that_anyone_can_change),
        E2E_TEST(the_event_viewer_can_format_its_messages),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
