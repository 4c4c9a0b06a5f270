/* The element verbs, with one script for both providers: `uia` on the drawn fixture, `win32` on the classic one. */
#include "tests/e2e/elements.h"

#include "service/elements/uia/uia.h"
#include "tests/e2e/agents.h"

#include <objbase.h>
#include <tlhelp32.h>

static bool has_uia;

#define start(...) fixture_start(has_uia ? "drawn" : "classic", ARGS("--scene", __VA_ARGS__))

TEST(inspect_shows_types_names_ids_and_states)
{
    static const char *const expected[][3] = {
        {"99", "Text", "Name"},          {"100", "Edit", "Name"},         {"101", "Button", "Submit"},
        {"108", "CheckBox", "Remember"}, {"110", "RadioButton", "Small"}, {"112", "ComboBox", "Colour"},
        {"113", "List", "Fruit"},
    };
    struct fixture *form = start("form");
    const cJSON *tree = ok(form, "inspect", "-d", "4");
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const cJSON *element = element_with(tree, "selector", expected[i][0]);
        assert_string_equal(json_text(element, "type"), expected[i][1]);
        assert_string_equal(json_text(element, "name"), expected[i][2]);
    }
    assert_true(json_flag(element_with(tree, "selector", "100"), "isEditable"));
    assert_false(json_flag(element_with(tree, "selector", "103"), "isEditable"));
    assert_false(json_flag(element_with(tree, "selector", "105"), "isEnabled"));
    assert_non_null(element_with(element_with(tree, "selector", "113"), "name", "Banana"));
    assert_true(json_has(json_get(tree, "windows")->child, "windowDpi"));

    assert_null(element_with(ok(form, "inspect", "-i"), "type", "Text"));
    assert_null(element_with(ok(form, "inspect", "--hide-disabled"), "selector", "105"));
    assert_null(element_with(ok(form, "inspect", "--hide-offscreen"), "selector", "114"));
    assert_true(json_flag(element_with(ok(form, "inspect", "-d", "1"), "selector", "113"), "hasMoreChildren"));
    assert_int_equal(element_count(ok(form, "inspect", "113")), 4);
    assert_int_equal(element_count(ok(form, "inspect", "Banana", "--ancestors")), 3);
    assert_string_equal(cut_reason(ok(form, "inspect", "--max-elements", "5")), "elements");
    assert_error(on(form, "inspect", "missing"), "element_not_found");
    assert_out_contains(ui("inspect", "-w", harness_format("0x%lx", HandleToULong(form->window))),
                        "  108 CheckBox \"Remember\" [off] (");
}

TEST(selectors_and_filters_pick_one_element_or_say_why_not)
{
    struct fixture *form = start("form");
    assert_string_equal(value_of(form, slug_of(form, "103")), "A-1234");
    assert_string_equal(value_of(form, "Serial", "--type", "textbox"), "A-1234");
    assert_string_equal(value_of(form, "an", "--root", "113"), "Banana");
    assert_string_equal(value_of(form, "103", "--class-name", has_uia ? "drawn" : "edit"), "A-1234");
    assert_error(on(form, "get-value", "Submit", "--root", "113"), "element_not_found");
    assert_error(on(form, "get-value", "--type", "Edit"), "ambiguous_selector");
    assert_err_contains(assert_error(on(form, "invoke", "Duplicate"), "ambiguous_selector"), "matched 2 elements");
    assert_events(form, "invoked", 0);

    const cJSON *some = ok(form, "search", "open", "--max", "2");
    assert_int_equal(json_int(some, "matchCount"), 2);
    assert_true(json_flag(some, "hasMore"));
    assert_int_equal(json_int(assert_exit(on(form, "search", "missing"), 1)->json, "matchCount"), 0);

    const char *old = slug_of(form, "100");
    ok(form, "get-value", old);
    fixture_command(form, "replace-control");
    assert_error(on(form, "set-value", old, "lost"), "stale_element");
    assert_string_equal(outcome_of(form, "set-value", "100", "kept"), "verified");
    assert_string_equal(fixture_state(form, "input"), "kept");
}

