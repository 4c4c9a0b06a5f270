/* Reads the elements that are windows. */
#pragma once

#include "service/elements/win32/win32_node.h"

/* What a window inherits from those above it. */
struct surroundings {
    HWND root, focus;
    RECT view;
    bool enabled;
};

/* False if the window is gone, or it or one above it is hidden. */
bool win32_survey(HWND window, struct surroundings *around);

void win32_describe_window(struct link *link, struct element *element, const struct surroundings *around);
struct element *win32_from_window(struct provider *provider, HWND window, struct error *error);

/* Adds the parent's visible child windows. */
void win32_add_windows(struct link *link, struct brood *brood);
