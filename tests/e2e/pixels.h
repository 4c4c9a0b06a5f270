/* Decoded pixels, for the tests of screenshot and record. */
#pragma once

#include "service/capture/image.h"
#include "tests/e2e/agents.h"

enum {
    LIME = 0x32cd32,
    RED = 0xff0000,
    PANEL_WIDTH = 80,
    PANEL_HEIGHT = 50,
    PANEL_AREA = PANEL_WIDTH * PANEL_HEIGHT
};

/* A PNG or JPEG file. Lives until teardown. */
struct image pixels_load(const char *path);
uint32_t pixels_at(struct image image, int x, int y);

/* How many are within `tolerance` of `colour` in every channel. */
int pixels_count(struct image image, uint32_t colour, int tolerance);

/* Where the default scene's lime panel is on the screen. */
RECT pixels_panel(const struct fixture *fixture);

/* The entries of the test's temporary folder that match `pattern`. */
int count_files(const char *pattern);
