/* The win32 provider on the common controls, and on those that are not quite standard. */
#include "tests/e2e/elements.h"

#include "service/elements/win32/win32.h"
#include "service/elements/win32/win32_link.h"

#include <commctrl.h>

#undef on
#define on(fixture, verb, ...)                                                                                         \
    ui(verb, "-w", (fixture)->handle_text, "--json", "--owner", "test", "--provider", "win32", __VA_ARGS__)

TEST(list_views_have_rows_cells_and_check_boxes)
{
    struct fixture *app = fixture_classic("--scene", "common");
    const cJSON *list = ok(app, "inspect", "300");
    assert_non_null(element_with(element_with(list, "name", "beta.txt"), "name", "2 KB"));
    assert_string_equal(json_text(element_with(list, "name", "Size"), "type"), "HeaderItem");
    ok(app, "invoke", "alpha.txt", "--action", "select");
    assert_string_equal(outcome_of(app, "invoke", "gamma.txt", "--action", "select"), "verified");
    assert_events(app, "selected files gamma.txt", 1);
    assert_string_equal(value_of(app, "300"), "gamma.txt");
    assert_string_equal(outcome_of(app, "invoke", "beta.txt", "--action", "toggle-on"), "verified");
    assert_events(app, "toggled beta.txt on", 1);
    assert_events(app, "focus files", 1);
}

TEST(tree_items_expand_select_and_go_stale)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_error(on(app, "get-value", "Birds"), "element_not_found");
    assert_string_equal(outcome_of(app, "invoke", "Animals", "--action", "expand"), "verified");
    assert_events(app, "expanded tree Animals", 1);
    ok(app, "invoke", "Birds", "--action", "expand");
    const char *wren = slug_of(app, "Wren");
    assert_string_equal(outcome_of(app, "invoke", wren), "verified");
    assert_events(app, "selected tree Wren", 1);
    assert_string_equal(value_of(app, "301"), "Wren");
    assert_int_equal(element_count(ok(app, "inspect", wren, "--ancestors")), 5);
    SendDlgItemMessageW(app->window, 301, TVM_DELETEITEM, 0, (LPARAM)TVI_ROOT);
    assert_error(on(app, "invoke", wren), "element_not_found");
}

TEST(tabs_bars_and_rich_edits_tell_the_application)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_string_equal(outcome_of(app, "invoke", "Sharing"), "verified");
    assert_events(app, "selected tabs Sharing", 1);
    assert_string_equal(value_of(app, "302"), "Sharing");
    ok(app, "invoke", "Forward");
    assert_events(app, "invoked Forward", 1);
    assert_non_null(element_with(ok(app, "inspect", "304"), "name", "3 items"));
    assert_string_equal(outcome_of(app, "set-value", "305", "60"), "verified");
    assert_string_equal(fixture_wait(app, "range volume", 1), "60");
    assert_error(on(app, "set-value", "305", "101"), "action_refused");
    assert_string_equal(value_of(app, "306"), "40");
    assert_exit(on(app, "set-value", "306", "50"), 1);
    assert_string_equal(value_of(app, "307"), "Plain bold italic");
    assert_string_equal(outcome_of(app, "set-value", "307", AWKWARD_TEXT), "verified");
    assert_string_equal(fixture_state(app, "rich"), AWKWARD_TEXT);
    assert_true(fixture_count(app, "text rich") > 0);
}

TEST(a_pane_scrolls)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_string_equal(property_of(app, "Far button", "IsOffscreen"), "True");
    assert_string_equal(outcome_of(app, "scroll-into-view", "Far button"), "verified");
    assert_string_equal(property_of(app, "Far button", "IsOffscreen"), "False");
    ok(app, "scroll", "308", "--to", "top");
    assert_string_equal(fixture_state(app, "pane"), "0,0");
    ok(app, "scroll", "Near label", "--direction", "right");
    assert_int_not_equal(atoi(fixture_state(app, "pane")), 0);
    assert_events(app, "focus", 0);
    assert_error(on(fixture_classic("--scene", "form"), "scroll-into-view", "Zero"), "action_refused");
}

TEST(long_lists_show_what_is_in_view_and_find_the_rest_by_name)
{
    struct fixture *app = fixture_classic("--scene", "rows", "--count", "10000");
    const cJSON *tree = ok(app, "inspect", "-d", "4");
    assert_string_equal(cut_reason(tree), "virtualized");
    assert_true(json_flag(element_with(tree, "selector", "309"), "hasMoreChildren"));
    assert_string_equal(json_text(first_match(app, "Row 10000"), "name"), "Row 10000");
    assert_string_equal(outcome_of(app, "invoke", "Entry 10000"), "verified");
    assert_string_equal(fixture_state(app, "entries"), "9999");
    assert_string_equal(outcome_of(app, "scroll-into-view", "Row 5000"), "verified");

    /* Every row in view now has this name as a part of its own. */
    ok(app, "invoke", "Row 50");
    assert_events(app, "selected rows Row 50", 1);
    ok(app, "scroll", "309", "--to", "bottom");
    assert_string_equal(property_of(app, "Row 10000", "IsOffscreen"), "False");

    SendDlgItemMessageW(app->window, 309, LB_INSERTSTRING, 7000, (LPARAM)L"Row 3000");
    assert_error(on(app, "invoke", "Row 3000"), "ambiguous_selector");
    assert_string_equal(cut_reason(assert_exit(on(app, "search", "ow 3000"), 1)->json), "virtualized");
}

