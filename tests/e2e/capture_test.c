/* `screenshot` and the helper's `capture`, with Windows.Graphics.Capture and without it. */
#include "client/output/output_files.h"
#include "common/win/wine.h"
#include "service/digest.h"
#include "tests/e2e/pixels.h"

#include <wincrypt.h>

#define SHOT harness_path("shot.png")
#define start_shot(...) ui_start("screenshot", "-o", SHOT, AS("camera"), __VA_ARGS__)
#define shoot(...) assert_success(start_shot(__VA_ARGS__))->json

/* Windows has this entry point, and so has the stand-in. Wine does not. */
static const char *expected_mode(void)
{
    return GetProcAddress(LoadLibraryW(L"d3d11.dll"), "CreateDirect3D11DeviceFromDXGIDevice") ? "wgc" : "printwindow";
}

static struct fixture *default_scene(void)
{
    return fixture_start("classic", NULL);
}

/* The lime panel is whole, and exactly where the result's origin says. */
static void assert_panel(const struct fixture *fixture, const cJSON *placed)
{
    struct image image = pixels_load(SHOT);
    RECT panel = pixels_panel(fixture);
    int x = panel.left - json_int(placed, "originX") + json_int(placed, "imageX");
    int y = panel.top - json_int(placed, "originY") + json_int(placed, "imageY");
    assert_int_equal(pixels_count(image, LIME, 0), PANEL_AREA);
    assert_int_equal(pixels_at(image, x, y), LIME);
    assert_int_equal(pixels_at(image, x + PANEL_WIDTH - 1, y + PANEL_HEIGHT - 1), LIME);
}

TEST(the_desktop_is_captured_with_its_monitors)
{
    struct fixture *fixture = default_scene();
    assert_success(ui("set-window", "--at", "400,300", ON(fixture), AS("camera")));
    const cJSON *whole = shoot("--desktop"), *monitors = json_get(whole, "monitors");
    RECT panel = pixels_panel(fixture);
    assert_int_equal(
        pixels_at(pixels_load(SHOT), panel.left - json_int(whole, "originX"), panel.top - json_int(whole, "originY")),
        LIME);
    assert_int_equal(pixels_load(SHOT).width, GetSystemMetrics(SM_CXVIRTUALSCREEN));
    assert_int_equal(cJSON_GetArraySize(monitors), GetSystemMetrics(SM_CMONITORS));
    assert_int_equal(json_int(monitors->child, "height"), GetSystemMetrics(SM_CYSCREEN));
    assert_true(json_flag(monitors->child, "isPrimary") && json_real(monitors->child, "scale") >= 1);

    const cJSON *shrunk = shoot("--desktop", "--monitor", "1", "--max-edge", "640");
    assert_int_equal(pixels_load(SHOT).width, 640);
    assert_float_equal(json_real(shrunk, "scale"), 640.0 / GetSystemMetrics(SM_CXSCREEN), 0.001);
    assert_error(start_shot("--desktop", "--monitor", "200"), "no_target");
    assert_error(start_shot("--monitor", "1"), "invalid_arguments");
    assert_error(start_shot("--desktop", ON(fixture)), "invalid_arguments");
}

TEST(a_covered_window_comes_out_as_itself_and_only_the_screen_shows_the_cover)
{
    struct fixture *fixture = default_scene();
    fixture_command(fixture, "cover");
    cJSON *result = shoot(ON(fixture));
    assert_panel(fixture, result);
    assert_int_equal(json_int(result, "width"), fixture->capture_width);
    assert_int_equal(pixels_load(SHOT).height, fixture->capture_height);
    assert_true(pixels_count(pixels_load(SHOT), RED, 0) < 100);
    assert_string_equal(json_text(result, "mode"), expected_mode());

    assert_string_equal(json_text(shoot(ON(fixture), "--capture-screen"), "mode"), "screen");
    assert_int_equal(pixels_count(pixels_load(SHOT), LIME, 0), 0);
    assert_true(pixels_count(pixels_load(SHOT), RED, 0) > PANEL_AREA);
}

TEST(a_frozen_application_is_still_captured)
{
    struct fixture *fixture = default_scene();
    fixture_command(fixture, "freeze");
    assert_error(ui("inspect", ON(fixture), AS("camera"), "--request-timeout", "300", "--provider", "win32"),
                 "target_not_responding");
    assert_panel(fixture, shoot(ON(fixture)));
}

