/* The person comes first. This program plays the person, with SendInput of its own. */
#include "tests/e2e/agents.h"

#define AT_ONCE "--queue-timeout", "0"

enum {
    LONG_QUIET_MS = 600000
};

enum hand {
    HAND_ON_KEY,
    HAND_ON_MOUSE,
    HAND_ON_SCREEN_KEYBOARD,
    HAND_COUNT
};

static void person_acts(enum hand hand)
{
    INPUT events[2] = {{.type = INPUT_KEYBOARD, .ki.wVk = VK_F9}};
    if (hand == HAND_ON_SCREEN_KEYBOARD)
        events[0].ki = (KEYBDINPUT){.wScan = 0x4E2D, .dwFlags = KEYEVENTF_UNICODE};
    events[1] = events[0];
    events[1].ki.dwFlags |= KEYEVENTF_KEYUP;
    if (hand == HAND_ON_MOUSE)
        events[0] = events[1] = (INPUT){.type = INPUT_MOUSE, .mi = {.dx = 3, .dy = 2, .dwFlags = MOUSEEVENTF_MOVE}};
    assert_int_equal(SendInput(2, events, sizeof *events), 2);
}

static void configure(const char *key, const char *value)
{
    assert_success(ui("broker", "config", key, value));
}

/* Ends whatever wait the person has caused, even one from an earlier test. */
static void let_person_leave(void)
{
    configure("person-quiet-ms", "1");
    WAIT_UNTIL(!json_flag(broker_status(), "personActive"));
}

static struct fixture *canvas_in_use(void)
{
    struct fixture *fixture = fixture_classic("--scene", "canvas", "--at", "100,100");
    configure("person-quiet-ms", "300");
    assert_success(ui("click", "130", ON(fixture), AS("a")));
    return fixture;
}

static struct child *act_until_it_ends(struct child *command, enum hand hand)
{
    do
        person_acts(hand);
    while (WaitForSingleObject(command->process, 50) == WAIT_TIMEOUT);
    return command;
}

/* Under the long quiet time. */
static int ms_since_person(void)
{
    return LONG_QUIET_MS - json_int(broker_status(), "quietInMs");
}

static void demand_long_quiet(void)
{
    configure("person-quiet-ms", harness_format("%d", LONG_QUIET_MS));
}

/* Input from before `began` cannot make this true, however long the status takes. */
static bool acts_and_is_seen(enum hand hand, int64_t began)
{
    person_acts(hand);
    int64_t acted_for = clock_now() - began;
    return ms_since_person() < acted_for;
}

/* The person then counts as there until let_person_leave(). */
static void let_person_come(enum hand hand)
{
    demand_long_quiet();
    int64_t began = clock_now();
    WAIT_UNTIL(acts_and_is_seen(hand, began));
}

TEST(an_action_waits_for_the_person_and_says_so_everywhere)
{
    struct fixture *form = form_at("100,100"), *theirs = form_at("700,100");
    fixture_command(theirs, "activate");
    let_person_come(HAND_ON_KEY);
    struct child *click = ui_start("click", "Submit", ON(form), "--owner", "a");
    child_wait_line(click, CHILD_ERR, "waits for the person");
    const cJSON *waiter = cJSON_GetArrayItem(json_get(broker_status(), "waiters"), 0);
    assert_string_equal(json_text(waiter, "reason"), "person");
    assert_true(json_int(waiter, "personMs") > 0);
    assert_out_contains(ui("broker", "status"), "A person is active");

    assert_err_contains(assert_error(ui("set-value", "100", "x", ON(form), AT_ONCE, AS("b")), "queue_timeout"),
                        "person");
    assert_success(ui("set-value", "100", "quietly", "--background", ON(form), AT_ONCE, AS("b")));
    assert_success(ui("get-value", "100", ON(form), AS("c")));
    yield_turn("b");
    assert_ptr_equal(GetForegroundWindow(), theirs->window);
    assert_events(form, "invoked", 0);

    let_person_leave();
    assert_success(click);
    assert_events(form, "invoked button", 1);
    assert_out_contains(ui("broker", "log"), "for the person");
    const cJSON *waits = json_get(ui("broker", "stats", "--json")->json, "personMs");
    assert_int_equal(json_int(waits, "1000-4999") + json_int(waits, "5000-29999") + json_int(waits, "30000-119999"), 1);
    assert_success(ui("broker", "timeline", "-o", harness_path("turns.svg")));
    assert_non_null(strstr(harness_read_file(harness_path("turns.svg"), NULL), "click: person"));
}

