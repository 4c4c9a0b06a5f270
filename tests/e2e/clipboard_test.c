/* clipboard get and clipboard set, judged by what this process finds on the clipboard. */
#include "tests/e2e/agents.h"

#include <wchar.h>

#define get(owner) ui("clipboard", "get", AS(owner))
#define set(owner, text) ui("clipboard", "set", text, AS(owner))

static HWND take_clipboard(void)
{
    HWND holder = CreateWindowExW(0, L"STATIC", NULL, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
    WAIT_UNTIL(OpenClipboard(holder));
    return holder;
}

static void give_back(HWND holder)
{
    CloseClipboard();
    DestroyWindow(holder);
}

static void put(UINT format, const void *bytes, size_t size)
{
    HGLOBAL block = GlobalAlloc(GMEM_MOVEABLE, size);
    memcpy(GlobalLock(block), bytes, size);
    GlobalUnlock(block);
    assert_non_null(SetClipboardData(format, block));
}

/* Either may be NULL. */
static void copy_as_a_person(const wchar_t *text, const wchar_t *other_format)
{
    HWND holder = take_clipboard();
    EmptyClipboard();
    if (text)
        put(CF_UNICODETEXT, text, (wcslen(text) + 1) * sizeof *text);
    if (other_format)
        put(RegisterClipboardFormatW(other_format), "x", 1);
    give_back(holder);
}

static const char *pasted(void)
{
    HWND holder = take_clipboard();
    HANDLE block = GetClipboardData(CF_UNICODETEXT);
    const char *text = harness_keep(wide_to_text(GlobalLock(block)));
    GlobalUnlock(block);
    give_back(holder);
    return text;
}

static const char *content_without_text(void)
{
    const cJSON *result = assert_exit(get("a"), 1)->json;
    assert_false(json_has(result, "text"));
    return json_text(result, "content");
}

TEST(text_goes_both_ways_and_outlives_the_broker)
{
    struct child *setting = ui_start("clipboard", "set", "--stdin", AS("a"));
    child_write(setting, "é\t😀\ntwo\r\nthree\n");
    assert_string_equal(json_text(assert_success(setting)->json, "outcome"), "verified");
    assert_success(ui("broker", "stop"));
    assert_string_equal(pasted(), "é\t😀\r\ntwo\r\nthree");
    assert_true(IsClipboardFormatAvailable(RegisterClipboardFormatW(L"CanUploadToCloudClipboard")));

    copy_as_a_person(L"a\tb\r\nc", NULL);
    assert_string_equal(json_text(assert_success(get("a"))->json, "text"), "a\tb\r\nc");
    assert_string_equal(assert_success(ui("clipboard", "get", "--owner", "a"))->out, "a\tb\nc\n");
}

TEST(what_is_not_text_or_is_a_secret_is_not_read)
{
    copy_as_a_person(NULL, NULL);
    assert_string_equal(content_without_text(), "nothing");
    copy_as_a_person(NULL, L"A picture");
    assert_string_equal(content_without_text(), "other");
    copy_as_a_person(L"hunter2", L"ExcludeClipboardContentFromMonitorProcessing");
    assert_string_equal(content_without_text(), "secret");
}

TEST(a_very_long_text_is_cut_and_says_so)
{
    enum {
        LIMIT = 4 * 1024 * 1024
    };
    wchar_t *text = harness_keep(memory_new(LIMIT + 2, sizeof *text));
    wmemset(text, L'a', LIMIT + 1);
    copy_as_a_person(text, NULL);
    const cJSON *result = assert_success(get("a"))->json;
    assert_int_equal(strlen(json_text(result, "text")), LIMIT);
    assert_true(json_has(result, "truncated"));
}

TEST(an_owner_is_told_once_by_any_command_and_always_by_a_read)
{
    struct fixture *form = form_at("100,100");
    assert_success(set("a", "mine"));
    assert_false(json_flag(assert_success(get("a"))->json, "changed"));
    assert_false(json_has(assert_success(ui("get-value", "100", ON(form), AS("a")))->json, "warnings"));

    copy_as_a_person(L"theirs", NULL);
    assert_false(json_has(assert_success(ui("get-value", "100", ON(form), AS("b")))->json, "warnings"));
    assert_error(ui("get-value", "missing", ON(form), AS("a")), "element_not_found");
    assert_err_contains(ui("get-value", "100", ON(form), "--owner", "a"), "clipboard is no longer");
    assert_false(json_has(assert_success(ui("get-value", "100", ON(form), AS("a")))->json, "warnings"));
    for (int i = 0; i < 2; i++)
        assert_true(json_flag(assert_success(get("a"))->json, "changed"));

    assert_false(json_has(assert_success(set("a", "mine again"))->json, "warnings"));
    assert_false(json_flag(assert_success(get("a"))->json, "changed"));
}

TEST(a_clipboard_that_another_program_keeps_open_is_a_typed_refusal)
{
    copy_as_a_person(L"kept", NULL);
    HWND holder = take_clipboard();
    const cJSON *error = child_finish(set("a", "new"))->error;
    give_back(holder);
    assert_string_equal(json_text(error, "code"), "clipboard_unavailable");
    assert_string_equal(json_text(error, "outcome"), "refused");
    assert_non_null(strstr(json_text(error, "message"), harness_format("PID %lu", GetCurrentProcessId())));
    assert_string_equal(pasted(), "kept");
}

TEST(the_text_stays_out_of_the_store_the_log_and_the_trace)
{
    assert_success(ui("broker", "start"));
    struct child *trace = ui_start("broker", "trace");
    child_wait_line(trace, CHILD_OUT, "is tracing");
    assert_null(strstr(assert_success(set("a", "swordfish"))->out, "swordfish"));
    assert_out_contains(get("a"), "swordfish");
    const char *log = assert_out_contains(ui("broker", "log", "--json"), "clipboard get")->out;
    assert_null(strstr(log, "swordfish"));
    assert_success(ui("broker", "stop"));
    assert_null(strstr(assert_out_contains(trace, "running clipboard get")->out, "swordfish"));
    assert_true(count_in_files("clipboard set") > 0);
    assert_int_equal(count_in_files("swordfish"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(text_goes_both_ways_and_outlives_the_broker),
        E2E_TEST(what_is_not_text_or_is_a_secret_is_not_read),
        E2E_TEST(a_very_long_text_is_cut_and_says_so),
        E2E_TEST(an_owner_is_told_once_by_any_command_and_always_by_a_read),
        E2E_TEST(a_clipboard_that_another_program_keeps_open_is_a_typed_refusal),
        E2E_TEST(the_text_stays_out_of_the_store_the_log_and_the_trace),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