TEST(in_the_background_the_foreground_and_the_focus_stay)
{
    struct fixture *form = start("form"), *other = start("default");
    fixture_command(other, "activate");
    int activations = fixture_count(form, "activated");
    assert_string_equal(outcome_of(form, "set-value", "104", "quiet", "--background"), "delivered");
    assert_string_equal(fixture_state(form, "notes"), "quiet");
    assert_non_null(json_get(ok(form, "invoke", "108", "--background"), "warnings")->child);
    assert_events(form, "toggled remember on", 1);
    assert_events(form, "activated", activations);
    assert_events(form, "focus notes", 0);
    assert_events(form, "focus remember", 0);
}

TEST(values_are_set_with_the_focus_and_read_back)
{
    struct fixture *form = start("form"), *other = start("default");
    fixture_command(other, "activate");
    int activations = fixture_count(form, "activated") + 1;
    assert_string_equal(value_of(form, "100"), "");
    assert_string_equal(outcome_of(form, "set-value", "100", AWKWARD_TEXT), "verified");
    assert_string_equal(fixture_state(form, "input"), AWKWARD_TEXT);
    assert_string_equal(value_of(form, "100"), AWKWARD_TEXT);
    assert_string_equal(outcome_of(form, "set-value", "104", ""), "verified");
    assert_string_equal(fixture_state(form, "notes"), "");
    const char *long_text = harness_format("%05000d", 7);
    assert_string_equal(outcome_of(form, "set-value", "104", long_text), "verified");
    assert_string_equal(value_of(form, "104"), long_text);
    assert_events(form, "activated", activations);
    assert_events(form, "focus notes", 1);

    assert_string_equal(json_text(assert_exit(on(form, "set-value", "103", "x"), 1)->error, "outcome"), "refused");
    assert_error(on(form, "set-value", "101", "x"), "pattern_unsupported");
    fixture_command(form, "uppercase-text");
    assert_string_equal(outcome_of(form, "set-value", "100", "shout"), "delivered");
    fixture_command(form, "reject-text");
    assert_exit(on(form, "set-value", "100", "nope"), 1);
    assert_string_equal(value_of(form, "100"), "SHOUT");
}

TEST(a_password_is_never_shown)
{
    struct fixture *form = start("form");
    struct child *reads[] = {on(form, "inspect", "-i"), on(form, "get-value", "102"), on(form, "get-property", "102"),
                             on(form, "search", "Password")};
    for (size_t i = 0; i < COUNT_OF(reads); i++)
        assert_null(strstr(assert_success(reads[i])->out, "hunter2"));
    assert_exit(on(form, "wait-for", "102", "--value", "hunter2", "-t", "0"), 1);
    assert_string_equal(property_of(form, "102", "IsPassword"), "True");
    assert_string_equal(property_of(form, "100", "IsPassword"), "False");
    assert_string_equal(outcome_of(form, "set-value", "102", "swordfish"), "delivered");
    assert_string_equal(fixture_state(form, "password"), "swordfish");
}

TEST(invoke_presses_toggles_selects_and_expands)
{
    struct fixture *form = start("form");
    assert_string_equal(outcome_of(form, "invoke", "Submit"), "delivered");
    assert_events(form, "invoked button", 1);
    assert_string_equal(outcome_of(form, "invoke", "108"), "verified");
    ok(form, "invoke", "108", "--action", "toggle-on");
    assert_events(form, "toggled remember", 1);
    assert_string_equal(value_of(form, "108"), "On");
    ok(form, "invoke", "109");
    ok(form, "invoke", "109", "--action", "toggle-off");
    assert_string_equal(fixture_state(form, "partial"), "off");

    ok(form, "invoke", "Small");
    assert_string_equal(outcome_of(form, "invoke", "Large"), "verified");
    assert_string_equal(property_of(form, "Small", "IsSelected"), "False");
    assert_string_equal(outcome_of(form, "invoke", "Cherry"), "verified");
    assert_events(form, "selected fruit Cherry", 1);
    assert_string_equal(value_of(form, "113"), "Cherry");

    assert_string_equal(outcome_of(form, "invoke", "112"), "verified");
    ok(form, "invoke", "Blue");
    assert_events(form, "selected colour Blue", 1);
    ok(form, "invoke", "112", "--action", "collapse");
    assert_string_equal(property_of(form, "112", "ExpandCollapseState"), "Collapsed");
    assert_string_equal(value_of(form, "112"), "Blue");

    assert_error(on(form, "invoke", "105"), "element_disabled");
    assert_error(on(form, "invoke", "99"), "pattern_unsupported");
    assert_error(on(form, "invoke", "101", "--action", "toggle"), "pattern_unsupported");
    assert_events(form, "invoked", 1);
}

