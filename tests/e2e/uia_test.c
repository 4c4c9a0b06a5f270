/* The uia provider: every pattern, trees of awkward shapes, and what they cost. */
#include "tests/e2e/elements.h"
#include "tests/platform/uia/counters.h"

#define scene(...) fixture_drawn("--scene", __VA_ARGS__)

/* NULL on Windows, which counts nothing. */
static struct uia_counters *counters_of(const struct fixture *fixture)
{
    const cJSON *worker;
    cJSON_ArrayForEach (worker, json_get(broker_status(), "workers"))
        if ((DWORD)json_integer(worker, "targetPid") == fixture->pid)
            return uia_counters_open((DWORD)json_integer(worker, "pid"), FALSE);
    fail_msg("no worker serves the fixture");
    return NULL;
}

static void assert_nothing_leaked(const struct fixture *fixture)
{
    struct uia_counters *counters = counters_of(fixture);
    assert_success(ui("broker", "stop"));
    if (counters) {
        WAIT_UNTIL(counters->live_references == 0);
        UnmapViewOfFile(counters);
    }
}

TEST(values_come_from_ranges_texts_and_legacy_objects)
{
    struct fixture *app = scene("patterns");
    assert_string_equal(outcome_of(app, "set-value", "volume", "60.5"), "verified");
    assert_string_equal(value_of(app, "volume"), "60.5");
    assert_exit(on(app, "set-value", "volume", "1000"), 1);
    assert_exit(on(app, "set-value", "volume", "loud"), 1);
    assert_exit(on(app, "set-value", "progress", "1"), 1);
    assert_events(app, "range", 1);
    ok(app, "set-value", "legacy", "new");
    assert_events(app, "text legacy new", 1);
    fixture_command(app, "reject-text");
    assert_error(on(app, "set-value", "legacy", "newer"), "outcome_unknown");
    assert_string_equal(value_of(app, "rich"), "Plain bold italic");
    assert_string_equal(property_of(app, "rich", "FontWeight"), "Mixed");
    assert_non_null(property_of(app, "rich", "FontName"));
    assert_nothing_leaked(app);
}

TEST(items_expand_select_and_pass_an_invoke_to_their_ancestor)
{
    struct fixture *app = scene("patterns");
    assert_string_equal(json_text(json_get(first_match(app, "Disk"), "invokableAncestor"), "name"), "Save");
    ok(app, "invoke", "Disk");
    ok(app, "invoke", slug_of(app, "Disk"));
    assert_events(app, "invoked save", 2);
    assert_string_equal(outcome_of(app, "invoke", "animals"), "verified");
    assert_string_equal(property_of(app, "birds", "ExpandCollapseState"), "Collapsed");
    assert_int_equal(element_count(ok(app, "inspect", "birds", "--ancestors")), 4);
    assert_string_equal(outcome_of(app, "invoke", "animals", "--action", "collapse"), "verified");
    ok(app, "invoke", "Row 3");
    assert_string_equal(value_of(app, "rows"), "Row 3");
    assert_string_equal(property_of(app, "101", "HelpText"), "Sends the form");
    assert_null(element_with(ok(app, "inspect", "-d", "9"), "name", "Layout"));
    ok(app, "focus", "100");
    assert_true(json_flag(ok(app, "get-focused", "--"), "hasFocus"));
    fixture_command(app, "add-control 200");
    ok(app, "wait-for", "Extra", "-t", "50000");
    assert_nothing_leaked(app);
}

TEST(panes_scroll_by_direction_to_an_end_and_to_an_element)
{
    struct fixture *app = scene("patterns");
    assert_string_equal(outcome_of(app, "scroll", "pane", "--direction", "down"), "verified");
    assert_string_equal(property_of(app, "pane", "ScrollVerticalPercent"), "20");
    ok(app, "scroll", "near", "--direction", "right");
    assert_events(app, "scroll pane 100,100", 1);
    ok(app, "scroll", "pane", "--direction", "left");
    ok(app, "scroll", "rows", "--to", "bottom");
    assert_events(app, "scroll rows 0,60", 1);
    assert_exit(on(app, "scroll", "rows", "--direction", "left"), 1);
    assert_error(on(app, "scroll", "101", "--to", "top"), "pattern_unsupported");
    const char *const hidden[] = {"far", "middle", "near"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++) {
        assert_string_equal(outcome_of(app, "scroll-into-view", hidden[i]), "verified");
        assert_string_equal(property_of(app, hidden[i], "IsOffscreen"), "False");
    }
    assert_nothing_leaked(app);
}

TEST(a_virtualized_row_is_found_and_realized_only_to_be_acted_on)
{
    struct fixture *app = scene("virtual", "--count", "10000");
    assert_string_equal(json_text(first_match(app, "Row 10000"), "name"), "Row 10000");
    assert_events(app, "realized", 0);
    assert_string_equal(outcome_of(app, "invoke", "Row 10000"), "verified");
    assert_events(app, "realized Row 10000", 1);
    assert_string_equal(value_of(app, "309"), "Row 10000");
    assert_exit(on(app, "get-value", "Row 10001"), 1);
    assert_nothing_leaked(app);
}

TEST(a_tree_that_appears_late_is_waited_for)
{
    assert_non_null(element_with(ok(scene("late"), "inspect", "-i"), "name", "Submit"));
}

TEST(a_page_that_appears_late_beside_a_browsers_own_controls_is_waited_for)
{
    assert_non_null(element_with(ok(scene("browser"), "inspect", "--brief"), "name", "Checkout"));
}

