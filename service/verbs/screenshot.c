#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/capture/codec.h"
#include "service/capture/drawing.h"
#include "service/finding/lookup.h"
#include "service/views/picture.h"
#include "service/worker/handlers.h"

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
    struct image image;
    struct box screen; /* what the image shows */
    int x, y;          /* its place in the whole, before scaling */
};

struct screenshot {
    struct shot *shots;
    size_t count;
    enum source_mode mode;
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
static bool check_one_region(struct call *call)
{
    if (!json_flag(call->args, "captureScreen") || call->target.is_explicit || lookup_wanted(call) ||
        !call->target.window)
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
    if (element || json_flag(call->args, "captureScreen"))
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
    bool taken = picture_open(call, &source, shot->window, is_main);
    struct box part = image_box(&source.image);
    taken = taken && (!element || picture_find_element(call, &source, element, &part));
    if (taken) {
        screenshot->mode = source.mode;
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
    size_t taken = 0;
    for (struct shot *shot = screenshot->shots; shot < screenshot->shots + screenshot->count; shot++) {
        if (take_shot(call, screenshot, shot, element))
            taken++;
        else if (call->error.code == ERR_CAPTURE_UNAVAILABLE)
            shot->failure = call_own(call, text_copy(call->error.message));
        else
            return false;
    }
    /* A handle that changed hands during the capture may have given another window's pixels. */
    return target_check(&call->target, &call->error) && taken > 0;
}

static const char *caption_of(struct call *call, const struct shot *shot)
{
    struct buffer caption = {0};
    char *whole = text_format("HWND %lu (%s)  %s", HandleToULong(shot->window), window_label(shot->window),
                              *shot->title ? call_one_line(call, shot->title) : "(no title)");
    const char *end = whole;
    bool too_long = text_utf16_length(whole) > CAPTION_LENGTH;
    for (int kept = 0; *end && (!too_long || kept < CAPTION_LENGTH - 3); kept++)
        text_next(&end);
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

static void list_annotation(struct call *call, struct element *element, struct box shown, size_t number)
{
    cJSON *entry = json_add_object(json_get(call->result, "annotations"));
    const char *type = control_type(element->type)->name;
    json_set_integer(entry, "number", (int64_t)number);
    json_set_text(entry, "selector", element_selector(element));
    json_set_text(entry, "type", type);
    json_set_filled(entry, "name", element->name);
    json_set_handle(entry, "hwnd", element->window);
    json_set_integer(entry, "x", shown.x);
    json_set_integer(entry, "y", shown.y);
    json_set_integer(entry, "width", shown.width);
    json_set_integer(entry, "height", shown.height);
    call_print(call, "  %zu  %s %s \"%s\"", number, call_one_line(call, element_selector(element)), type,
               call_one_line(call, element->name));
}

/* After scaling, so that the numbers stay legible. */
static bool annotate(struct call *call, struct screenshot *screenshot)
{
    struct box *boxes = NULL;
    size_t count = 0, capacity = 0;
    bool read = true;
    json_set(call->result, "annotations", cJSON_CreateArray());
    for (const struct shot *shot = screenshot->shots; read && shot < screenshot->shots + screenshot->count; shot++) {
        struct element_list found = {0};
        read = shot->failure || lookup_interactive(call, shot->window, &found);
        for (size_t i = 0; read && i < found.count; i++) {
            struct box shown = box_intersect(box_from_rect(found.items[i]->bounds), shot->screen);
            if (!shown.width)
                continue;
            boxes = memory_grow(boxes, count, &capacity, sizeof *boxes);
            boxes[count++] = (struct box){scaled(screenshot, shot->x + shown.x - shot->screen.x),
                                          scaled(screenshot, shot->y + shown.y - shot->screen.y),
                                          scaled(screenshot, shown.width), scaled(screenshot, shown.height)};
            list_annotation(call, found.items[i], shown, count);
        }
        free((void *)found.items);
    }
    read = read && drawing_annotate(&screenshot->image, boxes, count, &call->error);
    free(boxes);
    return read;
}

static void describe_origin(cJSON *object, const struct shot *shot)
{
    json_set_integer(object, "originX", shot->screen.x);
    json_set_integer(object, "originY", shot->screen.y);
}

static void describe_panels(struct call *call, const struct screenshot *screenshot)
{
    cJSON *windows = json_set(call->result, "windows", cJSON_CreateArray());
    call_warn(call, "%zu windows detected. Compositing into a single image.", screenshot->count);
    for (const struct shot *shot = screenshot->shots; shot < screenshot->shots + screenshot->count; shot++) {
        cJSON *entry = json_add_object(windows);
        json_set_handle(entry, "hwnd", shot->window);
        json_set_filled(entry, "title", shot->title);
        json_set_text(entry, "label", window_label(shot->window));
        json_set_integer(entry, "width", shot->screen.width);
        json_set_integer(entry, "height", shot->screen.height);
        json_set_flag(entry, "captured", !shot->failure);
        json_set_text(entry, "error", shot->failure);
        if (shot->failure) {
            call_print(call, "  ✗ HWND %lu: \"%s\": %s", HandleToULong(shot->window), call_one_line(call, shot->title),
                       shot->failure);
            continue;
        }
        describe_origin(entry, shot);
        json_set_integer(entry, "imageX", scaled(screenshot, shot->x));
        json_set_integer(entry, "imageY", scaled(screenshot, shot->y));
        call_print(call, "  ✓ HWND %lu: \"%s\" (%s, %dx%d)", HandleToULong(shot->window),
                   call_one_line(call, shot->title), window_label(shot->window), shot->screen.width,
                   shot->screen.height);
    }
}

static void describe(struct call *call, const struct screenshot *screenshot, struct element *element)
{
    HWND window = screenshot->count == 1 ? screenshot->shots->window : call->target.window;
    if (element)
        json_set_text(call->result, "elementId", json_text_or(call->args, "selector", element_selector(element)));
    json_set_text(call->result, "filePath", ""); /* the client's to fill */
    json_set_integer(call->result, "width", screenshot->image.width);
    json_set_integer(call->result, "height", screenshot->image.height);
    json_set_integer(call->result, "processId", call->target.process.pid);
    json_set_filled(call->result, "windowTitle", call_own(call, window_title(window)));
    json_set_handle(call->result, "hwnd", window);
    if (screenshot->count > 1)
        describe_panels(call, screenshot);
    else
        describe_origin(call->result, screenshot->shots);
    json_set_real(call->result, "scale", screenshot->scale);
    json_set_text(call->result, "mode", source_mode_name(screenshot->mode));
}

bool handle_screenshot(struct call *call)
{
    struct screenshot screenshot = {0};
    struct element *element = NULL;
    struct buffer png = {0};
    bool done = check_one_region(call) && picture_prepare(call) &&
                (!lookup_wanted(call) || (element = lookup_first(call, json_text(call->args, "selector"))) != NULL) &&
                choose_windows(call, element, &screenshot) && take_shots(call, &screenshot, element) &&
                assemble(call, &screenshot);
    if (done) {
        shrink(&screenshot, json_int(call->args, "maxEdge"));
        describe(call, &screenshot, element);
    }
    done = done && (!json_flag(call->args, "annotate") || annotate(call, &screenshot)) &&
           codec_encode(&screenshot.image, CODEC_PNG, &png, &call->error) && !call_cancelled(call);
    if (done) {
        json_set_integer(call->result, "fileSize", (int64_t)png.size);
        picture_send(call, picture_about("image"), &png);
    } else {
        cJSON_Delete(call->result);
        call->result = cJSON_CreateObject();
    }
    for (size_t i = 0; i < screenshot.count; i++)
        image_free(&screenshot.shots[i].image);
    free(screenshot.shots);
    image_free(&screenshot.image);
    buffer_free(&png);
    return done;
}
