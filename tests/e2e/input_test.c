/* Real input, judged by the events that the fixture received. */
#include "tests/e2e/agents.h"

#define VIA_INPUT "--via", "send-input"

static struct fixture *canvas(void)
{
    return fixture_classic("--scene", "canvas", "--at", "100,100");
}

static const char *point_of(const struct child *child, const char *x, const char *y)
{
    return harness_format("%d,%d", json_int(child->json, x), json_int(child->json, y));
}

TEST(clicks_land_where_they_say)
{
    struct fixture *fixture = canvas();
    form_at("150,150");
    const char *centre = point_of(assert_success(ui("click", "130", ON(fixture), AS("a"))), "x", "y");
    assert_events(fixture, harness_format("mouse-up left %s", centre), 1);
    assert_success(ui("click", "--at", "211,307", "--right", ON(fixture), AS("a")));
    assert_events(fixture, "mouse-down right 211,307", 1);
    assert_success(ui("click", "--at", "300,250", "--double", ON(fixture), AS("a")));
    assert_events(fixture, "mouse-double left 300,250", 1);
}

TEST(a_click_takes_the_middle_button_a_count_and_modifiers)
{
    struct fixture *fixture = canvas();
    assert_success(ui("click", "--at", "200,200", "--middle", ON(fixture), AS("a")));
    assert_events(fixture, "mouse-up middle 200,200", 1);
    assert_success(ui("click", "--at", "250,250", "--count", "3", ON(fixture), AS("a")));
    assert_events(fixture, "mouse-up left 250,250", 3);

    assert_success(ui("click", "--at", "300,300", "--modifiers", "ctrl+shift", ON(fixture), AS("a")));
    assert_events(fixture, "key-up", 2);
    const char *log = fixture_log(fixture);
    static const char *const order[] = {"key-down vk=11",        "key-down vk=10", "mouse-down left 300,300",
                                        "mouse-up left 300,300", "key-up vk=10",   "key-up vk=11"};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        log = strstr(log, order[i]);
        assert_non_null(log);
    }
}

TEST(relative_points_count_from_the_corner_of_the_screenshot)
{
    struct fixture *fixture = canvas();
    const cJSON *shot = assert_success(ui("screenshot", "-o", harness_path("a.png"), ON(fixture), AS("a")))->json;
    int x = json_int(shot, "originX"), y = json_int(shot, "originY");
    const char *start = harness_format("%d,%d", x + 50, y + 90), *end = harness_format("%d,%d", x + 120, y + 150);
    assert_success(ui("hover", "--at", "120,150", "--relative", "--dwell-time", "0", ON(fixture), AS("a")));
    fixture_wait(fixture, harness_format("mouse-move %s", end), 1);
    assert_success(ui("drag", "50,90", "120,150", "--relative", "--right", ON(fixture), AS("a")));
    assert_events(fixture, harness_format("mouse-down right %s", start), 1);
    assert_events(fixture, harness_format("mouse-up right %s", end), 1);

    fixture_command(fixture, "minimize");
    struct child *click = assert_success(ui("click", "--at", "50,90", "--relative", ON(fixture), AS("a")));
    assert_string_equal(point_of(click, "x", "y"), start);
    assert_events(fixture, harness_format("mouse-up left %s", start), 1);
}

TEST(hover_and_the_wheel_reach_the_element)
{
    struct fixture *fixture = canvas();
    assert_success(ui("hover", "--at", "240,260", "--dwell-time", "0", ON(fixture), AS("a")));
    fixture_wait(fixture, "mouse-move 240,260", 1);
    assert_success(ui("scroll", "130", "--wheel", "-3", ON(fixture), AS("a")));
    assert_events(fixture, "wheel -120", 3);
    assert_success(ui("scroll", "130", "--wheel-horizontal", "2", ON(fixture), AS("a")));
    assert_events(fixture, "hwheel 120", 2);
    assert_events(fixture, "mouse-down", 0);
}

TEST(a_drag_presses_moves_and_releases)
{
    struct fixture *fixture = canvas();
    struct child *drag = assert_success(
        ui("drag", "200,200", "130", "--right", "--hold-ms", "20", "--dwell-ms", "20", ON(fixture), AS("a")));
    assert_events(fixture, "mouse-down right 200,200", 1);
    assert_events(fixture, harness_format("mouse-up right %s", point_of(drag, "toX", "toY")), 1);
    assert_true(fixture_count(fixture, "mouse-move") > 2);
}