TEST(a_window_that_capture_refuses_is_read_from_its_own_surface)
{
    struct fixture *fixture = default_scene();
    SetWindowLongW(fixture->window, GWL_EXSTYLE, WS_EX_TOOLWINDOW);
    fixture_command(fixture, "cover");
    cJSON *result = shoot(ON(fixture));
    assert_panel(fixture, result);
    /* Windows takes some tool windows, and the stand-in none. */
    bool says_refused = json_has(result, "warnings");
    assert_string_equal(json_text(result, "mode"), says_refused ? "printwindow" : expected_mode());
    if (wine_is_host())
        assert_string_equal(json_text(result, "mode"), "printwindow");
}

TEST(colours_are_true_on_an_hdr_monitor)
{
    static const wchar_t white_level[] = L"capture-stand-in.sdr-white-level";
    struct fixture *fixture = default_scene();
    SetPropW(GetDesktopWindow(), white_level, ULongToHandle(3000));
    struct child *shot = child_finish(start_shot(ON(fixture)));
    RemovePropW(GetDesktopWindow(), white_level);
    assert_panel(fixture, assert_success(shot)->json);
    assert_string_equal(json_text(shot->json, "mode"), expected_mode());
}

TEST(the_format_is_the_one_that_the_name_asks_for)
{
    struct fixture *fixture = default_scene();
    const char *jpeg = harness_path("shot.JPG"), *unnamed = harness_path("shot.tmp1");
    assert_success(ui("screenshot", ON(fixture), "-o", jpeg));
    assert_memory_equal(harness_read_file(jpeg, NULL), "\xff\xd8\xff", 3);
    assert_true(pixels_count(pixels_load(jpeg), LIME, 20) > PANEL_AREA / 2);
    assert_success(ui("screenshot", ON(fixture), "-o", unnamed));
    assert_memory_equal(harness_read_file(unnamed, NULL), "\x89PNG", 4);
    assert_error(ui("screenshot", ON(fixture), "-o", harness_path("other.webp"), "--json"), "invalid_arguments");
    assert_error(ui("record", ON(fixture), "-o", harness_path("other.gif"), "--json"), "invalid_arguments");
    assert_int_equal(count_files("other.*"), 0);
}

