/* launch: what it can start, and which window it gives. */
#include "common/win/wine.h"
#include "tests/e2e/agents.h"
#include "tests/e2e/starting.h"

#include <direct.h>
#include <shlobj.h>

#define launch(...) ui("launch", AS("a"), "--", __VA_ARGS__)

static const char app_paths[] = "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths\\registered-fixture.exe";

enum surrounding {
    FOLDER,
    WINDIR,
    NOTE,
    PATH
};

static const char *report_path(void)
{
    return harness_path("report.json");
}

static const cJSON *await_report(void)
{
    WAIT_UNTIL(!text_empty(harness_read_file(report_path(), NULL)));
    static cJSON *report;
    cJSON_Delete(report);
    report = cJSON_Parse(harness_read_file(report_path(), NULL));
    /* The fixture may still have it open, and the next launch must not find it. */
    WAIT_UNTIL(DeleteFileW(harness_wide(report_path())));
    return report;
}

static const char *surrounding(const cJSON *report, enum surrounding which)
{
    return cJSON_GetArrayItem(json_get(report, "surroundings"), (int)which)->valuestring;
}

/* Checks that the window is that of the process which reported, and closes it. */
static const cJSON *assert_launched(struct child *launch, const char *const *arguments)
{
    const cJSON *result = assert_success(launch)->json, *report = await_report();
    assert_string_equal(json_text(result, "outcome"), "verified");
    assert_string_equal(json_text(result, "windowTitle"), "Main");
    assert_int_equal(json_int(result, "processId"), json_int(report, "pid"));
    assert_false(json_flag(result, "shared"));
    const cJSON *argument = json_get(report, "arguments")->child;
    for (; *arguments; arguments++, argument = argument->next)
        assert_string_equal(cJSON_GetStringValue(argument), *arguments);
    assert_null(argument);
    assert_success(ui("close", "-w", "last", AS("a")));
    return report;
}

static const char *steps_that_report(void)
{
    return harness_format("window Main report \"%s\"", report_path());
}

static void set_key(HKEY root, const char *key, const wchar_t *name, const char *value)
{
    const wchar_t *wide = harness_wide(value);
    assert_int_equal(
        RegSetKeyValueW(root, harness_wide(key), name, REG_SZ, wide, (DWORD)((wcslen(wide) + 1) * sizeof *wide)),
        ERROR_SUCCESS);
}

/* Wine does not read the user's own classes. */
static HKEY classes_root(void)
{
    return wine_is_host() ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER;
}

static void make_shortcut(const char *path, const char *target, const char *arguments)
{
    IShellLinkW *link;
    IPersistFile *file;
    CoInitialize(NULL);
    assert_int_equal(CoCreateInstance(&CLSID_ShellLink, NULL, CLSCTX_INPROC_SERVER, &IID_IShellLinkW, (void **)&link),
                     0);
    IShellLinkW_SetPath(link, harness_wide(target));
    IShellLinkW_SetArguments(link, harness_wide(arguments));
    IShellLinkW_SetWorkingDirectory(link, harness_wide(harness_state_folder()));
    IShellLinkW_QueryInterface(link, &IID_IPersistFile, (void **)&file);
    assert_int_equal(IPersistFile_Save(file, harness_wide(path), TRUE), S_OK);
    IPersistFile_Release(file);
    IShellLinkW_Release(link);
}

TEST(the_program_gets_its_arguments_the_callers_folder_and_a_whole_environment)
{
    const cJSON *report =
        assert_launched(ui_with(ARGS("windir", "STARTING_NOTE=é=日本"), "launch", AS("a"), "--", starting_program(),
                                "window", "Main", "report", report_path(), "a \"b\\\" 日本\\", "", "%PATH% & c"),
                        ARGS("a \"b\\\" 日本\\", "", "%PATH% & c"));
    assert_string_equal(surrounding(report, FOLDER), harness_keep(wide_to_text(harness_keep(_wgetcwd(NULL, 0)))));
    assert_string_equal(surrounding(report, WINDIR),
                        harness_keep(wide_to_text(harness_keep(wide_environment(L"windir")))));
    assert_string_equal(surrounding(report, NOTE), "é=日本");
}

TEST(a_name_is_found_in_app_paths)
{
    set_key(HKEY_CURRENT_USER, app_paths, NULL, harness_format("\"%s\"", starting_program()));
    set_key(HKEY_CURRENT_USER, app_paths, L"Path", "C:\\its own");
    struct child *launched = launch("registered-fixture", "window", "Main", "report", report_path(), "x y");
    RegDeleteTreeW(HKEY_CURRENT_USER, harness_wide(app_paths));
    assert_true(text_starts_with(surrounding(assert_launched(launched, ARGS("x y")), PATH), "C:\\its own;"));
}

