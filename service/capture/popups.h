/* A window's menus, flyouts and dialogs are windows of their own, and absent from its picture. This draws them in. */
#pragma once

#include "service/capture/source.h"

enum {
    POPUPS_LIMIT = 8
};

/* Start from {0}. */
struct popups {
    struct popup {
        struct source source;
        bool failed, see_through;
    } items[POPUPS_LIMIT]; /* topmost first */
    size_t count;
    bool missed_some;
};

/* Never waits for a picture. Returns whether there is, or just was, anything to draw. */
bool popups_update(struct popups *popups, const struct source *main);

/* `image` has its corner at `origin` on the screen. */
void popups_draw(const struct popups *popups, struct image *image, POINT origin);
void popups_close(struct popups *popups);
