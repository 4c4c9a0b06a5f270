/* table, select, select-text and the brief view on classic controls. */
#include "tests/e2e/elements.h"

#include <string.h>

#define as_text(app, ...) assert_success(ui(__VA_ARGS__, "-w", (app)->handle_text, "--owner", "test"))

TEST(a_list_view_is_read_as_a_table_and_its_cells_are_named)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_out_contains(as_text(app, "table", "300", "--where", "Size=2 KB"), "beta.txt\t2 KB");
    assert_string_equal(value_of(app, "300", "--row", "File=gamma.txt", "--column", "Size"), "3 KB");
    assert_out_contains(as_text(app, "inspect", "--brief"), "300 List 3 rows: File|Size");
}

TEST(rows_far_out_of_view_are_read_and_selected)
{
    struct fixture *app = fixture_classic("--scene", "rows", "--count", "3000");
    const cJSON *table = ok(app, "table", "309", "--offset", "2999");
    assert_int_equal(json_int(table, "rowCount"), 3000);
    assert_string_equal(json_get(json_get(table, "rows")->child, "cells")->child->valuestring, "Row 3000");
    assert_string_equal(outcome_of(app, "select", "309", "Row 2500"), "verified");
    assert_events(app, "selected rows Row 2500", 1);
    assert_error(on(app, "select", "309", "Row 1", "Row 2"), "action_refused");
    assert_error(on(app, "select", "309", "Row 3001"), "element_not_found");
    assert_out_contains(as_text(app, "inspect", "--brief"), "=\"Row 2500\" 3000 items");
}

TEST(a_tree_is_opened_along_a_path)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_string_equal(outcome_of(app, "select", "301", "Animals > Birds"), "verified");
    assert_events(app, "selected tree Birds", 1);
}

TEST(a_password_is_never_searched_and_a_secret_is_not_echoed)
{
    struct fixture *app = fixture_classic("--scene", "form");
    assert_error(on(app, "select-text", "Password", "a"), "action_refused");
    assert_error(on(app, "get-value", "Password", "--selection"), "action_refused");
    struct child *entry = ui_start("set-value", "100", "--stdin", "-w", app->handle_text, "--owner", "test");
    child_write(entry, "swordfish");
    assert_out_contains(assert_success(entry), "Set 100: verified");
    assert_null(strstr(entry->out, "swordfish"));
}

TEST(an_applications_text_cannot_pass_for_a_state)
{
    struct fixture *app = fixture_classic("--scene", "default");
    ok(app, "set-value", "100", "x\" [disabled]\xE2\x80\xAE");
    assert_out_contains(as_text(app, "inspect", "--brief"), "=\"x\"\" [disabled]\xEF\xBF\xBD\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_list_view_is_read_as_a_table_and_its_cells_are_named),
        E2E_TEST(rows_far_out_of_view_are_read_and_selected),
        E2E_TEST(a_tree_is_opened_along_a_path),
        E2E_TEST(a_password_is_never_searched_and_a_secret_is_not_echoed),
        E2E_TEST(an_applications_text_cannot_pass_for_a_state),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
