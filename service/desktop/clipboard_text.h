/* The clipboard's text. Reading and writing may both wait for the application that last copied. */
#pragma once

#include "common/base/error.h"

#include <windows.h>

enum {
    CLIPBOARD_MAX_LENGTH = 4 * 1024 * 1024 /* UTF-16 units that are read */
};

enum clipboard_content {
    CLIPBOARD_TEXT,
    CLIPBOARD_NOTHING,
    CLIPBOARD_OTHER, /* such as a picture or files */
    CLIPBOARD_SECRET /* its application has asked that no monitor see it, as password managers do */
};

struct clipboard_reading {
    enum clipboard_content content;
    char *text; /* for the caller to free */
    bool is_cut;
};

/* Waits a little for another program to let go of it. Returns the window to close it with, or NULL. */
HWND clipboard_open(struct error *error);
void clipboard_close(HWND holder);

/* These two need it open, and on the same thread. */
bool clipboard_read(struct clipboard_reading *reading, struct error *error);

/* Replaces all that it holds. The text stays out of Windows' clipboard history and off the user's other devices. */
bool clipboard_write(const char *text, struct error *error);
