#include "service/capture/source.h"

#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/capture/wgc.h"
#include "service/desktop/input.h"
#include "service/desktop/top_level.h"

#include <string.h>

#ifndef PW_RENDERFULLCONTENT
#define PW_RENDERFULLCONTENT 2
#endif

enum {
    FIRST_PICTURE_MS = 2000,
    REPAINT_POLL_MS = 30,
    PRINT_PATIENCE_MS = 100
};

enum source_mode source_window_mode(void)
{
    return wgc_supported() ? SOURCE_WGC : SOURCE_SURFACE;
}

const char *source_mode_name(enum source_mode mode)
{
    static const char *const names[] = {"wgc", "printwindow", "screen"};
    return names[mode];
}

struct box source_box(const struct source *source)
{
    return (struct box){source->origin.x, source->origin.y, source->image.width, source->image.height};
}

static struct box outer_box(HWND window)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    return box_from_rect(bounds);
}

static struct box visible_box(HWND window)
{
    return box_from_rect(window_visible_bounds(window));
}

/* Keeps the part of `whole`, which lies at `place` on the screen, that is within `wanted`. */
static bool keep_part(struct source *source, const struct image *whole, struct box place, struct box wanted)
{
    struct box part = box_intersect(place, wanted);
    if (!part.width)
        return false;
    image_set_size(&source->image, part.width, part.height);
    image_paste(&source->image, place.x - part.x, place.y - part.y, whole);
    source->origin = (POINT){part.x, part.y};
    return true;
}

/* A frame covers the visible bounds of most windows, and the outer bounds of some. */
static struct box place_of_frame(HWND root, const struct image *frame)
{
    struct box place = outer_box(root);
    if (place.width != frame->width || place.height != frame->height)
        place = visible_box(root);
    return (struct box){place.x, place.y, frame->width, frame->height};
}

static bool update_from_wgc(struct source *source, bool *fresh, struct error *error)
{
    struct image *frame = &source->incoming;
    if (!wgc_read(source->wgc, frame, fresh, error))
        return false;
    /* A new session may begin with an empty frame. A window that is really black is opaque. */
    *fresh = *fresh && !image_is_clear(frame);
    /* Only top-level windows can be captured, so a child is cut out of its root. */
    if (source->window != source->root) {
        *fresh = *fresh && keep_part(source, frame, place_of_frame(source->root, frame), outer_box(source->window));
        return true;
    }
    if (*fresh)
        image_swap(&source->image, frame);
    /* A window can move without sending a frame. */
    struct box place = place_of_frame(source->root, &source->image);
    source->origin = (POINT){place.x, place.y};
    return true;
}

/* PrintWindow waits for the window's thread, and reports success even when it paints nothing. */
static bool print_window(struct source *source)
{
    struct image *image = &source->canvas.image;
    if (source->cannot_print || !input_responds(source->root, PRINT_PATIENCE_MS))
        return false;
    memset(image->pixels, 0, image_bytes(image));
    bool printed = PrintWindow(source->root, source->canvas.dc, PW_RENDERFULLCONTENT);
    GdiFlush();
    source->cannot_print = !printed || image_is_black(image);
    return !source->cannot_print;
}

/* `window` is NULL for the screen. Under composition a window's device context holds its own pixels only. */
static bool copy_from(HWND window, POINT from, DWORD operation, struct canvas *canvas)
{
    HDC dc = GetWindowDC(window);
    bool copied =
        dc && BitBlt(canvas->dc, 0, 0, canvas->image.width, canvas->image.height, dc, from.x, from.y, operation);
    GdiFlush();
    if (dc)
        ReleaseDC(window, dc);
    return copied;
}

static bool copy_from_screen(struct box place, struct canvas *canvas, struct error *error)
{
    /* CAPTUREBLT includes layered windows, which menus and tooltips are. */
    if (copy_from(NULL, (POINT){place.x, place.y}, SRCCOPY | CAPTUREBLT, canvas))
        return true;
    return error_set(error, ERR_NO_INTERACTIVE_DESKTOP, "The screen cannot be read; it may be locked.");
}

bool source_copy_screen(struct box box, struct image *image, struct error *error)
{
    struct canvas canvas = {0};
    bool copied = canvas_set_size(&canvas, box.width, box.height, error);
    if (copied)
        copied = copy_from_screen(box, &canvas, error);
    if (copied)
        *image = image_crop(&canvas.image, image_box(&canvas.image));
    canvas_free(&canvas);
    return copied;
}

