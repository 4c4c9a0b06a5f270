#include "tests/e2e/agents.h"

static const char *save(const void *bytes, size_t size)
{
    const char *path = harness_path("steps é.txt");
    FILE *file = _wfopen(harness_wide(path), L"wb");
    assert_non_null(file);
    fwrite(bytes, 1, size, file);
    fclose(file);
    return path;
}

static const char *step(const char *command, const struct fixture *fixture)
{
    return harness_format("%s -w %s", command, fixture->handle_text);
}

TEST(files_from_notepad_and_powershell_give_the_same_result)
{
    struct fixture *form = form_at("100,100");
    const char *text = harness_format("\xEF\xBB\xBF# greet\r\n\r\n%s\r\n  [\"get-value\",\"100\",\"-w\",%s]",
                                      step("set-value 100 \"hé \\\"x\\\" 😀\" -q", form), form->handle_text);
    wchar_t *wide = harness_wide(text);
    size_t wide_size = wcslen(wide) * sizeof *wide;
    assert_string_equal(assert_success(ui("batch", save(text + 3, strlen(text + 3))))->out, "hé \"x\" 😀\n");
    assert_string_equal(assert_success(ui("batch", save(text, strlen(text))))->out, "hé \"x\" 😀\n");
    assert_string_equal(assert_success(ui("batch", save(wide, wide_size)))->out, "hé \"x\" 😀\n");
    _swab((char *)wide, (char *)wide, (int)wide_size);
    assert_string_equal(assert_success(ui("batch", save(wide, wide_size)))->out, "hé \"x\" 😀\n");
}

TEST(any_line_end_gives_the_same_steps_from_a_file_and_from_stdin)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
    struct fixture *form = form_at("100,100");
    for (int i = 0; i < 2 * (int)COUNT_OF(line_ends); i++) {
        const char *end = line_ends[i / 2];
        const char *text = harness_format("# fill%s%s%s v%d%sinvoke Nothing -w %s%s", end, end,
                                          step("set-value 100", form), i, end, form->handle_text, end);
        struct child *batch = ui_start("batch", i % 2 ? "-" : save(text, strlen(text)));
        if (i % 2)
            child_write(batch, text);
        assert_err_contains(assert_exit(batch, 1), "line 4: No element found");
        assert_string_equal(fixture_wait(form, "text input", i + 1), harness_format("v%d", i));
    }
}

TEST(an_error_does_not_repeat_what_came_from_stdin)
{
    static const char *const secrets[] = {"ctrl+hunter2", "alt+hunter2+x", "pass vk=hunter2"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        struct child *typist = ui_start("send-keys", "--stdin", "-w", "1");
        child_write(typist, secrets[i]);
        assert_err_contains(assert_exit(typist, 1), "--verbatim");
        assert_null(strstr(typist->err, "hunter2"));
    }
}

TEST(nothing_runs_unless_every_step_is_valid)
{
    struct fixture *form = form_at("100,100");
    assert_err_contains(
        assert_exit(ui("batch", "--keep-going", "-c", step("invoke Submit", form), "-c", "invoke --bogus"), 1),
        "line 2");
    assert_error(ui("batch", save("# nothing\r\n", 11), "--json"), "invalid_arguments");
    struct child *piped = ui_start("batch");
    child_write(piped, "# nothing\r\n");
    assert_err_contains(assert_exit(piped, 1), "has no steps");
    assert_success(ui("batch"));
    assert_null(broker_status());
    assert_events(form, "invoked", 0);
}

TEST(it_stops_at_the_first_failure_unless_told_to_keep_going)
{
    struct fixture *form = form_at("100,100");
    const char *bad = step("invoke Nothing", form), *good = step("invoke Submit", form);
    assert_err_contains(assert_exit(ui("batch", "-c", good, "-c", bad, "-c", good), 1), "line 2: No element found");
    assert_events(form, "invoked button", 1);
    assert_out_contains(assert_exit(ui("batch", "--keep-going", "--json", "-c", bad, "-c", good), 1),
                        "{\"line\":2,\"verb\":\"invoke\",\"exitCode\":0");
    assert_events(form, "invoked button", 2);
}

TEST(a_burst_keeps_the_turn_between_its_steps)
{
    struct fixture *form = form_at("100,100");
    struct child *burst = ui_start("batch", "-c", step("wait-for Extra -t 50000", form), "-c",
                                   step("set-value 100 burst", form), "-c", "yield", AS("a"));
    await_running("wait-for");
    struct child *rival = ui_start("set-value", "100", "rival", ON(form), AS("b"));
    await_waiters(1);
    child_suspend(burst);
    fixture_command(form, "add-control");
    WAIT_UNTIL(journal_count("verb", "wait-for") == 1);
    /* Between steps an ordinary holder would be counting down its grace. */
    assert_string_equal(json_text(json_get(broker_status(), "holder"), "state"), "running");
    child_resume(burst);
    assert_success(burst);
    assert_success(rival);
    assert_string_equal(fixture_wait(form, "text input", 1), "burst");
}

TEST(from_stdin_each_line_is_answered_as_it_comes_and_can_be_cancelled)
{
    struct fixture *form = form_at("100,100");
    struct child *batch = ui_start("batch", "--keep-going", AS("a"));
    child_write(batch, harness_format("%s\n", step("get-value 103", form)));
    child_wait_line(batch, CHILD_OUT, "A-1234");
    end_process(broker_pid());
    hold_turn("b");
    child_write(batch, harness_format("%s\n", step("invoke Submit", form)));
    await_waiters(1);
    child_write(batch, "!cancel\n");
    child_wait_line(batch, CHILD_OUT, "\"exitCode\":130");
    child_write(batch, step("get-value 103", form));
    assert_out_contains(batch, "\"line\":4");
    assert_events(form, "invoked", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(files_from_notepad_and_powershell_give_the_same_result),
        E2E_TEST(any_line_end_gives_the_same_steps_from_a_file_and_from_stdin),
        E2E_TEST(an_error_does_not_repeat_what_came_from_stdin),
        E2E_TEST(nothing_runs_unless_every_step_is_valid),
        E2E_TEST(it_stops_at_the_first_failure_unless_told_to_keep_going),
        E2E_TEST(a_burst_keeps_the_turn_between_its_steps),
        E2E_TEST(from_stdin_each_line_is_answered_as_it_comes_and_can_be_cancelled),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
