/* Where a window's pixels come from. Nothing here changes the desktop or asks an element provider. */
#pragma once

#include "service/capture/canvas.h"

enum source_mode {
    SOURCE_WGC,
    SOURCE_SURFACE, /* the window's own, where Windows.Graphics.Capture is missing or refuses the window */
    SOURCE_SCREEN
};

struct source {
    enum source_mode mode;
    HWND window;
    struct image image; /* the latest picture, which the caller may take */
    POINT origin;       /* of that picture on the screen */
    bool unpainted;     /* source_open() failed for want of a picture, which activating the window may cure */
    bool was_refused;   /* by Windows.Graphics.Capture, so `mode` is not the one that was asked for */

    HWND root;
    struct wgc *wgc;
    struct canvas canvas;
    struct image incoming;
    bool cannot_print;
};

/* Has no picture until source_update() brings one. Call source_close() even if it fails. */
bool source_start(struct source *source, HWND window, enum source_mode mode, struct error *error);

/* source_start(), and waits for a first picture that is not blank. */
bool source_open(struct source *source, HWND window, enum source_mode mode, HANDLE cancel, struct error *error);

/* Brings the picture up to date without waiting. A minimized or hidden window keeps its last one. */
bool source_update(struct source *source, bool *fresh, struct error *error);
void source_close(struct source *source);

/* What the screen shows within `box`, whichever windows are there. */
bool source_copy_screen(struct box box, struct image *image, struct error *error);

/* The way to capture a window itself on this system. */
enum source_mode source_window_mode(void);

/* "wgc", "printwindow" or "screen" */
const char *source_mode_name(enum source_mode mode);

/* Where the picture lies on the screen. */
struct box source_box(const struct source *source);
