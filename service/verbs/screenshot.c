/* screenshot. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/capture/codec.h"
#include "service/capture/drawing.h"
#include "service/desktop/monitors.h"
#include "service/desktop/session.h"
#include "service/finding/lookup.h"
#include "service/views/picture.h"
#include "service/worker/handler.h"

#include <stdlib.h>

enum {
    CAPTION_LENGTH = 60,
    TIME_FOR_OUTPUT_MS = 4000 /* further windows are left out this long before the deadline */
};

/* One window's part of the screenshot. */
struct shot {
    HWND window;
    int64_t area;
    const char *title;
    const char *failure; /* why it has no image */
    enum source_mode mode;
    struct image image;
    struct box screen; /* what the image shows */
    int x, y;          /* its place in the whole, before scaling */
};

struct screenshot {
    const struct screenshot_args *args;
    struct shot *shots;
    size_t count;
    bool has_picture;
    enum source_mode mode; /* of the target's own window, if that gave a picture */
    struct image image;
    double scale;
};

/* The target's window first. */
static struct window_list related_windows(const struct target *target)
{
    struct window_list related = {0}, others = windows_beside(target->window, target->process.pid);
    bool whole_process = !target->is_explicit && !target->by_title;
    window_list_add(&related, target->window);
    for (size_t i = 0; i < others.count; i++)
        if (window_area(others.items[i]) > 0 && (whole_process || window_owned_by(others.items[i], target->window)))
            window_list_add(&related, others.items[i]);
    window_list_free(&others);
    return related;
}

/* The screen shows one region. Menus and tooltips have no caption, and are what the option is for. */
static bool check_one_region(struct call *call, const struct screenshot_args *args)
{
    if (!args->capture_screen || call->target.is_explicit || arguments_name_element(call->args) || !call->target.window)
        return true;
    struct window_list windows = related_windows(&call->target);
    size_t framed = 0;
    for (size_t i = 0; i < windows.count; i++)
        framed += (GetWindowLongW(windows.items[i], GWL_STYLE) & WS_CAPTION) == WS_CAPTION;
    window_list_free(&windows);
    if (framed <= 1)
        return true;
    error_set(&call->error, ERR_INVALID_ARGUMENTS, "--capture-screen copies one window, and the application has %zu.",
              framed);
    return error_hint(&call->error, "Choose one with -w; 'winapp-ui list-windows' shows them.");
}

static int by_descending_area(const void *a, const void *b)
{
    const struct shot *left = a, *right = b;
    if (left->area != right->area)
        return left->area < right->area ? 1 : -1;
    return HandleToULong(left->window) < HandleToULong(right->window) ? -1 : 1;
}

static bool choose_windows(struct call *call, struct element *element, struct screenshot *screenshot)
{
    struct window_list windows = {0};
    if (element || screenshot->args->capture_screen)
        window_list_add(&windows, picture_window_of(call, element));
    else
        windows = related_windows(&call->target);
    screenshot->shots = memory_new(windows.count, sizeof *screenshot->shots);
    bool ready = true;
    for (; ready && screenshot->count < windows.count; screenshot->count++) {
        HWND window = windows.items[screenshot->count];
        /* A window that will not be restored is reported in its own row. */
        ready = picture_restore(call, window) || call->error.code == ERR_TARGET_NOT_RESPONDING;
        screenshot->shots[screenshot->count] =
            (struct shot){window, window_area(window), call_own(call, window_title(window))};
    }
    qsort(screenshot->shots, screenshot->count, sizeof *screenshot->shots, by_descending_area);
    window_list_free(&windows);
    return ready;
}

static bool take_shot(struct call *call, struct screenshot *screenshot, struct shot *shot, struct element *element)
{
    struct source source = {0};
    bool is_main = screenshot->count == 1 || shot->window == call->target.window;
    if (!is_main && clock_until(call->deadline) < TIME_FOR_OUTPUT_MS)
        return error_set(&call->error, ERR_CAPTURE_UNAVAILABLE, "No time was left; raise --request-timeout.");
    enum picture_way way = is_main ? PICTURE_MAY_ACTIVATE : PICTURE_AS_IT_IS;
    bool taken =
        picture_open(call, &source, shot->window, screenshot->args->capture_screen ? PICTURE_FROM_SCREEN : way);
    struct box part = image_box(&source.image);
    if (taken && element)
        taken = picture_find_element(call, &source, element, &part);
    if (taken) {
        shot->mode = source.mode;
        if (is_main || !screenshot->has_picture)
            screenshot->mode = source.mode;
        screenshot->has_picture = true;
        if (element)
            shot->image = image_crop(&source.image, part);
        else
            image_swap(&shot->image, &source.image);
        shot->screen = (struct box){source.origin.x + part.x, source.origin.y + part.y, part.width, part.height};
    }
    source_close(&source);
    return taken;
}