TEST(a_healthy_window_that_is_slow_to_read_gives_a_cut_result)
{
    struct fixture *app = scene("slow", "--count", "38");
    ok(app, "inspect", "-d", "1");
    const cJSON *tree = ok(app, "inspect", "--request-timeout", "1500");
    assert_string_equal(cut_reason(tree), "time");
    assert_non_null(element_with(tree, "name", "Submit"));
}

TEST(a_tree_costs_a_few_round_trips_for_each_container)
{
    enum {
        CONTAINERS = 1 + 2 + 25, /* the window, its sections and their groups */
        FRAME = 6,               /* the title bar and its parts, which are one read */
        TRIPS_EACH = 4           /* two see that the children end, one reads them and one reads their insides */
    };
    struct fixture *app = scene("many", "--count", "500");
    ok(app, "get-value", "100");
    struct uia_counters *counters = counters_of(app);
    LONG before = counters ? counters->round_trips : 0;
    assert_int_equal(element_count(ok(app, "inspect", "-d", "4")), 503 + CONTAINERS + FRAME);
    if (counters)
        assert_in_range(counters->round_trips - before, 1, CONTAINERS * TRIPS_EACH + 2);
    assert_nothing_leaked(app);
}

TEST(ten_thousand_rows_are_read_whole)
{
    struct fixture *app = scene("rows", "--count", "10000");
    const cJSON *found = ok(app, "search", "ow 10000", "--request-timeout", "120000");
    assert_int_equal(json_int(found, "matchCount"), 1);
    assert_null(cut_reason(found));
}

TEST(a_tree_a_thousand_deep_is_read_whole)
{
    struct fixture *app = scene("deep", "--count", "1000");
    assert_out_contains(assert_success(ui("inspect", "-d", "2000", "-w", app->handle_text)), "Found 1011 elements");
    assert_out_contains(assert_success(on(app, "inspect", "-d", "2000")), "\"Bottom\"");
    ok(app, "invoke", "Bottom");
    assert_events(app, "invoked bottom", 1);
}

TEST(trees_that_never_end_say_how_they_were_cut)
{
    assert_string_equal(cut_reason(ok(scene("cycle"), "inspect", "-d", "50")), "cycle");
    struct fixture *siblings = scene("sibling-cycle"), *endless = scene("endless");
    assert_non_null(cut_reason(ok(siblings, "inspect", "-d", "50", "--request-timeout", "4000")));
    assert_non_null(cut_reason(assert_exit(on(endless, "search", "missing", "--request-timeout", "4000"), 1)->json));
    assert_error(on(endless, "invoke", "Submit", "--request-timeout", "4000"), "search_incomplete");
    ok(endless, "invoke", "101", "--request-timeout", "4000");
    assert_string_equal(fixture_command(siblings, "sync"), "SYNCED");
    assert_events(endless, "invoked", 1);
    assert_nothing_leaked(endless);
}

TEST(a_provider_error_is_tried_again_and_is_never_taken_for_absence)
{
    struct fixture *app = scene("faulty");
    assert_string_equal(value_of(app, "After flaky"), "After flaky");
    assert_string_equal(cut_reason(ok(app, "inspect", "-d", "4")), "unreadable");
    assert_error(on(app, "get-value", "After broken"), "search_incomplete");
    assert_exit(on(app, "wait-for", "After broken", "--gone", "-t", "0"), 1);
    assert_error(on(app, "get-value", "mute"), "read_failed");
    assert_nothing_leaked(app);
}

TEST(what_a_text_pattern_adds_is_not_part_of_the_value)
{
    assert_string_equal(value_of(scene("faulty"), "empty"), "");
}

TEST(the_title_bars_buttons_work)
{
    struct fixture *app = scene("patterns");
    ok(app, "invoke", "Close");
    fixture_wait(app, "close", 1);
}

TEST(a_placeholder_beats_a_row_in_view_whose_name_is_longer)
{
    struct fixture *app = scene("virtual", "--count", "10000");
    ok(app, "scroll-into-view", "Row 1000");
    ok(app, "invoke", "Row 100");
    assert_events(app, "selected rows Row 100", 1);
    assert_events(app, "selected", 1);
    assert_error(on(app, "invoke", "ow 100"), "search_incomplete");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(values_come_from_ranges_texts_and_legacy_objects),
        E2E_TEST(items_expand_select_and_pass_an_invoke_to_their_ancestor),
        E2E_TEST(panes_scroll_by_direction_to_an_end_and_to_an_element),
        E2E_TEST(a_virtualized_row_is_found_and_realized_only_to_be_acted_on),
        E2E_TEST(a_tree_that_appears_late_is_waited_for),
        E2E_TEST(a_page_that_appears_late_beside_a_browsers_own_controls_is_waited_for),
        E2E_TEST(a_healthy_window_that_is_slow_to_read_gives_a_cut_result),
        E2E_TEST(a_tree_costs_a_few_round_trips_for_each_container),
        E2E_TEST(ten_thousand_rows_are_read_whole),
        E2E_TEST(a_tree_a_thousand_deep_is_read_whole),
        E2E_TEST(trees_that_never_end_say_how_they_were_cut),
        E2E_TEST(a_provider_error_is_tried_again_and_is_never_taken_for_absence),
        E2E_TEST(what_a_text_pattern_adds_is_not_part_of_the_value),
        E2E_TEST(the_title_bars_buttons_work),
        E2E_TEST(a_placeholder_beats_a_row_in_view_whose_name_is_longer),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