static void check_text_is_stopped(struct fixture *fixture, const char *via, enum hand hand)
{
    enum {
        LENGTH = 30000
    };
    char *text = memset(harness_keep(memory_new(LENGTH + 1, 1)), 'x', LENGTH);
    int before = fixture_count(fixture, "char 0078");
    struct child *typing = ui_start("send-keys", text, "--verbatim", "--via", via, ON(fixture), AS("a"));
    fixture_wait(fixture, "char 0078", before + 1);
    const cJSON *error = assert_error(act_until_it_ends(typing, hand), "user_active")->error;
    assert_string_equal(json_text(error, "outcome"), "unknown");
    assert_events(fixture, "char 0078", before + json_int(error, "charactersSent"));
}

TEST(a_long_text_stops_and_says_how_much_was_sent)
{
    struct fixture *fixture = canvas_in_use();
    for (int hand = 0; hand < HAND_COUNT; hand++)
        check_text_is_stopped(fixture, "send-input", (enum hand)hand);
    check_text_is_stopped(fixture, "post-message", HAND_ON_KEY);
}

TEST(a_drag_lets_go_where_it_began)
{
    struct fixture *fixture = canvas_in_use();
    struct child *drag = ui_start("drag", "200,200", "400,300", "--dwell-ms", "50000", ON(fixture), AS("a"));
    fixture_wait(fixture, "mouse-move 400,300", 1);
    assert_int_equal(json_int(assert_error(act_until_it_ends(drag, HAND_ON_KEY), "user_active")->error, "actionsSent"),
                     20);
    assert_events(fixture, "mouse-up left 200,200", 1);
}

TEST(a_command_that_meets_the_person_before_it_acts_waits_and_acts_once)
{
    struct fixture *form = form_at("100,100");
    let_person_leave();
    fixture_command(form, "freeze");
    struct child *press = start_submit(form, "a");
    await_running("invoke");
    let_person_come(HAND_ON_KEY);
    fixture_command(form, "unfreeze");
    await_waiters(1);
    assert_events(form, "invoked", 0);
    let_person_leave();
    assert_success(press);
    assert_events(form, "invoked button", 1);
}

TEST(the_person_and_a_pause_each_count_as_an_interruption)
{
    struct fixture *fixture = canvas_in_use();
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        let_person_come((enum hand)hand);
        let_person_leave();
        assert_error(ui("send-keys", "x", "--if-uninterrupted", ON(fixture), AS("a")), "turn_interrupted");
        assert_success(ui("send-keys", "y", "--if-uninterrupted", ON(fixture), AS("a")));
    }
    assert_success(ui("broker", "pause"));
    assert_success(ui("broker", "resume"));
    end_process(broker_pid());
    assert_error(ui("send-keys", "x", "--if-uninterrupted", ON(fixture), AS("a")), "turn_interrupted");
    assert_events(fixture, "char 0078", 0);
}

static void assert_nobody_seen(struct fixture *fixture)
{
    assert_null(
        coordination_of(assert_success(ui("click", "130", ON(fixture), "--if-uninterrupted", AT_ONCE, AS("a")))));
}

TEST(our_own_input_never_counts)
{
    struct fixture *fixture = fixture_classic("--scene", "canvas", "--at", "100,100");
    assert_success(ui("hold", "--for", "300", AS("a")));
    assert_success(ui("click", "130", ON(fixture), AS("a")));
    assert_success(ui("hover", "130", "--dwell-time", "0", ON(fixture), AS("a")));
    struct child *drags = ui_start("batch", "--owner", "a");
    for (int i = 0; i < 30; i++)
        child_write(
            drags, harness_format("drag 200,%d 400,300 --if-uninterrupted -w %s\n", 200 + 9 * i, fixture->handle_text));
    assert_success(drags);
    assert_success(ui("send-keys", "é中 ctrl+a", "--via", "send-input", ON(fixture), AS("a")));
    assert_nobody_seen(fixture);
    form_at("150,150");
    assert_nobody_seen(fixture);

    assert_success(ui("send-keys", "a", "--via", "send-input", ON(fixture), AS("a")));
    end_process(broker_pid());
    assert_nobody_seen(fixture);

    struct child *drag = ui_start("drag", "210,210", "410,310", "--dwell-ms", "50000", ON(fixture), AS("a"));
    fixture_wait(fixture, "mouse-move 410,310", 1);
    end_process(broker_pid());
    assert_error(drag, "outcome_unknown");
    fixture_wait(fixture, "mouse-up left 210,210", 1);
    assert_nobody_seen(fixture);
}