TEST(a_row_is_not_mistaken_for_the_one_that_takes_its_place)
{
    struct fixture *app = fixture_classic("--scene", "form");
    const char *banana = slug_of(app, "Banana");
    struct provider provider = {&win32_ops, clock_now() + HARNESS_PATIENCE};
    struct error error;
    struct element *list = win32_ops.from_window(&provider, GetDlgItem(app->window, 113), &error);
    assert_true(win32_ops.children(list, &(struct children_request){.limit = 3, .until = provider.deadline}, &error));
    struct element_list kept = list->children;
    list->children = (struct element_list){0};

    SendDlgItemMessageW(app->window, 113, LB_DELETESTRING, 1, 0);
    assert_true(element_refresh(kept.items[0], &error));
    assert_false(element_refresh(kept.items[1], &error));
    assert_int_equal(error.code, ERR_STALE_ELEMENT);
    element_list_free(&kept);
    element_free(list);
    assert_exit(on(app, "invoke", banana), 1);
    assert_events(app, "selected", 0);
}

TEST(the_focus_is_on_an_item_and_a_hidden_window_is_empty)
{
    struct fixture *app = fixture_classic("--scene", "common");
    assert_string_equal(outcome_of(app, "focus", "Plants"), "verified");
    assert_string_equal(json_text(json_get(ok(app, "get-focused", "--"), "element"), "name"), "Plants");
    ok(app, "get-value", "305");
    ShowWindow(app->window, SW_HIDE);
    ok(app, "wait-for", "305", "--gone", "-t", "0");
}

TEST(a_toolbar_button_is_invoked_in_a_covered_window)
{
    struct fixture *app = fixture_classic("--scene", "common");
    fixture_command(app, "cover");
    ok(app, "invoke", "Reload");
    assert_events(app, "invoked Reload", 1);
}

TEST(a_combo_box_takes_an_item_or_a_text)
{
    struct fixture *form = fixture_classic("--scene", "form"), *custom = fixture_classic("--scene", "custom");
    assert_string_equal(outcome_of(form, "set-value", "112", "Green"), "verified");
    assert_events(form, "selected colour Green", 1);
    assert_error(on(form, "set-value", "112", "Mauve"), "action_refused");
    assert_string_equal(outcome_of(custom, "set-value", "501", "Bergen"), "verified");
    assert_string_equal(fixture_state(custom, "city"), "Bergen");
}

TEST(unusual_windows_are_described_as_windows_describes_them)
{
    struct fixture *app = fixture_classic("--scene", "custom");
    const cJSON *tree = ok(app, "inspect", "-d", "4"), *edit = element_with(tree, "selector", "500");
    assert_string_equal(json_text(edit, "type"), "Edit");
    assert_string_equal(json_text(edit, "name"), "Fish & chips");
    assert_string_equal(json_text(edit, "value"), "cod");
    assert_string_equal(property_of(app, "500", "AccessKey"), "Alt+F");
    assert_null(element_with(tree, "name", "Hidden"));
    assert_error(on(app, "invoke", "Locked in"), "element_disabled");
    assert_string_equal(value_of(app, "507"), "7");
    assert_error(on(app, "set-value", "508", "12345"), "action_refused");
    ok(app, "invoke", "First");
    ok(app, "invoke", "Second");
    assert_string_equal(value_of(app, "502"), "Second");
}

TEST(a_painted_control_is_driven_through_msaa)
{
    struct fixture *app = fixture_classic("--scene", "custom");
    const cJSON *tree = ok(app, "inspect", "506");
    assert_int_equal(element_count(tree), 5);
    assert_string_equal(json_text(element_with(tree, "name", "Launch"), "type"), "Button");
    assert_events(app, "read Secret", 0);
    ok(app, "invoke", "Launch");
    assert_events(app, "invoked Launch", 1);
    assert_string_equal(outcome_of(app, "invoke", "Armed"), "verified");
    assert_string_equal(outcome_of(app, "set-value", "Motto", "onward"), "verified");
    assert_events(app, "text painted onward", 1);
}

TEST(records_are_laid_out_for_either_pointer_size)
{
    assert_int_equal(link_field_offset("iiiiipiip", 5, sizeof(void *)), offsetof(LVITEMW, pszText));
    assert_int_equal(link_field_offset("iiiiipiip", 8, sizeof(void *)), offsetof(LVITEMW, lParam));
    assert_int_equal(link_field_offset("iiiiipiip", 5, 4), 20);
    assert_int_equal(link_field_offset("iiiiipiip", 8, 4), 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(list_views_have_rows_cells_and_check_boxes),
        E2E_TEST(tree_items_expand_select_and_go_stale),
        E2E_TEST(tabs_bars_and_rich_edits_tell_the_application),
        E2E_TEST(a_pane_scrolls),
        E2E_TEST(long_lists_show_what_is_in_view_and_find_the_rest_by_name),
        E2E_TEST(a_row_is_not_mistaken_for_the_one_that_takes_its_place),
        E2E_TEST(the_focus_is_on_an_item_and_a_hidden_window_is_empty),
        E2E_TEST(a_toolbar_button_is_invoked_in_a_covered_window),
        E2E_TEST(a_combo_box_takes_an_item_or_a_text),
        E2E_TEST(unusual_windows_are_described_as_windows_describes_them),
        E2E_TEST(a_painted_control_is_driven_through_msaa),
        E2E_TEST(records_are_laid_out_for_either_pointer_size),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