static bool update_from_gdi(struct source *source, bool *fresh, struct error *error)
{
    struct box wanted = visible_box(source->window);
    struct box place = source->mode == SOURCE_SCREEN ? wanted : outer_box(source->root);
    if (place.width <= 0 || place.height <= 0)
        return true;
    if (!canvas_set_size(&source->canvas, place.width, place.height, error))
        return false;
    if (source->mode == SOURCE_SCREEN) {
        if (!copy_from_screen(place, &source->canvas, error))
            return false;
    } else if (!print_window(source)) {
        if (!copy_from(source->root, (POINT){0, 0}, SRCCOPY, &source->canvas))
            return error_set(error, ERR_CAPTURE_UNAVAILABLE, "The window's surface cannot be read.");
        /* If the surface is black too, the window has yet to paint, and printing deserves another try. */
        source->cannot_print &= !image_is_black(&source->canvas.image);
    }
    *fresh = keep_part(source, &source->canvas.image, place, wanted);
    return true;
}

static bool on_show(const struct source *source)
{
    return IsWindowVisible(source->window) && !IsIconic(source->root);
}

bool source_update(struct source *source, bool *fresh, struct error *error)
{
    *fresh = false;
    if (!on_show(source))
        return true;
    if (source->wgc)
        return update_from_wgc(source, fresh, error);
    return update_from_gdi(source, fresh, error);
}

static bool check_capturable(const struct source *source, struct error *error)
{
    DWORD affinity = WDA_NONE;
    struct box box = outer_box(source->window);
    const char *obstacle = !IsWindow(source->window)          ? "it has closed"
                           : IsIconic(source->root)           ? "it is minimized"
                           : !IsWindowVisible(source->window) ? "it is hidden"
                           : !box.width || !box.height        ? "it has no area"
                           : GetWindowDisplayAffinity(source->root, &affinity) && affinity != WDA_NONE
                               ? "its application protects it from capture"
                               : NULL;
    if (!obstacle)
        return true;
    return error_set(error, ERR_CAPTURE_UNAVAILABLE, "The window cannot be captured: %s.", obstacle);
}

/*
 * Windows.Graphics.Capture takes, in general, only windows that Alt+Tab shows, and none while Explorer is not running
 * (microsoft/Windows.UI.Composition-Win32-Samples#133).
 */
static void turn_to_surface(struct source *source)
{
    wgc_close(source->wgc);
    source->wgc = NULL;
    source->mode = SOURCE_SURFACE;
    source->was_refused = true;
}

bool source_start(struct source *source, HWND window, enum source_mode mode, struct error *error)
{
    *source = (struct source){.mode = mode, .window = window, .root = GetAncestor(window, GA_ROOT)};
    if (!check_capturable(source, error))
        return false;
    if (mode != SOURCE_WGC)
        return true;
    source->wgc = wgc_open(source->root, error);
    if (!source->wgc)
        turn_to_surface(source);
    return true;
}

bool source_open(struct source *source, HWND window, enum source_mode mode, HANDLE cancel, struct error *error)
{
    if (!source_start(source, window, mode, error))
        return false;
    for (int64_t deadline = clock_now() + FIRST_PICTURE_MS;;) {
        bool fresh;
        if (!source_update(source, &fresh, error))
            return false;
        if (fresh && (mode == SOURCE_SCREEN || !image_is_black(&source->image)))
            return true;
        if (!check_capturable(source, error))
            return false;
        DWORD left = clock_until(deadline);
        if (!left && !source->wgc)
            break;
        if (!left) {
            turn_to_surface(source);
            continue;
        }
        HANDLE waits[] = {cancel, source->wgc ? wgc_event(source->wgc) : NULL};
        if (WaitForMultipleObjects(source->wgc ? 2 : 1, waits, FALSE, source->wgc ? left : REPAINT_POLL_MS) ==
            WAIT_OBJECT_0)
            return error_set(error, ERR_CANCELLED, "The capture was cancelled.");
    }
    source->unpainted = true;
    error_set(error, ERR_CAPTURE_UNAVAILABLE, "The window gave no picture: it has not painted, or is wholly black.");
    return error_hint(error, "Try again once it has drawn. --capture-screen copies what the screen shows there.");
}

void source_close(struct source *source)
{
    wgc_close(source->wgc);
    canvas_free(&source->canvas);
    image_free(&source->incoming);
    image_free(&source->image);
    source->wgc = NULL;
}