TEST(a_shortcut_is_followed_by_its_path_and_by_its_name_in_the_start_menu)
{
    wchar_t *programs;
    assert_int_equal(SHGetKnownFolderPath(&FOLDERID_Programs, KF_FLAG_CREATE, NULL, &programs), S_OK);
    const char *group = harness_format("%s\\winapp-ui test", (char *)harness_keep(wide_to_text(programs)));
    const char *shortcut = harness_format("%s\\Fixture Studio 1.5.lnk", group);
    CoTaskMemFree(programs);
    CreateDirectoryW(harness_wide(group), NULL);
    make_shortcut(shortcut, starting_program(), harness_format("%s own", steps_that_report()));
    const cJSON *report = assert_launched(launch(shortcut, "added & more"), ARGS("own", "added & more"));
    assert_string_equal(surrounding(report, FOLDER), harness_state_folder());
    struct child *by_name = launch("fixture studio 1.5");
    DeleteFileW(harness_wide(shortcut));
    RemoveDirectoryW(harness_wide(group));
    assert_launched(by_name, ARGS("own"));
}

TEST(a_batch_file_is_found_without_its_extension_and_its_arguments_stay_text)
{
    const char *script = harness_path("my tool (x86)"), *marker = harness_path("ran");
    write_file(script, "#!/bin/sh\n");
    write_file(harness_format("%s.cmd", script),
               harness_format("@\"%s\" %s %%1 %%2 %%3\r\n", starting_program(), steps_that_report()));
    assert_launched(launch(script, "C:\\Program Files (x86)\\", "a,b=c", "日本"),
                    ARGS("C:\\Program Files (x86)\\", "a,b=c", "日本"));

    make_shortcut(harness_path("tool.lnk"), harness_format("%s.cmd", script), "");
    const char *const *names = ARGS(script, harness_format("%s.cmd. ", script), harness_path("tool.lnk"));
    for (; *names; names++) {
        struct child *refused = assert_error(launch(*names, harness_format("a&echo>%s", marker)), "launch_failed");
        assert_string_equal(json_text(refused->error, "outcome"), "refused");
        assert_err_contains(refused, "cmd.exe");
    }
    assert_null(harness_read_file(marker, NULL));
}

TEST(a_document_and_a_uri_open_in_their_handler)
{
    const char *command = harness_format("\"%s\" %s \"%%1\"", starting_program(), steps_that_report());
    const char *document = harness_path("a b.winappfixture");
    set_key(classes_root(), "Software\\Classes\\.winappfixture", NULL, "winapp-fixture");
    set_key(classes_root(), "Software\\Classes\\winapp-fixture", L"URL Protocol", "");
    set_key(classes_root(), "Software\\Classes\\winapp-fixture\\shell\\open\\command", NULL, command);
    write_file(document, "");
    assert_launched(launch(document), ARGS(document));
    assert_launched(launch("winapp-fixture:a\" \"b"), ARGS("winapp-fixture:a%22%20%22b"));
    assert_err_contains(assert_error(launch(document, "--flag"), "launch_failed"), "arguments would be lost");
    RegDeleteTreeW(classes_root(), L"Software\\Classes\\.winappfixture");
    RegDeleteTreeW(classes_root(), L"Software\\Classes\\winapp-fixture");
    assert_err_contains(assert_error(launch(document), "launch_failed"), "No program is registered");
}

TEST(a_relative_path_counts_from_the_callers_folder_only)
{
    const wchar_t *before = harness_keep(_wgetcwd(NULL, 0));
    assert_true(SetCurrentDirectoryW(harness_wide(harness_path(""))));
    starting_copy("here.exe");
    struct child *beside_the_client = launch("tests\\fixture-starting.exe", "exit", "0");
    struct child *here = launch(".\\here", "window", "Main", "report", report_path());
    SetCurrentDirectoryW(before);
    assert_err_contains(assert_error(beside_the_client, "launch_failed"), "it is no file");
    assert_launched(here, ARGS(NULL));
}

TEST(a_splash_screen_is_passed_over_and_others_work_meanwhile)
{
    struct fixture *form = form_at("500,100");
    const char *loaded = harness_path("loaded");
    struct child *slow = ui_start("launch", AS("a"), "-t", "120000", "--", starting_program(), "borderless", "Loading",
                                  "await", loaded, "destroy", "Loading", "window", "Main", "report", report_path());
    starting_await_window("Loading");
    assert_success(start_submit(form, "b"));
    assert_true(child_running(slow));
    write_file(loaded, "");
    assert_launched(slow, ARGS(NULL));
}

