/* `record` as its caller and other owners see it, judged by the pixels of --frames. tests/video/ decodes the video. */
#include "client/output/frame_folder.h"
#include "tests/e2e/pixels.h"

#define VIDEO harness_path("film.mp4")
#define start_record(...) ui_start("record", "-o", VIDEO, AS("camera"), __VA_ARGS__)

enum {
    JPEG_TOLERANCE = 40
};

static struct child *started(struct child *recording)
{
    child_wait_line(recording, CHILD_ERR, "recording-started");
    return recording;
}

/* The folder of a recording that is still running, or that failed. */
static const char *staging_folder(void)
{
    WIN32_FIND_DATAW entry;
    HANDLE search;
    wchar_t *pattern = harness_wide(harness_path("film.frames.partial-*"));
    WAIT_UNTIL((search = FindFirstFileW(pattern, &entry)) != INVALID_HANDLE_VALUE);
    FindClose(search);
    return harness_path(harness_keep(wide_to_text(entry.cFileName)));
}

/* The last whole line of the index that contains `part`, or NULL. */
static cJSON *last_sample(const char *folder, const char *part)
{
    const char *index = harness_read_file(harness_format("%s\\frames.ndjson", folder), NULL), *found = NULL;
    for (const char *line = index, *end; line && (end = strchr(line, '\n')) != NULL; line = end + 1)
        if (strstr(line, part) && strstr(line, part) < end)
            found = line;
    return found ? cJSON_Parse(found) : NULL;
}

static struct image frame_of(const char *folder, const char *part)
{
    cJSON *sample;
    WAIT_UNTIL((sample = last_sample(folder, part)) != NULL);
    return pixels_load(harness_format("%s\\%s", folder, json_text(sample, "file")));
}

static int showing(uint32_t colour)
{
    Sleep(30); /* each look keeps an image until teardown */
    return pixels_count(frame_of(staging_folder(), "file"), colour, JPEG_TOLERANCE);
}

static bool shows_panel(int area)
{
    return abs(showing(LIME) - area) < area / 6;
}

TEST(a_recording_pins_its_owner_who_clicks_while_another_waits)
{
    struct fixture *fixture = form_at("100,100");
    struct child *recording = started(start_record(ON(fixture), "--cursor", "--frames"));
    struct child *rival = start_submit(fixture, "rival");
    await_waiters(1);
    cJSON *click = assert_success(ui("click", "Submit", ON(fixture), AS("camera")))->json;
    assert_events(fixture, "invoked button", 1);
    assert_true(pixels_count(frame_of(staging_folder(), "clicks"), 0xff2d8c, 70) > 50);
    const cJSON *mark = json_get(last_sample(staging_folder(), "clicks"), "clicks")->child;
    RECT window;
    GetWindowRect(fixture->window, &window);
    assert_int_equal(json_int(mark, "y"), json_int(click, "y") - window.top);
    assert_string_equal(json_text(json_get(broker_status(), "holder"), "state"), "running");

    assert_success(recording);
    yield_turn("camera");
    assert_success(rival);
    assert_events(fixture, "invoked button", 2);
}

TEST(ctrl_c_finishes_the_file_and_renews_the_grace)
{
    struct fixture *fixture = form_at("100,100");
    struct child *recording = started(start_record(ON(fixture), "--duration-sec", "600"));
    struct child *rival = start_submit(fixture, "rival");
    await_waiters(1);
    child_interrupt(recording);
    assert_string_equal(json_text(assert_success(recording)->json, "stopReason"), "cancelled");
    size_t size;
    const char *video = harness_read_file(VIDEO, &size);
    assert_memory_equal(video + size - 12, "mfro", 4);
    assert_true(json_int(coordination_of(assert_success(rival)), "waitedMs") >= 4000);
}

