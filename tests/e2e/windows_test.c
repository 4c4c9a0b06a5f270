/* Naming windows, waiting for them and placing them. */
#include "tests/e2e/agents.h"

#define LAST "-w", "last"
#define OPENED "-w", "opened"

static HWND target_of(const char *word, const char *owner)
{
    return json_handle(assert_success(ui("status", "-w", word, AS(owner)))->json, "hwnd");
}

TEST(each_owner_has_its_own_last_window)
{
    struct fixture *first = form_at("100,100"), *second = form_at("700,100");
    assert_error(ui("invoke", "Submit", LAST, AS("a")), "app_not_found");
    assert_success(ui("get-value", "100", ON(first), AS("a")));
    assert_success(ui("get-value", "100", "-a", second->pid_text, AS("b")));
    assert_success(ui("invoke", "Submit", LAST, AS("a")));
    assert_events(first, "invoked button", 1);
    assert_events(second, "invoked button", 0);
    assert_ptr_equal(target_of("last", "b"), second->window);
}

TEST(the_last_window_never_becomes_another_one)
{
    struct fixture *first = form_at("100,100"), *second = form_at("700,100");
    assert_success(ui("status", ON(first), AS("a")));
    assert_success(ui("status", ON(second), AS("a")));
    assert_error(ui("launch", AS("a"), "no-such-program"), "launch_failed");
    assert_error(ui("invoke", "Submit", LAST, AS("a")), "app_not_found");
    assert_success(ui("status", ON(second), AS("a")));
    assert_error(ui("status", "-a", "Nowhere", AS("a")), "app_not_found");
    assert_error(ui("invoke", "Submit", LAST, AS("a")), "app_not_found");
    assert_success(ui("status", ON(second), AS("a")));
    fixture_command(second, "reuse-handle");
    assert_error(ui("invoke", "Submit", LAST, AS("a")), "stale_element");
    assert_events(first, "invoked button", 0);
    assert_events(second, "invoked button", 0);
}

TEST(a_launched_window_is_the_last_and_the_opened_one)
{
    const cJSON *launched =
        assert_success(ui("launch", AS("a"), "--", harness_program("tests\\fixture-classic.exe"), "--stay"))->json;
    assert_ptr_equal(target_of("last", "a"), json_handle(launched, "hwnd"));
    assert_success(ui("close", OPENED, AS("a")));
    assert_false(IsWindowVisible(json_handle(launched, "hwnd")));
}

TEST(an_opened_dialog_is_filled_in_and_then_gives_way_to_its_owner)
{
    struct fixture *form = form_at("100,100");
    assert_success(ui("invoke", "Open dialog", ON(form), AS("a")));
    assert_error(ui("status", OPENED, AS("b")), "app_not_found");
    assert_success(ui("set-value", "200", "typed", OPENED, AS("a")));
    assert_success(ui("invoke", "OK", OPENED, AS("a")));
    assert_string_equal(fixture_wait(form, "dialog-closed ok", 1), "typed");
    assert_error(ui("invoke", "OK", OPENED, AS("a")), "stale_element");
    assert_ptr_equal(target_of("last", "a"), form->window);
}

TEST(an_action_elsewhere_forgets_the_opened_window_unless_it_was_refused)
{
    struct fixture *form = form_at("100,100");
    const cJSON *opening = assert_success(ui("invoke", "Open window", ON(form), AS("a")))->json;
    assert_error(ui("invoke", "No such button", ON(form), AS("a")), "element_not_found");
    assert_ptr_equal(target_of("opened", "a"), json_handle(json_get(opening, "openedWindow"), "hwnd"));
    assert_success(ui("invoke", "Submit", ON(form), AS("a")));
    assert_error(ui("status", OPENED, AS("a")), "app_not_found");
}

TEST(the_question_that_blocks_a_close_is_the_opened_window)
{
    struct fixture *form = form_at("100,100");
    fixture_command(form, "confirm-close");
    const cJSON *error = assert_error(ui("close", ON(form), AS("a")), "close_blocked")->error;
    assert_ptr_equal(target_of("opened", "a"), json_handle(json_get(error, "blockedBy"), "hwnd"));
}

/* Returns once the broker has the command. */
static struct child *start_waiting(const char *const *arguments)
{
    struct child *waiting = child_start(harness_program("winapp-ui.exe"), arguments, NULL);
    await_running("wait-for");
    return waiting;
}

TEST(wait_for_waits_for_an_application_that_has_not_started)
{
    struct child *element = start_waiting(ARGS("wait-for", "Submit", "-a", "Latecomer", "-t", "50000", AS("a")));
    struct fixture *late = fixture_classic("--title", "Latecomer");
    assert_string_equal(json_text(json_get(assert_success(element)->json, "element"), "name"), "Submit");
    assert_ptr_equal(target_of("last", "a"), late->window);

    struct child *window = start_waiting(ARGS("wait-for", "-a", "Retitled", "-t", "50000", AS("b")));
    fixture_command(late, "retitle Retitled");
    assert_ptr_equal(json_handle(assert_success(window)->json, "hwnd"), late->window);
}

TEST(wait_for_outlasts_a_splash_screen_of_another_process)
{
    struct fixture *splash = fixture_classic("--title", "Studio is starting", "--scene", "date");
    struct child *waiting = start_waiting(ARGS("wait-for", "Submit", "-a", "Studio", "-t", "50000", AS("a")));
    WAIT_UNTIL(worker_pid(splash->pid));
    child_finish(splash->child);
    struct fixture *studio = fixture_classic("--title", "Studio");
    assert_ptr_equal(json_handle(assert_success(waiting)->json, "hwnd"), studio->window);
}