static bool take_shots(struct call *call, struct screenshot *screenshot, struct element *element)
{
    for (struct shot *shot = screenshot->shots; shot < screenshot->shots + screenshot->count; shot++) {
        if (take_shot(call, screenshot, shot, element))
            continue;
        if (call->error.code != ERR_CAPTURE_UNAVAILABLE)
            return false;
        shot->failure = call_own(call, text_copy(call->error.message));
    }
    /* A handle that changed hands during the capture may have given another window's pixels. */
    return target_check(&call->target, &call->error) && screenshot->has_picture;
}

static const char *caption_of(struct call *call, const struct shot *shot)
{
    struct buffer caption = {0};
    char *whole = text_format("HWND %lu (%s)  %s", HandleToULong(shot->window), window_label(shot->window),
                              *shot->title ? call_one_line(call, shot->title) : "(no title)");
    bool too_long = text_utf16_length(whole) > CAPTION_LENGTH;
    const char *end = text_skip(whole, too_long ? CAPTION_LENGTH - 3 : SIZE_MAX);
    buffer_printf(&caption, "%.*s%s", (int)(end - whole), whole, too_long ? "..." : "");
    free(whole);
    return call_own(call, buffer_take(&caption));
}

static bool assemble(struct call *call, struct screenshot *screenshot)
{
    if (screenshot->count == 1) {
        image_swap(&screenshot->image, &screenshot->shots->image);
        return true;
    }
    struct panel *panels = memory_new(screenshot->count, sizeof *panels), *panel = panels;
    struct shot *end = screenshot->shots + screenshot->count;
    for (struct shot *shot = screenshot->shots; shot < end; shot++)
        if (!shot->failure)
            *panel++ = (struct panel){&shot->image, caption_of(call, shot)};
    bool drawn = drawing_composite(panels, (size_t)(panel - panels), &screenshot->image, &call->error);
    panel = panels;
    for (struct shot *shot = screenshot->shots; shot < end; shot++) {
        if (!shot->failure) {
            shot->x = panel->x;
            shot->y = panel++->y;
        }
    }
    free(panels);
    return drawn;
}

static void shrink(struct screenshot *screenshot, int edge)
{
    struct image *image = &screenshot->image;
    int longest = max(image->width, image->height);
    screenshot->scale = 1;
    if (!edge || longest <= edge)
        return;
    struct box size = box_fit(image->width, image->height, edge, edge);
    struct image shrunk = image_new(size.width, size.height);
    image_shrink(image, &shrunk);
    image_free(image);
    *image = shrunk;
    screenshot->scale = (double)edge / longest;
}

static int scaled(const struct screenshot *screenshot, int length)
{
    return (int)(length * screenshot->scale + 0.5);
}

static struct annotation describe_annotation(struct element *element, struct box shown, size_t number)
{
    return (struct annotation){.number = (int)number,
                               .selector = element_selector(element),
                               .type = control_type(element->type)->name,
                               .name = element->name,
                               .hwnd = element->window,
                               .x = shown.x,
                               .y = shown.y,
                               .width = shown.width,
                               .height = shown.height};
}