TEST(an_idle_broker_tells_a_key_from_a_change_of_the_foreground)
{
    struct fixture *first = form_at("100,100");
    form_at("700,100");
    demand_long_quiet();
    int quiet_in = json_int(broker_status(), "quietInMs");
    /* Longer than a pointer event from the opening windows could account for. */
    Sleep(500);
    SetForegroundWindow(first->window);
    assert_true(json_int(broker_status(), "quietInMs") <= max(0, quiet_in - 500));
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        Sleep(1000);
        int64_t before = clock_now();
        person_acts((enum hand)hand);
        int since_person = ms_since_person();
        assert_true(since_person <= clock_now() - before + 50);
    }
}

TEST(settings_last_and_are_checked)
{
    assert_int_equal(json_int(assert_success(ui("broker", "config", "--json"))->json, "personQuietMs"), 2000);
    configure("person-quiet-ms", "0");
    assert_error(ui("broker", "config", "quiet", "1", "--json"), "invalid_arguments");
    assert_error(ui("broker", "config", "max-turn-sec", "soon", "--json"), "invalid_arguments");
    end_process(broker_pid());
    assert_out_contains(ui("broker", "config", "person-quiet-ms"), "person-quiet-ms 0");
    struct fixture *form = form_at("100,100");
    person_acts(HAND_ON_KEY);
    assert_success(ui("click", "Submit", ON(form), AT_ONCE, AS("a")));
}

static void await_turn_over_a_second_old(void)
{
    WAIT_UNTIL(json_int(json_get(broker_status(), "holder"), "heldMs") > 1200);
}

TEST(a_long_turn_ends_between_commands_but_not_in_a_batch_or_a_menu)
{
    struct fixture *form = form_at("100,100");
    configure("person-quiet-ms", "0");
    configure("max-turn-sec", "1");
    struct child *batch = ui_start("batch", "--owner", "a", "-c",
                                   harness_format("wait-for Extra -t " UNTIL_ENDED " -w %s", form->handle_text), "-c",
                                   harness_format("invoke \"Open menu\" -w %s", form->handle_text));
    await_running("wait-for");
    struct child *rival = start_submit(form, "b");
    await_waiters(1);
    await_turn_over_a_second_old();
    fixture_command(form, "add-control");
    assert_success(batch);
    assert_events(form, "invoked button", 0);

    /* A wait pins its owner's turn, so only the limit can end this one. */
    ui_start("wait-for", "Absent", "-t", UNTIL_ENDED, ON(form), AS("a"));
    await_running("wait-for");
    assert_success(ui("invoke", "Pick", ON(form), AT_ONCE, AS("a")));
    assert_success(rival);
    assert_events(form, "menu-picked", 1);
    assert_int_equal(journal_count("cause", "max_turn"), 1);
}

TEST(a_broker_takes_over_the_released_versions_store)
{
    assert_success(ui("broker", "start"));
    const wchar_t *store = harness_wide(json_text(broker_status(), "store"));
    assert_success(ui("broker", "stop"));
    assert_true(CopyFileW(L"tests\\fixtures\\stores\\format-1.db", store, FALSE));
    configure("max-turn-sec", "30");
    assert_true(json_flag(broker_status(), "paused"));
    assert_int_equal(journal_count("error", "element_not_found"), 1);
    assert_int_equal(journal_count("cause", "store_rebuilt"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(an_action_waits_for_the_person_and_says_so_everywhere),
        E2E_TEST(a_long_text_stops_and_says_how_much_was_sent),
        E2E_TEST(a_drag_lets_go_where_it_began),
        E2E_TEST(a_command_that_meets_the_person_before_it_acts_waits_and_acts_once),
        E2E_TEST(the_person_and_a_pause_each_count_as_an_interruption),
        E2E_TEST(our_own_input_never_counts),
        E2E_TEST(an_idle_broker_tells_a_key_from_a_change_of_the_foreground),
        E2E_TEST(settings_last_and_are_checked),
        E2E_TEST(a_long_turn_ends_between_commands_but_not_in_a_batch_or_a_menu),
        E2E_TEST(a_broker_takes_over_the_released_versions_store),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
