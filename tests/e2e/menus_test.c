/* menu on a classic menu bar and a classic context menu, through both providers. Wine needs the stand-ins for these. */
#include "common/base/memory.h"
#include "tests/e2e/elements.h"

static const char *const providers[] = {"uia", "win32"};

static void assert_no_menu_is_open(const struct fixture *app)
{
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    assert_true(GetGUIThreadInfo(GetWindowThreadProcessId(app->window, NULL), &thread));
    assert_false(thread.flags & GUI_INMENUMODE);
    HWND popup = FindWindowW(L"#32768", NULL);
    assert_true(!popup || !IsWindowVisible(popup));
}

TEST(nested_items_and_items_that_are_built_on_opening_are_picked_once)
{
    for (size_t i = 0; i < COUNT_OF(providers); i++) {
        struct fixture *app = fixture_classic("--scene", "common");
        ok(app, "menu", "File > Export > Picture > PNG", "--provider", providers[i]);
        assert_events(app, "menu-picked PNG", 1);
        ok(app, "menu", "File > Recent > Tuesday", "--provider", providers[i]);
        ok(app, "menu", "File > Print", "--provider", providers[i]);
        ok(app, "menu", "Sync", "--provider", providers[i]);
        ok(app, "menu", "Recent > Monday", "--on", "307", "--provider", providers[i]);
        assert_events(app, "menu-picked Monday", 1);
        assert_events(app, "menu-picked", 5);
    }
}

TEST(a_list_shows_marks_and_a_failure_leaves_no_menu_open)
{
    for (size_t i = 0; i < COUNT_OF(providers); i++) {
        struct fixture *app = fixture_classic("--scene", "common");
        ok(app, "menu", "File > Word wrap", "--provider", providers[i]);
        assert_events(app, "toggled word-wrap on", 1);
        struct child *listing = assert_success(
            ui("menu", "File", "--list", "-w", app->handle_text, "--provider", providers[i], "--owner", "test"));
        assert_out_contains(listing, "\"Word wrap\" MenuItem [on]");
        assert_out_contains(listing, "Revert MenuItem [disabled]");
        assert_no_menu_is_open(app);
        assert_error(on(app, "menu", "File > Revert", "--provider", providers[i]), "element_disabled");
        assert_error(on(app, "menu", "File > Export > Picture > GIF", "--provider", providers[i]), "element_not_found");
        assert_no_menu_is_open(app);
        assert_events(app, "menu-picked", 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(nested_items_and_items_that_are_built_on_opening_are_picked_once),
        E2E_TEST(a_list_shows_marks_and_a_failure_leaves_no_menu_open),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
