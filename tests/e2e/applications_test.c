/* Applications that we did not write. These are Wine's; Windows' own differ from one release to the next. */
#include "tests/e2e/agents.h"
#include "tests/e2e/elements.h"

#define in(pid, verb, ...) ui(verb, "-a", pid, "--json", "--owner", "test", __VA_ARGS__)
#define done(pid, verb, ...) result_of(assert_success(in(pid, verb, __VA_ARGS__)))

/* Starts it, and returns its PID once it shows `selector`. */
static const char *start(const char *name, const char *selector, struct child **child)
{
    char program[MAX_PATH];
    if (!GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version"))
        skip();
    ExpandEnvironmentStringsA(name, program, sizeof program);
    *child = child_start(program, (const char *const[]){NULL}, NULL);
    const char *pid = harness_format("%lu", (*child)->pid);
    done(pid, "wait-for", selector, "-t", "100000");
    return pid;
}

TEST(notepad_takes_any_text_and_saves_it)
{
    struct child *notepad;
    const char *pid = start("%WINDIR%\\notepad.exe", "Ln 1", &notepad), *path = harness_path("saved.txt");
    assert_string_equal(json_text(done(pid, "set-value", "--type", "Edit", AWKWARD_TEXT), "outcome"), "verified");
    assert_string_equal(json_text(done(pid, "get-value", "--type", "Edit"), "text"), AWKWARD_TEXT);

    /* Notepad asks only if it knows that the text was changed. */
    PostMessageW(json_handle(done(pid, "status", "--"), "hwnd"), WM_CLOSE, 0, 0);
    done(pid, "wait-for", "Yes", "--type", "Button", "-t", "100000");
    done(pid, "invoke", "Yes", "--type", "Button");
    done(pid, "wait-for", "Encoding", "--type", "ComboBox", "-t", "100000");
    done(pid, "set-value", "Encoding", "Unicode (UTF-8)", "--type", "ComboBox");
    done(pid, "set-value", "File name", path, "--type", "Edit");
    done(pid, "invoke", "Save", "--type", "Button");
    child_finish(notepad);
    assert_string_equal(harness_read_file(path, NULL), "\xef\xbb\xbf" AWKWARD_TEXT);
}

TEST(notepad_opens_one_file_and_saves_over_another)
{
    struct child *notepad;
    const char *pid = start("%WINDIR%\\notepad.exe", "Ln 1", &notepad), *from = harness_path("a.txt"),
               *to = harness_path("b.txt");
    write_file(from, "new");
    write_file(to, "old");
    done(pid, "send-keys", "ctrl+o");
    done(pid, "choose-file", from, "-t", "100000");
    done(pid, "send-keys", "alt+f a", "--via", "send-input");
    assert_error(in(pid, "choose-file", to, "-t", "100000"), "output_exists");
    assert_string_equal(harness_read_file(to, NULL), "old");
    done(pid, "choose-file", to, "--overwrite");
    WAIT_UNTIL(text_equal(harness_read_file(to, NULL), "new"));
}

TEST(a_word_is_replaced_and_made_bold_in_wordpad)
{
    struct child *wordpad;
    const char *pid = start("%ProgramFiles%\\Windows NT\\Accessories\\wordpad.exe", "2001", &wordpad);
    const char *path = harness_path("letter.rtf");
    done(pid, "set-value", "--type", "Document", "Dear Ada,\r\nthe red door is open.");
    done(pid, "select-text", "--type", "Document", "red");
    done(pid, "send-keys", "--verbatim", "green");
    done(pid, "select-text", "--type", "Document", "green");
    done(pid, "send-keys", "ctrl+b");
    done(pid, "send-keys", "ctrl+s");
    done(pid, "choose-file", path, "-t", "100000");
    PostMessageW(json_handle(done(pid, "status", "--"), "hwnd"), WM_CLOSE, 0, 0);
    child_finish(wordpad);
    assert_non_null(strstr(harness_read_file(path, NULL), "the \\b green\\b0  door"));
}

TEST(a_setting_is_changed_in_winecfg)
{
    struct child *winecfg;
    wchar_t owner[32] = L"";
    DWORD size = sizeof owner;
    const char *pid = start("%WINDIR%\\system32\\winecfg.exe", "About", &winecfg);
    done(pid, "invoke", "About");
    done(pid, "set-value", "Owner", "Ada", "--type", "Edit");
    done(pid, "invoke", "OK", "--type", "Button");
    child_finish(winecfg);
    RegGetValueW(HKEY_LOCAL_MACHINE, L"Software\\Microsoft\\Windows NT\\CurrentVersion", L"RegisteredOwner",
                 RRF_RT_REG_SZ, NULL, owner, &size);
    assert_memory_equal(owner, L"Ada", sizeof L"Ada");
}

TEST(a_key_is_found_and_read_in_regedit)
{
    struct child *regedit;
    static const wchar_t data[] = L"forty-two";
    const char *pid = start("%WINDIR%\\regedit.exe", "HKEY_CURRENT_USER", &regedit);
    assert_int_equal(RegSetKeyValueW(HKEY_CURRENT_USER, L"Software\\Probe", L"Answer", REG_SZ, data, sizeof data), 0);
    done(pid, "invoke", "HKEY_CURRENT_USER", "--type", "TreeItem", "--action", "expand");
    done(pid, "invoke", "Software", "--type", "TreeItem", "--action", "expand");
    done(pid, "invoke", "Probe", "--type", "TreeItem");
    assert_non_null(element_with(done(pid, "inspect", "Answer"), "name", "forty-two"));
    RegDeleteKeyW(HKEY_CURRENT_USER, L"Software\\Probe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(notepad_takes_any_text_and_saves_it),         E2E_TEST(notepad_opens_one_file_and_saves_over_another),
        E2E_TEST(a_word_is_replaced_and_made_bold_in_wordpad), E2E_TEST(a_setting_is_changed_in_winecfg),
        E2E_TEST(a_key_is_found_and_read_in_regedit),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