TEST(a_covered_window_is_filmed_and_letterboxed_until_it_closes)
{
    struct fixture *fixture = fixture_start("classic", NULL);
    int width = fixture->capture_width, height = fixture->capture_height;
    fixture_command(fixture, "cover");
    struct child *recording = started(start_record(ON(fixture), "--frames"));
    assert_true(shows_panel(PANEL_AREA));
    assert_true(showing(RED) < 100);

    fixture_command(fixture, "resize %d,%d", 2 * width, height);
    WAIT_UNTIL(shows_panel(PANEL_AREA / 4) && abs(showing(0) - width * height / 2) < 4000);
    fixture_command(fixture, "resize %d,%d", width / 2, height);
    WAIT_UNTIL(shows_panel(PANEL_AREA) && abs(showing(0) - width * height / 2) < 4000);

    fixture_command(fixture, "close-window");
    cJSON *result = assert_success(child_wait(recording))->json;
    assert_string_equal(json_text(result, "stopReason"), "target_closed");
    assert_int_equal(frame_of(harness_path("film.frames"), "file").width, json_int(result, "width"));
}

TEST(an_owned_popup_is_drawn_in_while_it_is_open)
{
    struct fixture *fixture = form_at("100,100");
    struct child *recording = started(start_record(ON(fixture), "--frames"));
    assert_true(showing(RED) < 2000);
    RECT place;
    GetWindowRect(fixture->window, &place);
    WNDCLASSW class = {
        .lpfnWndProc = DefWindowProcW, .hbrBackground = CreateSolidBrush(RGB(255, 0, 0)), .lpszClassName = L"Owned"};
    RegisterClassW(&class);
    HWND popup = CreateWindowExW(WS_EX_NOACTIVATE, class.lpszClassName, L"", WS_POPUP, place.left + 40, place.top + 40,
                                 100, 100, fixture->window, NULL, NULL, NULL);
    ShowWindow(popup, SW_SHOWNOACTIVATE);
    for (int64_t deadline = clock_now() + HARNESS_PATIENCE; showing(RED) < 9000; assert_true(clock_now() < deadline))
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageW(&message);
    DestroyWindow(popup);
    WAIT_UNTIL(showing(RED) < 2000);
    child_write(recording, "\n");
    assert_success(child_wait(recording));
}

TEST(a_still_element_gives_one_image_and_a_true_manifest)
{
    struct fixture *fixture = fixture_start("classic", NULL);
    cJSON *result =
        assert_success(start_record(ON(fixture), "98", "--provider", "win32", "--frames", "--duration-sec", "1"))->json;
    cJSON *artifacts = json_get(result, "frameArtifacts");
    cJSON *manifest = cJSON_Parse(harness_read_file(json_text(artifacts, "manifest"), NULL));
    size_t size;
    harness_read_file(VIDEO, &size);
    assert_int_equal(json_int(result, "fileSize"), size);
    assert_string_equal(json_text(result, "stopReason"), "duration_elapsed");
    assert_int_equal(json_int(result, "width"), PANEL_WIDTH);
    assert_int_equal(json_int(result, "height"), 64);
    assert_int_equal(json_int(artifacts, "images"), 1);
    assert_int_equal(json_int(artifacts, "samples"), json_int(result, "frames"));
    assert_string_equal(json_text(manifest, "status"), "complete");
    assert_int_equal(json_int(json_get(manifest, "video"), "frameCount"), json_int(result, "frames"));
    assert_int_equal(json_int(last_sample(json_text(artifacts, "directory"), "file"), "sampleIndex"),
                     json_int(result, "frames") - 1);
    assert_true(pixels_count(frame_of(json_text(artifacts, "directory"), "file"), LIME, JPEG_TOLERANCE) >
                PANEL_AREA * 3 / 4);
    assert_int_equal(count_files("film.*"), 2);
}

