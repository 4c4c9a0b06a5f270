/* choose-file, on dialogs that are laid out as on Windows. tests/apps has the system's own. */
#include "tests/e2e/agents.h"

#define choose(fixture, ...) ui("choose-file", ON(fixture), AS("a"), __VA_ARGS__)

static struct fixture *open_picker(const char *button)
{
    struct fixture *fixture = fixture_classic("--scene", "pickers");
    assert_success(ui("click", button, ON(fixture), AS("a")));
    return fixture;
}

/* The fixture's log doubles backslashes. */
static void assert_chose(struct fixture *fixture, const char *event, const char *name)
{
    assert_string_equal(text_file_name(fixture_wait(fixture, event, 1)), name);
    assert_events(fixture, event, 1);
}

TEST(a_save_dialog_takes_the_path_in_its_own_box)
{
    struct fixture *fixture = open_picker("Save");
    const cJSON *result = assert_success(choose(fixture, harness_path("sub/../ünï 😀.txt")))->json;
    assert_string_equal(json_text(result, "path"), harness_path("ünï 😀.txt"));
    assert_false(json_flag(result, "replaced"));
    assert_chose(fixture, "saved", "ünï 😀.txt");
}

TEST(a_task_dialog_gets_a_yes_only_with_overwrite)
{
    const char *path = harness_path("old.txt");
    write_file(path, "old");
    struct fixture *fixture = open_picker("Save");
    const cJSON *error = assert_error(choose(fixture, path), "output_exists")->error;
    assert_string_equal(json_text(error, "outcome"), "refused");
    assert_non_null(strstr(json_text(error, "message"), "Ersetzen?"));
    /* The open question is about another file, so this may not answer it. */
    write_file(harness_path("other.txt"), "other");
    assert_error(choose(fixture, harness_path("other.txt"), "--overwrite"), "blocked_by_dialog");
    assert_events(fixture, "saved", 0);

    assert_true(json_flag(assert_success(choose(fixture, path, "--overwrite"))->json, "replaced"));
    assert_chose(fixture, "saved", "old.txt");
}

TEST(a_folder_picker_that_goes_into_the_folder_is_completed)
{
    struct fixture *fixture = open_picker("Folder");
    assert_success(choose(fixture, harness_path("reports\\")));
    assert_chose(fixture, "picked", "reports");
}

TEST(no_other_window_is_taken_for_a_file_dialog)
{
    struct fixture *form = form_at("100,100");
    assert_error(choose(form, "a.txt", "-t", "50"), "no_file_dialog");
    assert_success(ui("invoke", "Open dialog", ON(form), AS("a")));
    assert_error(choose(form, "a.txt", "-t", "50"), "blocked_by_dialog");
    assert_error(ui("choose-file", "a.txt", "-t", "50", "-w", "opened", AS("a")), "no_file_dialog");
    assert_events(form, "dialog-closed", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_save_dialog_takes_the_path_in_its_own_box),
        E2E_TEST(a_task_dialog_gets_a_yes_only_with_overwrite),
        E2E_TEST(a_folder_picker_that_goes_into_the_folder_is_completed),
        E2E_TEST(no_other_window_is_taken_for_a_file_dialog),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