TEST(each_guard_refuses_before_anything_is_sent)
{
    struct fixture *form = form_at("100,100");
    assert_error(ui("click", "Zero", ON(form), AS("a")), "zero_size_element");
    assert_error(ui("click", "--at", "1500,900", ON(form), AS("a")), "target_covered");
    assert_error(ui("click", "--at", "-9000,5", ON(form), AS("a")), "no_target");
    assert_error(ui("send-keys", "alt+f4", VIA_INPUT, ON(form), AS("a")), "invalid_arguments");
    fixture_command(form, "jitter on");
    assert_error(ui("click", "Submit", ON(form), AS("a")), "target_moved");
    fixture_command(form, "jitter off");
    fixture_command(form, "cover");
    assert_string_equal(
        json_text(assert_error(ui("click", "Submit", ON(form), AS("a")), "target_covered")->error, "outcome"),
        "refused");
    fixture_command(form, "uncover");
    assert_success(ui("click", "Open dialog", ON(form), AS("a")));
    fixture_wait(form, "dialog-opened", 1);
    assert_error(ui("click", "Submit", ON(form), AS("a")), "blocked_by_dialog");
    assert_error(ui("send-keys", "x", "--target", "100", ON(form), AS("a")), "blocked_by_dialog");
    assert_events(form, "invoked button", 0);
    assert_events(form, "text input", 0);
}

TEST(a_minimized_window_is_restored_for_a_click)
{
    struct fixture *form = form_at("100,100");
    fixture_command(form, "minimize");
    assert_success(ui("click", "Submit", ON(form), AS("a")));
    assert_events(form, "invoked button", 1);
}

TEST(a_date_picker_last_tells_its_application_the_wanted_date)
{
    static const char *const dates[] = {"2030-05-12", "2030-01-31", "2030-03-31", "2030-10-15", "2030-01-01"};
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        struct fixture *fixture = fixture_classic("--scene", "date");
        /* This makes the month, at the left end, the active field. */
        const cJSON *centre = assert_success(ui("hover", "600", "--dwell-time", "0", ON(fixture), AS("a")))->json;
        const char *month = harness_format("%d,%d", json_int(centre, "x") - 92, json_int(centre, "y"));
        assert_success(ui("click", "--at", month, ON(fixture), AS("a")));
        struct child *set = assert_success(ui("set-value", "600", dates[i], ON(fixture), AS("a")));
        assert_string_equal(json_text(set->json, "outcome"), "verified");
        assert_string_equal(fixture_command(fixture, "state"), harness_format("STATE due=[%s]", dates[i]));
    }
}

static const char *edit_text(const struct fixture *fixture)
{
    return json_text(assert_success(ui("get-value", "100", ON(fixture), "--json"))->json, "text");
}

/* It comes in lines, because Wine's edit lays out the whole line again for each character. */
static const char *long_text(int count, const char *line_end)
{
    static const char *const pieces[] = {"a", "Z", " ", "7", "\"", "é", "日", "😀", "{", "^"};
    struct buffer text = {0};
    uint64_t seed = 7;
    for (int i = 0; i < count; i++)
        buffer_add(&text, i % 20 == 10 ? line_end : pieces[random_below(&seed, COUNT_OF(pieces))]);
    return harness_keep(buffer_take(&text));
}

static void check_long_text(const char *via)
{
    struct fixture *fixture = canvas();
    const char *text = long_text(10000, "\n");
    struct child *typist =
        ui_start("send-keys", "--stdin", "--verbatim", "--target", "100", "--via", via, ON(fixture), AS("a"));
    child_write(typist, harness_format("\xEF\xBB\xBF%s\r\n", text));
    assert_false(json_has(assert_success(typist)->json, "keys"));
    assert_string_equal(edit_text(fixture), long_text(10000, "\r\n"));
}

TEST(ten_thousand_characters_arrive_whole_as_real_input)
{
    check_long_text("send-input");
}

TEST(ten_thousand_characters_arrive_whole_as_messages)
{
    check_long_text("post-message");
}

TEST(keys_and_text_stay_in_order_and_chords_really_hold_their_modifier)
{
    struct fixture *fixture = canvas();
    assert_string_equal(
        json_text(ui("send-keys", "one enter two", "--target", "100", ON(fixture), AS("a"))->json, "via"),
        "post-message");
    assert_string_equal(json_text(ui("send-keys", "shift+home three", ON(fixture), AS("a"))->json, "via"),
                        "send-input");
    assert_string_equal(edit_text(fixture), "one\r\nthree");
    assert_success(ui("send-keys", "delete", "--target", "130", VIA_INPUT, ON(fixture), AS("a")));
    assert_events(fixture, "key-up vk=2e scan=53 extended=1", 1);
}