TEST(a_wait_for_an_application_ends_at_its_timeout_or_a_cancel)
{
    assert_error(ui("wait-for", "-a", "Nowhere", "-t", "100", AS("a")), "app_not_found");
    /* These cannot come true by waiting, so they would outlast the test's patience if they did wait. */
    assert_error(ui("wait-for", "Submit", "--gone", "-a", "Nowhere", "-t", "500000", AS("a")), "app_not_found");
    assert_error(ui("wait-for", "Submit", "-w", "12", "-t", "500000", AS("a")), "app_not_found");
    struct child *waiting = start_waiting(ARGS("wait-for", "-a", "Nowhere", "-t", "500000", AS("a")));
    child_interrupt(waiting);
    assert_exit(waiting, 130);
}

static const cJSON *listed(const struct fixture *fixture)
{
    return assert_success(ui("list-windows", "-a", fixture->pid_text, "--json"))->json->child;
}

TEST(list_windows_gives_position_and_state)
{
    struct fixture *form = form_at("130,170");
    assert_int_equal(json_int(listed(form), "x"), 130);
    assert_int_equal(json_int(listed(form), "y"), 170);
    assert_string_equal(json_text(listed(form), "state"), "normal");
    assert_out_contains(ui("list-windows", "-a", form->pid_text), ") at 130,170");
    fixture_command(form, "minimize");
    assert_string_equal(json_text(listed(form), "state"), "minimized");
    assert_false(json_has(listed(form), "x"));
}

static void assert_bounds(HWND window, RECT expected)
{
    RECT bounds;
    GetWindowRect(window, &bounds);
    assert_memory_equal(&bounds, &expected, sizeof bounds);
}

#define set_window(fixture, ...) ui("set-window", ON(fixture), AS("a"), __VA_ARGS__)
#define assert_verified(child) assert_string_equal(json_text(assert_success(child)->json, "outcome"), "verified")

TEST(a_window_goes_through_every_state_and_keeps_its_place)
{
    struct fixture *form = form_at("100,100");
    assert_verified(set_window(form, "--at", "300,200", "--size", "640,480"));
    assert_bounds(form->window, (RECT){300, 200, 940, 680});
    assert_verified(set_window(form, "--state", "maximized"));
    assert_true(IsZoomed(form->window));
    assert_string_equal(json_text(listed(form), "state"), "maximized");
    assert_verified(set_window(form, "--state", "minimized"));
    assert_true(IsIconic(form->window));
    assert_verified(set_window(form, "--state", "normal"));
    assert_bounds(form->window, (RECT){300, 200, 940, 680});

    assert_verified(set_window(form, "--at", "-20,50", "--state", "maximized"));
    assert_true(IsZoomed(form->window));
    assert_verified(set_window(form, "--size", "500,400"));
    assert_bounds(form->window, (RECT){-20, 50, 480, 450});
}

TEST(a_window_that_takes_another_size_says_so)
{
    struct fixture *form = form_at("100,100");
    const cJSON *result = assert_success(set_window(form, "--size", "1,1"))->json;
    assert_string_equal(json_text(result, "outcome"), "delivered");
    assert_true(json_has(result, "warnings"));
    assert_int_equal(json_int(json_get(result, "requested"), "width"), 1);
    const cJSON *actual = json_get(result, "actual");
    assert_bounds(form->window, (RECT){100, 100, 100 + json_int(actual, "width"), 100 + json_int(actual, "height")});
}

TEST(set_window_refuses_what_a_person_could_not_do)
{
    struct fixture *form = form_at("100,100");
    RECT before;
    GetWindowRect(form->window, &before);
    assert_error(set_window(form, "--at", "-20000,0"), "no_target");
    assert_success(ui("invoke", "Open dialog", ON(form), AS("a")));
    assert_error(ui("set-window", "--size", "900,900", OPENED, AS("a")), "action_refused");
    assert_error(ui("set-window", "--state", "maximized", OPENED, AS("a")), "action_refused");
    assert_verified(ui("set-window", "--at", "800,600", OPENED, AS("a")));
    assert_error(set_window(form, "--at", "0,0"), "blocked_by_dialog");
    assert_bounds(form->window, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(each_owner_has_its_own_last_window),
        E2E_TEST(the_last_window_never_becomes_another_one),
        E2E_TEST(a_launched_window_is_the_last_and_the_opened_one),
        E2E_TEST(an_opened_dialog_is_filled_in_and_then_gives_way_to_its_owner),
        E2E_TEST(an_action_elsewhere_forgets_the_opened_window_unless_it_was_refused),
        E2E_TEST(the_question_that_blocks_a_close_is_the_opened_window),
        E2E_TEST(wait_for_waits_for_an_application_that_has_not_started),
        E2E_TEST(wait_for_outlasts_a_splash_screen_of_another_process),
        E2E_TEST(a_wait_for_an_application_ends_at_its_timeout_or_a_cancel),
        E2E_TEST(list_windows_gives_position_and_state),
        E2E_TEST(a_window_goes_through_every_state_and_keeps_its_place),
        E2E_TEST(a_window_that_takes_another_size_says_so),
        E2E_TEST(set_window_refuses_what_a_person_could_not_do),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