TEST(a_modal_dialog_is_opened_filled_in_and_closed)
{
    struct fixture *form = start("form");
    assert_string_equal(outcome_of(form, "invoke", "Open dialog"), "delivered");
    struct fixture dialog = {.handle_text = fixture_wait(form, "dialog-opened", 1)};
    assert_error(on(form, "set-value", "100", "behind"), "blocked_by_dialog");
    assert_non_null(element_with(assert_success(ui("inspect", "-a", form->pid_text, "--json"))->json, "name", "OK"));
    ok(&dialog, "set-value", "200", "answer");
    ok(&dialog, "invoke", "OK");
    assert_string_equal(fixture_wait(form, "dialog-closed", 1), "ok answer");
}

TEST(focus_moves_the_keyboard_focus)
{
    struct fixture *form = start("form"), *other = start("default");
    fixture_command(other, "activate");
    assert_false(json_flag(ok(form, "get-focused", "--"), "hasFocus"));
    assert_string_equal(outcome_of(form, "focus", "104"), "verified");
    assert_string_equal(json_text(json_get(ok(form, "get-focused", "--"), "element"), "automationId"), "104");
    assert_string_equal(property_of(form, "104", "HasKeyboardFocus"), "True");
    assert_exit(on(form, "focus", "105"), 1);
}

TEST(wait_for_sees_elements_come_change_and_go)
{
    struct fixture *form = start("form");
    assert_true(json_flag(assert_exit(on(form, "wait-for", "Extra", "-t", "50"), 1)->json, "timedOut"));
    assert_exit(on(form, "wait-for", "Duplicate", "--gone", "-t", "50"), 1);
    fixture_command(form, "add-control 300");
    assert_true(json_flag(ok(form, "wait-for", "Extra", "-t", "50000"), "found"));
    fixture_command(form, "remove-control 300");
    ok(form, "wait-for", "Extra", "--gone", "-t", "50000");
    assert_events(form, "control-removed", 1);

    struct child *waiter =
        ui_start("wait-for", "100", "--value", "DONE", "--contains", "-t", "50000", "-w", form->handle_text);
    fixture_command(form, "set-text all done now");
    assert_success(waiter);
    ok(form, "wait-for", "105", "-p", "IsEnabled", "--value", "false");
}

static int thread_count(DWORD pid)
{
    int count = 0;
    THREADENTRY32 thread = {sizeof thread};
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    for (BOOL more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread))
        count += thread.th32OwnerProcessID == pid;
    CloseHandle(snapshot);
    return count;
}

TEST(waits_hold_no_threads_and_one_change_ends_them_all)
{
    enum {
        WAITS = 32
    };
    struct child *waiters[WAITS];
    struct fixture *form = start("form");
    ok(form, "get-value", "103");
    for (int i = 0; i < WAITS; i++) {
        waiters[i] = ui_start("wait-for", "Extra", "-t", UNTIL_ENDED, "-w", form->handle_text, "--owner", "test");
        WAIT_UNTIL(cJSON_GetArraySize(json_get(broker_status(), "running")) == i + 1);
    }
    WAIT_UNTIL(thread_count(worker_pid(form->pid)) < WAITS);
    child_interrupt(waiters[0]);
    assert_exit(waiters[0], 130);
    fixture_command(form, "add-control 0");
    for (int i = 1; i < WAITS; i++)
        assert_success(waiters[i]);
}