/* After scaling, so that the numbers stay legible. */
static bool annotate(struct call *call, struct screenshot *screenshot, struct screenshot_result *result)
{
    struct box *boxes = NULL;
    struct annotation *annotations = NULL;
    size_t count = 0;
    bool read = true;
    for (const struct shot *shot = screenshot->shots; read && shot < screenshot->shots + screenshot->count; shot++) {
        struct element_list found = {0};
        if (!shot->failure)
            read = lookup_interactive(call, shot->window, &found, &result->truncated);
        boxes = memory_resize(boxes, count + found.count + 1, sizeof *boxes);
        annotations = memory_resize(annotations, count + found.count + 1, sizeof *annotations);
        for (size_t i = 0; read && i < found.count; i++) {
            struct box shown = box_intersect(box_from_rect(found.items[i]->bounds), shot->screen);
            if (!shown.width)
                continue;
            boxes[count] = (struct box){scaled(screenshot, shot->x + shown.x - shot->screen.x),
                                        scaled(screenshot, shot->y + shown.y - shot->screen.y),
                                        scaled(screenshot, shown.width), scaled(screenshot, shown.height)};
            annotations[count] = describe_annotation(found.items[i], shown, count + 1);
            count++;
        }
        free((void *)found.items);
    }
    arena_hold(&call->arena, annotations, free);
    result->annotations = (struct annotation_list){annotations, count};
    if (read)
        read = drawing_annotate(&screenshot->image, boxes, count, &call->error);
    free(boxes);
    return read;
}

static struct captured_window_list describe_panels(struct call *call, const struct screenshot *screenshot)
{
    struct captured_window *windows = arena_new(&call->arena, screenshot->count, sizeof *windows);
    call_warn(call, "%zu windows detected. Compositing into a single image.", screenshot->count);
    for (size_t i = 0; i < screenshot->count; i++) {
        const struct shot *shot = &screenshot->shots[i];
        bool captured = !shot->failure;
        windows[i] = (struct captured_window){.hwnd = shot->window,
                                              .title = shot->title,
                                              .label = window_label(shot->window),
                                              .width = shot->screen.width,
                                              .height = shot->screen.height,
                                              .captured = captured,
                                              .error = shot->failure,
                                              .mode = captured ? source_mode_name(shot->mode) : NULL,
                                              .origin_x = {captured, shot->screen.x},
                                              .origin_y = {captured, shot->screen.y},
                                              .image_x = {captured, scaled(screenshot, shot->x)},
                                              .image_y = {captured, scaled(screenshot, shot->y)}};
    }
    return (struct captured_window_list){windows, screenshot->count};
}

static void describe(struct call *call, const struct screenshot *screenshot, struct screenshot_result *result)
{
    bool is_single = screenshot->count == 1;
    *result = (struct screenshot_result){.file_path = "",
                                         .width = screenshot->image.width,
                                         .height = screenshot->image.height,
                                         .process_id = call->target.process.pid,
                                         .hwnd = is_single ? screenshot->shots->window : call->target.window,
                                         .origin_x = {is_single, screenshot->shots->screen.x},
                                         .origin_y = {is_single, screenshot->shots->screen.y},
                                         .scale = screenshot->scale,
                                         .mode = source_mode_name(screenshot->mode)};
    result->window_title = call_own(call, window_title(result->hwnd));
    if (call->element)
        result->element_id = call->args->selector ? call->args->selector : element_selector(call->element);
    if (!is_single)
        result->windows = describe_panels(call, screenshot);
}

static bool photograph(struct call *call, struct screenshot *screenshot, struct screenshot_result *result)
{
    const struct screenshot_args *args = screenshot->args;
    if (!check_one_region(call, args) || !picture_prepare(call, args->focus || args->capture_screen))
        return false;
    /* Only now: a minimized window's elements have no place. */
    if (arguments_name_element(&args->common)) {
        call->element = lookup_first(call, args->common.selector);
        if (!call->element)
            return false;
    }
    if (!choose_windows(call, call->element, screenshot) || !take_shots(call, screenshot, call->element))
        return false;
    if (!assemble(call, screenshot))
        return false;
    shrink(screenshot, args->max_edge);
    describe(call, screenshot, result);
    if (!args->annotate)
        return true;
    return annotate(call, screenshot, result);
}

static const struct screen_area *describe_area(struct call *call, RECT bounds)
{
    struct box box = box_from_rect(bounds);
    struct screen_area area = {.x = box.x, .y = box.y, .width = box.width, .height = box.height};
    return arena_copy(&call->arena, &area, sizeof area);
}