TEST(nothing_is_replaced_without_overwrite_or_before_there_is_a_picture)
{
    struct fixture *fixture = form_at("100,100");
    write_file(VIDEO, "old");
    assert_error(start_record(ON(fixture)), "output_exists");
    assert_null(broker_status());
    assert_error(start_record(ON(fixture), "Duplicate", "--overwrite"), "ambiguous_selector");
    assert_string_equal(harness_read_file(VIDEO, NULL), "old");

    /* The end of stdin stops it, though not before the first frame. */
    assert_true(json_int(assert_success(start_record(ON(fixture), "--overwrite", "--frames"))->json, "frames") > 0);
    assert_memory_equal(harness_read_file(VIDEO, NULL) + 4, "ftyp", 4);
    assert_true(DeleteFileW(harness_wide(VIDEO)));
    assert_error(start_record(ON(fixture), "--frames"), "output_exists");
    assert_success(start_record(ON(fixture), "--overwrite", "--frames"));
    assert_int_equal(count_files("film.frames.previous-*"), 1);
}

TEST(a_file_that_appears_while_it_waits_is_kept_and_so_are_the_frames)
{
    struct fixture *fixture = form_at("100,100");
    hold_turn("holder");
    struct child *recording = start_record(ON(fixture), "--frames");
    await_waiters(1);
    write_file(VIDEO, "another agent's");
    yield_turn("holder");
    cJSON *remains = json_get(assert_error(child_wait(recording), "partial_output")->error, "partialOutput");
    assert_string_equal(harness_read_file(VIDEO, NULL), "another agent's");
    assert_false(json_has(remains, "videoPath"));
    cJSON *manifest = cJSON_Parse(
        harness_read_file(harness_format("%s\\manifest.json", json_text(remains, "framesDirectory")), NULL));
    assert_string_equal(json_text(json_get(manifest, "video"), "status"), "failed");
    assert_string_equal(json_text(manifest, "stopReason"), "mp4_failed");
}

TEST(frames_stop_at_their_limit)
{
    struct frame_folder folder;
    struct buffer jpeg = {0};
    buffer_repeat(&jpeg, 'x', 1000);
    frame_folder_init(&folder, VIDEO);
    folder.limit = (1 << 20) + 2500;
    for (int i = 0; i < 4; i++)
        frame_folder_add(&folder, NULL, &jpeg);
    assert_true(folder.truncated);
    assert_true(frame_folder_seal(&folder, cJSON_CreateObject()) && frame_folder_publish(&folder, false));
    assert_int_equal(count_files("film.frames\\frames\\*.jpg"), 2);
    frame_folder_free(&folder);
    buffer_free(&jpeg);
}

TEST(a_window_that_is_too_wide_for_the_encoder_is_scaled_with_a_warning)
{
    struct fixture *fixture = form_at("0,100");
    /* Without WM_WINDOWPOSCHANGING, nothing keeps it to the size of the screen. */
    assert_true(SetWindowPos(fixture->window, NULL, 0, 0, 5120, 300, SWP_NOMOVE | SWP_NOZORDER | SWP_NOSENDCHANGING));
    struct child *recording = assert_success(start_record(ON(fixture), "--duration-sec", "1", "--fps", "2"));
    assert_int_equal(json_int(recording->json, "width"), 4096);
    assert_out_contains(recording, "scaled to 4096x");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        E2E_TEST(a_recording_pins_its_owner_who_clicks_while_another_waits),
        E2E_TEST(ctrl_c_finishes_the_file_and_renews_the_grace),
        E2E_TEST(a_covered_window_is_filmed_and_letterboxed_until_it_closes),
        E2E_TEST(an_owned_popup_is_drawn_in_while_it_is_open),
        E2E_TEST(a_still_element_gives_one_image_and_a_true_manifest),
        E2E_TEST(nothing_is_replaced_without_overwrite_or_before_there_is_a_picture),
        E2E_TEST(a_file_that_appears_while_it_waits_is_kept_and_so_are_the_frames),
        E2E_TEST(frames_stop_at_their_limit),
        E2E_TEST(a_window_that_is_too_wide_for_the_encoder_is_scaled_with_a_warning),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