TEST(typing_stops_when_the_foreground_is_lost_and_says_how_far_it_got)
{
    struct fixture *thief = form_at("1100,100"), *fixture = canvas();
    struct child *typist = ui_start("send-keys", "--stdin", "--target", "130", VIA_INPUT, ON(fixture), AS("a"));
    child_write(typist, harness_format("%0300000d", 0));
    child_close_input(typist);
    fixture_wait(fixture, "char", 1);
    fixture_command(thief, "activate");
    assert_error(typist, "foreground_not_target");
    assert_string_equal(json_text(typist->error, "outcome"), "unknown");
    assert_in_range(json_int(typist->error, "charactersSent"), 1, 299999);
}

static struct child *start_long_drag(struct fixture *fixture)
{
    struct child *client = ui_start("drag", "200,200", "400,300", "--dwell-ms", "50000", ON(fixture), AS("a"));
    fixture_wait(fixture, "mouse-move 400,300", 1);
    return client;
}

static void assert_released_at_the_start(struct fixture *fixture)
{
    assert_string_equal(fixture_wait(fixture, "mouse-up left", 1), "200,200");
    assert_events(fixture, "mouse-down", 1);
    assert_true(GetAsyncKeyState(VK_LBUTTON) >= 0);
}

TEST(no_button_stays_down_after_a_cancel)
{
    struct fixture *fixture = canvas();
    struct child *client = start_long_drag(fixture);
    child_interrupt(client);
    assert_error(client, "outcome_unknown");
    assert_released_at_the_start(fixture);
}

TEST(no_button_stays_down_after_the_client_is_killed)
{
    struct fixture *fixture = canvas();
    child_kill(start_long_drag(fixture));
    assert_released_at_the_start(fixture);
}

TEST(no_button_stays_down_after_the_worker_is_killed)
{
    struct fixture *fixture = canvas();
    struct child *client = start_long_drag(fixture);
    end_process(worker_pid(fixture->pid));
    assert_error(client, "outcome_unknown");
    assert_released_at_the_start(fixture);
}

TEST(no_button_stays_down_after_the_broker_is_killed)
{
    struct fixture *fixture = canvas();
    struct child *client = start_long_drag(fixture);
    end_process(broker_pid());
    assert_error(client, "outcome_unknown");
    assert_released_at_the_start(fixture);
}

/* The form freezes in the click, so the command goes on holding the keys for as long as it waits for the form. */
static struct child *start_held_click(struct fixture *fixture)
{
    fixture_command(fixture, "freeze-on-action");
    struct child *client = ui_start("click", "Submit", "--modifiers", "ctrl+shift", ON(fixture), AS("a"));
    fixture_wait(fixture, "frozen", 1);
    assert_true(GetAsyncKeyState(VK_SHIFT) < 0 && GetAsyncKeyState(VK_CONTROL) < 0);
    return client;
}

TEST(no_modifier_stays_down_after_the_worker_or_the_broker_is_killed)
{
    for (int kills_broker = 0; kills_broker < 2; kills_broker++) {
        struct fixture *form = form_at(kills_broker ? "700,100" : "100,100");
        assert_success(ui("get-value", "100", ON(form), AS("a")));
        DWORD victim = kills_broker ? broker_pid() : worker_pid(form->pid);
        struct child *client = start_held_click(form);
        end_process(victim);
        assert_error(client, "outcome_unknown");
        WAIT_UNTIL(GetAsyncKeyState(VK_SHIFT) >= 0 && GetAsyncKeyState(VK_CONTROL) >= 0);
        fixture_command(form, "unfreeze");
    }
}

TEST(touch_and_pen_are_injected_or_say_that_they_cannot_be)
{
    struct fixture *fixture = canvas();
    bool supported = GetProcAddress(GetModuleHandleW(L"user32.dll"), "InjectSyntheticPointerInput") != NULL;
    for (int i = 0; i < 2; i++) {
        struct child *tap = ui(i ? "pen" : "touch", "130", ON(fixture), AS("a"));
        if (supported)
            fixture_wait(fixture, "mouse-up left", i + 1);
        else
            assert_error(tap, "injection_unsupported");
    }
}