static DWORD WINAPI show_black_window(void *shown)
{
    WNDCLASSW class = {
        .lpfnWndProc = DefWindowProcW, .hbrBackground = GetStockObject(BLACK_BRUSH), .lpszClassName = L"Unpainted"};
    RegisterClassW(&class);
    HWND window =
        CreateWindowW(class.lpszClassName, L"", WS_POPUP | WS_VISIBLE, 700, 100, 200, 100, NULL, NULL, NULL, NULL);
    UpdateWindow(window);
    SetForegroundWindow(window);
    *(HWND volatile *)shown = window;
    for (MSG message; IsWindow(window) && GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    return 0;
}

TEST(a_blank_frame_is_an_error_and_leaves_the_old_file)
{
    static HWND volatile window;
    CloseHandle(CreateThread(NULL, 0, show_black_window, (void *)&window, 0, NULL));
    WAIT_UNTIL(window);
    write_file(SHOT, "old");
    struct child *shot = child_finish(start_shot("-w", harness_format("%lu", HandleToULong(window))));
    PostMessageW(window, WM_CLOSE, 0, 0);
    assert_error(shot, "capture_unavailable");
    assert_string_equal(harness_read_file(SHOT, NULL), "old");
    assert_int_equal(count_files("*.tmp"), 0);
}

TEST(an_element_or_a_child_window_is_cut_out)
{
    struct fixture *fixture = default_scene();
    cJSON *result = shoot(ON(fixture), "98", "--provider", "win32");
    assert_string_equal(json_text(result, "elementId"), "98");
    assert_int_equal(json_int(result, "width") * json_int(result, "height"), PANEL_AREA);
    assert_panel(fixture, result);

    result = shoot("-w", harness_format("%lu", HandleToULong(GetDlgItem(fixture->window, 98))));
    assert_int_equal(json_int(result, "width"), PANEL_WIDTH);
    assert_panel(fixture, result);

    assert_error(start_shot(ON(fixture), "missing"), "element_not_found");
    fixture_command(fixture, "resize 300,100");
    assert_error(start_shot(ON(fixture), "98", "--provider", "win32"), "element_not_found");
    assert_int_equal(pixels_load(SHOT).width, PANEL_WIDTH);
}

TEST(a_scaled_and_annotated_image_maps_back_to_the_screen)
{
    struct fixture *fixture = default_scene();
    cJSON *result = shoot(ON(fixture), "--max-edge", "240", "--annotate");
    struct image image = pixels_load(SHOT);
    double scale = json_real(result, "scale");
    assert_int_equal(image.width, 240);
    assert_int_equal((int)(scale * fixture->capture_width + 0.5), 240);
    RECT panel = pixels_panel(fixture);
    assert_int_equal(pixels_at(image, (int)((panel.left + 8 - json_int(result, "originX")) * scale),
                               (int)((panel.bottom - 8 - json_int(result, "originY")) * scale)),
                     LIME);

    const cJSON *button = cJSON_GetArrayItem(json_get(result, "annotations"), 1);
    assert_int_equal(json_int(button, "number"), 2);
    int x = (int)((json_int(button, "x") - json_int(result, "originX")) * scale + 0.5);
    int y = (int)((json_int(button, "y") - json_int(result, "originY")) * scale + 0.5);
    assert_int_equal(pixels_at(image, x, y), 0x0050d0);
    assert_success(ui("invoke", json_text(button, "selector"), ON(fixture), AS("camera")));
    assert_events(fixture, "invoked button", 1);
}

TEST(several_windows_make_a_composite)
{
    struct fixture *fixture = default_scene();
    fixture_command(fixture, "cover");
    fixture_command(fixture, "resize 300,240");
    cJSON *result = shoot("-a", fixture->pid_text), *windows = json_get(result, "windows");
    assert_int_equal(cJSON_GetArraySize(windows), 2);
    const cJSON *cover = windows->child, *own = cover->next;
    struct image image = pixels_load(SHOT);
    int gap = json_int(cover, "width");
    assert_ptr_equal(json_handle(own, "hwnd"), fixture->window);
    assert_int_equal(image.width, gap + 8 + json_int(own, "width"));
    assert_int_equal(image.height, json_int(cover, "height") + 28);
    assert_int_equal(pixels_at(image, 0, 27), 0x323232);
    assert_int_equal(pixels_at(image, 0, 28), RED);
    assert_int_equal(pixels_at(image, gap, 0), 0x1e1e1e);
    assert_panel(fixture, own);
}

TEST(a_window_brings_those_that_it_owns_and_the_screen_takes_only_one)
{
    struct fixture *fixture = form_at("100,100");
    assert_success(ui("invoke", "Open window", ON(fixture), AS("camera")));
    assert_int_equal(cJSON_GetArraySize(json_get(shoot(ON(fixture)), "windows")), 2);
    assert_error(start_shot("-a", fixture->pid_text, "--capture-screen"), "invalid_arguments");
    cJSON *result = shoot("-a", fixture->pid_text, "Tool action");
    assert_ptr_not_equal(json_handle(result, "hwnd"), fixture->window);
    assert_int_equal(json_int(result, "width"), 130);
}

TEST(it_disturbs_nobody_and_waits_for_a_turn_only_to_restore_or_activate)
{
    struct fixture *fixture = default_scene(), *other = form_at("700,100");
    hold_turn("holder");
    assert_panel(fixture, shoot(ON(fixture)));
    assert_ptr_equal(GetForegroundWindow(), other->window);

    fixture_command(fixture, "minimize");
    struct child *cancelled = start_shot(ON(fixture));
    await_waiters(1);
    child_interrupt(cancelled);
    assert_exit(cancelled, 130);
    assert_string_equal(json_text(json_get(broker_status(), "holder"), "state"), "holding");

    struct child *waiting = start_shot(ON(fixture));
    await_waiters(1);
    assert_true(IsIconic(fixture->window));
    yield_turn("holder");
    assert_panel(fixture, assert_success(waiting)->json);
    assert_out_contains(waiting, "has been restored");

    fixture_command(other, "activate");
    assert_panel(fixture, shoot(ON(fixture), "--focus"));
    assert_ptr_equal(GetForegroundWindow(), fixture->window);
}

TEST(an_unwritable_path_fails_before_any_broker_starts)
{
    const char *file = harness_path("file"), *folder = harness_path("folder");
    HANDLE in_use = CreateFileW(harness_wide(file), GENERIC_READ, FILE_SHARE_READ, NULL, CREATE_NEW, 0, NULL);
    assert_true(CreateDirectoryW(harness_wide(folder), NULL));
    for (const char *const *path = ARGS(file, folder, harness_path("file\\below.png"), harness_path("a?.png"),
                                        harness_path("file:stream"), "NUL", harness_path("new\\"));
         *path; path++) {
        assert_error(ui("screenshot", "-a", "anything", "-o", *path, "--json"), "output_unwritable");
    }
    assert_error(ui("record", "-a", "anything", "-o", folder, "--overwrite", "--json"), "output_unwritable");
    CloseHandle(in_use);
    assert_null(broker_status());
}

TEST(missing_folders_are_made)
{
    struct fixture *fixture = default_scene();
    const char *path = harness_path("caf\xc3\xa9\\deep\\shot.png");
    assert_out_contains(assert_success(ui("screenshot", ON(fixture), "-o", path)), "caf\xc3\xa9\\deep\\shot.png (");
    assert_int_equal(pixels_count(pixels_load(path), LIME, 0), PANEL_AREA);
    assert_int_equal(count_files("caf\xc3\xa9\\deep\\*"), 1);
}

static cJSON *ask_helper(struct child *helper, const char *method, const struct fixture *fixture,
                         const char *generation)
{
    child_write(
        helper,
        harness_format(
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":{\"hwnd\":%s,\"windowGeneration\":\"%s\"}}\n",
            method, fixture->handle_text, generation));
    return json_get(cJSON_Parse(child_read_line(helper, CHILD_OUT)), "result");
}

TEST(the_helper_captures_the_window_that_it_observed_and_no_successor)
{
    struct fixture *fixture = default_scene();
    struct child *helper = child_start(harness_program("winapp-broker.exe"), ARGS("helper"), NULL);
    const char *generation =
        json_text(json_get(ask_helper(helper, "observe", fixture, ""), "target"), "windowGeneration");
    fixture_command(fixture, "cover");
    cJSON *frame = json_get(ask_helper(helper, "capture", fixture, generation), "frame");

    DWORD size = (DWORD)json_int(frame, "bytes");
    BYTE *png = harness_keep(memory_new(size, 1)), digest[DIGEST_SIZE];
    char digest_text[2 * DIGEST_SIZE + 1];
    assert_true(CryptStringToBinaryA(json_text(frame, "base64"), 0, CRYPT_STRING_BASE64, png, &size, NULL, NULL));
    digest_of(png, size, digest);
    digest_to_hex(digest, sizeof digest, digest_text);
    assert_string_equal(json_text(frame, "sha256"), digest_text);
    assert_memory_equal(png + 24, "\x08\x06", 2); /* 8-bit RGBA */
    struct error error;
    assert_true(output_file_write(SHOT, png, size, &error));
    assert_int_equal(pixels_count(pixels_load(SHOT), LIME, 0), PANEL_AREA);
    assert_int_equal(pixels_load(SHOT).pixels[0] >> 24, 255);

    fixture_command(fixture, "minimize");
    assert_string_equal(json_text(ask_helper(helper, "capture", fixture, generation), "status"), "unavailable");
    fixture_command(fixture, "reuse-handle");
    assert_string_equal(json_text(ask_helper(helper, "capture", fixture, generation), "reason"),
                        "capture_unavailable:stale_target_window_generation");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(the_desktop_is_captured_with_its_monitors),
        E2E_TEST(a_covered_window_comes_out_as_itself_and_only_the_screen_shows_the_cover),
        E2E_TEST(a_frozen_application_is_still_captured),
        E2E_TEST(a_window_that_capture_refuses_is_read_from_its_own_surface),
        E2E_TEST(colours_are_true_on_an_hdr_monitor),
        E2E_TEST(the_format_is_the_one_that_the_name_asks_for),
        E2E_TEST(a_blank_frame_is_an_error_and_leaves_the_old_file),
        E2E_TEST(an_element_or_a_child_window_is_cut_out),
        E2E_TEST(a_scaled_and_annotated_image_maps_back_to_the_screen),
        E2E_TEST(several_windows_make_a_composite),
        E2E_TEST(a_window_brings_those_that_it_owns_and_the_screen_takes_only_one),
        E2E_TEST(it_disturbs_nobody_and_waits_for_a_turn_only_to_restore_or_activate),
        E2E_TEST(an_unwritable_path_fails_before_any_broker_starts),
        E2E_TEST(missing_folders_are_made),
        E2E_TEST(the_helper_captures_the_window_that_it_observed_and_no_successor),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