static struct shown_monitor_list describe_monitors(struct call *call, struct monitors monitors)
{
    struct shown_monitor *shown = arena_new(&call->arena, monitors.count, sizeof *shown);
    for (size_t i = 0; i < monitors.count; i++)
        shown[i] = (struct shown_monitor){.number = (int)i + 1,
                                          .bounds = describe_area(call, monitors.items[i].bounds),
                                          .work_area = describe_area(call, monitors.items[i].work_area),
                                          .scale = (double)monitors.items[i].dpi / USER_DEFAULT_SCREEN_DPI,
                                          .is_primary = monitors.items[i].is_primary};
    return (struct shown_monitor_list){shown, monitors.count};
}

static bool photograph_desktop(struct call *call, struct screenshot *screenshot, struct screenshot_result *result)
{
    size_t chosen = (size_t)screenshot->args->monitor;
    if (!desktop_check_interactive(&call->error))
        return false;
    struct monitors monitors = monitors_list(&call->arena);
    if (chosen > monitors.count) {
        error_set(&call->error, ERR_NO_TARGET, "There is no monitor %zu: the desktop has %zu.", chosen, monitors.count);
        return error_hint(&call->error, "Leave out --monitor to capture and list them all.");
    }
    RECT bounds = {0};
    for (size_t i = 0; i < monitors.count; i++)
        if (!chosen || chosen == i + 1)
            UnionRect(&bounds, &bounds, &monitors.items[i].bounds);
    if (!source_copy_screen(box_from_rect(bounds), &screenshot->image, &call->error))
        return false;
    shrink(screenshot, screenshot->args->max_edge);
    *result = (struct screenshot_result){.file_path = "",
                                         .width = screenshot->image.width,
                                         .height = screenshot->image.height,
                                         .origin_x = some(bounds.left),
                                         .origin_y = some(bounds.top),
                                         .scale = screenshot->scale,
                                         .mode = source_mode_name(SOURCE_SCREEN),
                                         .monitors = describe_monitors(call, monitors)};
    return true;
}

static bool send_image(struct call *call, const struct screenshot *screenshot, struct screenshot_result *result)
{
    struct buffer file = {0};
    enum codec_format format = media_name_asks_for(screenshot->args->output, MEDIA_JPEG) ? CODEC_JPEG : CODEC_PNG;
    bool ready = codec_encode(&screenshot->image, format, &file, &call->error);
    if (ready)
        ready = !call_cancelled(call);
    if (ready)
        picture_send(call, picture_about("image"), &file);
    result->file_size = (long long)file.size;
    buffer_free(&file);
    return ready;
}

bool handle_screenshot(struct call *call, const struct screenshot_args *args, struct screenshot_result *result)
{
    struct screenshot screenshot = {.args = args};
    bool done;
    if (args->desktop)
        done = photograph_desktop(call, &screenshot, result);
    else
        done = photograph(call, &screenshot, result);
    if (done)
        done = send_image(call, &screenshot, result);
    for (size_t i = 0; i < screenshot.count; i++)
        image_free(&screenshot.shots[i].image);
    free(screenshot.shots);
    image_free(&screenshot.image);
    return done;
}

/* The client, which has saved the file, says where it is. */
void show_screenshot(const struct screenshot_args *args, const struct screenshot_result *result, struct lines *out)
{
    (void)args;
    for (size_t i = 0; i < result->windows.count; i++) {
        const struct captured_window *window = &result->windows.items[i];
        const char *title = arena_quoted(out->arena, window->title);
        if (window->captured)
            lines_data(out, "  ✓ HWND %lu: %s (%s, %dx%d)", HandleToULong(window->hwnd), title, window->label,
                       window->width, window->height);
        else
            lines_data(out, "  ✗ HWND %lu: %s: %s", HandleToULong(window->hwnd), title, window->error);
    }
    for (size_t i = 0; i < result->monitors.count; i++) {
        const struct shown_monitor *monitor = &result->monitors.items[i];
        const struct screen_area *whole = monitor->bounds, *work = monitor->work_area;
        lines_data(out, "  Monitor %d: %dx%d at %d,%d, scale %g, work area %dx%d at %d,%d", monitor->number,
                   whole->width, whole->height, whole->x, whole->y, monitor->scale, work->width, work->height, work->x,
                   work->y);
    }
    for (size_t i = 0; i < result->annotations.count; i++) {
        const struct annotation *annotation = &result->annotations.items[i];
        lines_data(out, "  %d  %s %s %s", annotation->number, arena_selector(out->arena, annotation->selector),
                   annotation->type, arena_quoted(out->arena, annotation->name));
    }
}
