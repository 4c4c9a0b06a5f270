/* One window's frames from Windows.Graphics.Capture. Call from the multithreaded apartment. */
#pragma once

#include "common/base/error.h"
#include "service/capture/image.h"

#include <windows.h>

struct wgc;

bool wgc_supported(void);

/* `window` must be top-level. */
struct wgc *wgc_open(HWND window, struct error *error);

/* Signalled when a frame may be waiting. Frames come only when the window changes. */
HANDLE wgc_event(const struct wgc *wgc);

/* Never waits for a frame. If one has come since the last call, it goes into `image` and sets *fresh. */
bool wgc_read(struct wgc *wgc, struct image *image, bool *fresh, struct error *error);
void wgc_close(struct wgc *wgc);