TEST(a_window_that_stays_borderless_is_given_with_a_warning)
{
    struct child *launched = launch(starting_program(), "borderless", "Plain");
    assert_string_equal(json_text(assert_success(launched)->json, "outcome"), "delivered");
    assert_out_contains(launched, "may be a splash screen");
    assert_success(ui("close", "-w", "last", AS("a")));
}

TEST(a_launcher_that_exits_is_followed_to_its_slow_child)
{
    struct fixture *form = form_at("500,100");
    const char *loaded = harness_path("loaded");
    struct child *slow = ui_start("launch", AS("a"), "-t", "120000", "--", starting_copy("launcher.exe"), "relay",
                                  starting_program(), "await", loaded, "window", "Main", "report", report_path());
    await_running("launch");
    assert_success(start_submit(form, "b"));
    /* With the 4 s that the launch has kept its turn, longer than a hand-over is waited for. */
    Sleep(2000);
    write_file(loaded, "");
    assert_launched(slow, ARGS(NULL));
}

static void assert_handed_over(struct child *launched, const struct child *copy, const char *title, const char *outcome)
{
    const cJSON *result = assert_success(launched)->json;
    assert_int_equal(json_int(result, "processId"), copy->pid);
    assert_ptr_equal(json_handle(result, "hwnd"), starting_await_window(title));
    assert_true(json_flag(result, "shared"));
    assert_string_equal(json_text(result, "outcome"), outcome);
}

TEST(a_hand_over_gives_the_window_of_the_running_copy)
{
    struct child *copy = starting_start(starting_program(), "First", ARGS("window", "First"));
    assert_handed_over(launch(starting_program(), "exit", "0"), copy, "First", "delivered");
    assert_handed_over(launch(starting_program(), "hand-over", "same"), copy, "reused", "verified");
    assert_handed_over(launch(starting_program(), "hand-over", "new"), copy, "another", "verified");
    assert_err_contains(assert_error(launch(starting_program(), "exit", "3"), "launch_failed"), "code 3");
}

TEST(explorer_succeeds_with_exit_code_1)
{
    const char *explorer = starting_copy("explorer.exe");
    struct child *copy = starting_start(explorer, "First", ARGS("window", "First"));
    assert_handed_over(launch(explorer, "hand-over", "same", "exit", "1"), copy, "reused", "verified");
    assert_success(ui("launch", "--no-window", AS("a"), "--", explorer, "exit", "1"));
}

TEST(a_console_program_is_given_with_its_own_pid)
{
    const cJSON *result = assert_success(launch("cmd", "/k"))->json;
    HANDLE process =
        OpenProcess(PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, json_int(result, "processId"));
    wchar_t path[MAX_PATH];
    assert_true(QueryFullProcessImageNameW(process, 0, path, &(DWORD){MAX_PATH}));
    assert_int_equal(_wcsicmp(wcsrchr(path, L'\\'), L"\\cmd.exe"), 0);
    assert_true(IsWindowVisible(json_handle(result, "hwnd")));
    TerminateProcess(process, 0);
    CloseHandle(process);
}

TEST(no_window_answers_for_a_program_that_shows_none)
{
    struct fixture *form = form_at("500,100");
    const char *quit = harness_path("quit");
    assert_success(ui("status", ON(form), AS("a")));
    const cJSON *result =
        assert_success(ui("launch", "--no-window", AS("a"), "--", starting_program(), "await", quit))->json;
    assert_null(json_handle(result, "hwnd"));
    assert_true(harness_process_alive((DWORD)json_int(result, "processId")));
    write_file(quit, "");
    assert_error(ui("status", "-w", "last", AS("a")), "app_not_found");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(the_program_gets_its_arguments_the_callers_folder_and_a_whole_environment),
        E2E_TEST(a_name_is_found_in_app_paths),
        E2E_TEST(a_shortcut_is_followed_by_its_path_and_by_its_name_in_the_start_menu),
        E2E_TEST(a_batch_file_is_found_without_its_extension_and_its_arguments_stay_text),
        E2E_TEST(a_document_and_a_uri_open_in_their_handler),
        E2E_TEST(a_relative_path_counts_from_the_callers_folder_only),
        E2E_TEST(a_splash_screen_is_passed_over_and_others_work_meanwhile),
        E2E_TEST(a_window_that_stays_borderless_is_given_with_a_warning),
        E2E_TEST(a_launcher_that_exits_is_followed_to_its_slow_child),
        E2E_TEST(a_hand_over_gives_the_window_of_the_running_copy),
        E2E_TEST(explorer_succeeds_with_exit_code_1),
        E2E_TEST(a_console_program_is_given_with_its_own_pid),
        E2E_TEST(no_window_answers_for_a_program_that_shows_none),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