TEST(a_warning_reaches_json_and_text_alike)
{
    struct fixture *form = start("form");
    const cJSON *warnings = json_get(ok(form, "inspect", "--max-elements", "2"), "warnings");
    assert_int_equal(cJSON_GetArraySize(warnings), 1);
    assert_err_contains(ui("inspect", "--max-elements", "2", "-w", form->handle_text), warnings->child->valuestring);
    assert_false(json_has(ok(form, "get-value", "103"), "warnings"));
}

TEST(a_frozen_application_is_an_error_and_not_an_empty_answer)
{
    struct fixture *form = start("form");
    ok(form, "get-value", "103");
    fixture_command(form, "freeze");
    assert_error(on(form, "wait-for", "103", "--gone", "-t", "0", "--request-timeout", "500"), "target_not_responding");
    fixture_command(form, "unfreeze");
    WAIT_UNTIL(on(form, "get-value", "103")->exit_code == 0);
}

TEST(a_diff_holds_only_what_changed)
{
    struct fixture *many = start("many", "--count", "500");
    struct child *whole = assert_success(on(many, "inspect", "--diff"));
    assert_string_equal(json_text(json_get(whole->json, "diff"), "status"), "whole");
    assert_true(element_count(whole->json) > 500);
    assert_string_equal(json_text(json_get(ok(many, "inspect", "--diff"), "diff"), "status"), "unchanged");

    fixture_command(many, "set-text changed");
    struct child *brief = assert_success(on(many, "inspect", "--diff"));
    const cJSON *changed = json_get(json_get(brief->json, "diff"), "changed");
    assert_int_equal(cJSON_GetArraySize(changed), 1);
    assert_string_equal(json_text(changed->child, "value"), "changed");
    assert_true(strlen(brief->out) * 50 < strlen(whole->out));
}

TEST(a_mutation_reports_its_effect_to_its_own_owner)
{
    struct fixture *form = start("form");
    ok(form, "inspect", "-i");
    const cJSON *change = json_get(json_get(ok(form, "invoke", "108", "--diff"), "diff"), "changed")->child;
    assert_string_equal(json_text(change, "key"), "108");
    assert_string_equal(json_text(change, "toggleState"), "on");

    ok(form, "inspect", "--brief");
    fixture_command(form, "add-control");
    assert_out_contains(ui("set-value", "100", "x", "--diff", "-w", form->handle_text, "--owner", "test"),
                        "+ Extra Button");
    assert_out_contains(ui("inspect", "-i", "--diff", "-w", form->handle_text, "--owner", "other", "--json"),
                        "no_baseline");
}

int main(void)
{
    struct error absent;
    CoInitializeEx(NULL, COINIT_MULTITHREADED);
    struct provider *uia = uia_open(&absent);
    has_uia = uia != NULL;
    uia_close(uia);
    const struct CMUnitTest tests[] = {
        E2E_TEST(inspect_shows_types_names_ids_and_states),
        E2E_TEST(selectors_and_filters_pick_one_element_or_say_why_not),
        E2E_TEST(in_the_background_the_foreground_and_the_focus_stay),
        E2E_TEST(values_are_set_with_the_focus_and_read_back),
        E2E_TEST(a_password_is_never_shown),
        E2E_TEST(invoke_presses_toggles_selects_and_expands),
        E2E_TEST(a_modal_dialog_is_opened_filled_in_and_closed),
        E2E_TEST(focus_moves_the_keyboard_focus),
        E2E_TEST(wait_for_sees_elements_come_change_and_go),
        E2E_TEST(waits_hold_no_threads_and_one_change_ends_them_all),
        E2E_TEST(a_warning_reaches_json_and_text_alike),
        E2E_TEST(a_frozen_application_is_an_error_and_not_an_empty_answer),
        E2E_TEST(a_diff_holds_only_what_changed),
        E2E_TEST(a_mutation_reports_its_effect_to_its_own_owner),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