TEST(launch_passes_arguments_and_close_waits_until_the_window_is_gone)
{
    const char *title = "a \"quoted\\\" 日本 title\\";
    hold_turn("other");
    struct child *launch =
        ui_start("launch", AS("a"), "--", harness_program("tests\\fixture-classic.exe"), "--stay", "--title", title);
    await_waiters(1);
    assert_int_equal(cJSON_GetArraySize(ui("list-windows", "-a", "fixture-classic", "--json")->json), 0);
    yield_turn("other");
    const cJSON *launched = assert_success(launch)->json;
    const char *window = harness_format("%d", json_int(launched, "hwnd"));
    assert_success(ui("close", "-w", window, AS("a")));
    assert_string_equal(json_text(launched, "windowTitle"), title);
    assert_false(IsWindowVisible(json_handle(launched, "hwnd")));

    assert_string_equal(
        json_text(assert_error(ui("launch", AS("a"), "no-such-program"), "launch_failed")->error, "outcome"),
        "refused");
}

TEST(a_suspended_client_launches_nothing_and_gives_up_the_turn)
{
    struct fixture *form = form_at("100,100");
    hold_turn("other");
    struct child *launch = ui_start("launch", AS("a"), "--", harness_program("tests\\fixture-drawn.exe"));
    await_waiters(1);
    child_suspend(launch);
    struct child *next = start_submit(form, "b");
    await_waiters(2);
    yield_turn("other");
    assert_success(next);
    child_resume(launch);
    assert_string_equal(json_text(assert_error(launch, "launch_failed")->error, "outcome"), "refused");
    assert_int_equal(cJSON_GetArraySize(ui("list-windows", "-a", "fixture-drawn", "--json")->json), 0);
}

TEST(close_names_the_dialog_in_the_way_and_force_ends_the_process)
{
    struct fixture *asking = form_at("100,100"), *frozen = form_at("700,100");
    fixture_command(asking, "confirm-close");
    const cJSON *blocked = assert_error(ui("close", ON(asking), AS("a")), "close_blocked")->error;
    assert_string_equal(harness_format("%d", json_int(json_get(blocked, "blockedBy"), "hwnd")),
                        fixture_wait(asking, "dialog-opened", 1));
    assert_true(json_flag(assert_success(ui("close", "-a", asking->pid_text, "--force", AS("a")))->json, "forced"));
    assert_false(child_running(asking->child));

    fixture_command(frozen, "freeze");
    assert_error(ui("close", ON(frozen), "-t", "100", AS("a")), "close_blocked");
    assert_success(ui("close", ON(frozen), "-t", "100", "--force", AS("a")));
    assert_false(child_running(frozen->child));
}

TEST(unicode_text_is_paced_for_the_editor_that_needs_it)
{
    struct fixture *fixture = fixture_classic("--scene", "hasty");
    assert_success(ui("send-keys", "a中文字b日本語", "--verbatim", VIA_INPUT, ON(fixture), AS("a")));
    assert_events(fixture, "garbled", 0);
    assert_events(fixture, "char", 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(clicks_land_where_they_say),
        E2E_TEST(a_click_takes_the_middle_button_a_count_and_modifiers),
        E2E_TEST(relative_points_count_from_the_corner_of_the_screenshot),
        E2E_TEST(hover_and_the_wheel_reach_the_element),
        E2E_TEST(a_drag_presses_moves_and_releases),
        E2E_TEST(each_guard_refuses_before_anything_is_sent),
        E2E_TEST(a_minimized_window_is_restored_for_a_click),
        E2E_TEST(a_date_picker_last_tells_its_application_the_wanted_date),
        E2E_TEST(ten_thousand_characters_arrive_whole_as_real_input),
        E2E_TEST(ten_thousand_characters_arrive_whole_as_messages),
        E2E_TEST(keys_and_text_stay_in_order_and_chords_really_hold_their_modifier),
        E2E_TEST(typing_stops_when_the_foreground_is_lost_and_says_how_far_it_got),
        E2E_TEST(no_button_stays_down_after_a_cancel),
        E2E_TEST(no_button_stays_down_after_the_client_is_killed),
        E2E_TEST(no_button_stays_down_after_the_worker_is_killed),
        E2E_TEST(no_button_stays_down_after_the_broker_is_killed),
        E2E_TEST(no_modifier_stays_down_after_the_worker_or_the_broker_is_killed),
        E2E_TEST(touch_and_pen_are_injected_or_say_that_they_cannot_be),
        E2E_TEST(launch_passes_arguments_and_close_waits_until_the_window_is_gone),
        E2E_TEST(a_suspended_client_launches_nothing_and_gives_up_the_turn),
        E2E_TEST(close_names_the_dialog_in_the_way_and_force_ends_the_process),
        E2E_TEST(unicode_text_is_paced_for_the_editor_that_needs_it),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
