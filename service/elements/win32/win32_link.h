/* One conversation with a control in another process: bounded messages, and memory that the control can reach. */
#pragma once

#include "service/elements/element.h"

enum {
    LINK_RECORD_SIZE = 256,
    LINK_TEXT_LENGTH = 4096
};

/* The first failure sticks: later calls do nothing and give 0, so a sequence is checked once, at its end. */
struct link {
    HWND window;
    int64_t deadline;
    struct error *error;
    bool failed;
    bool changed; /* a message that alters the application may have reached it */

    HANDLE process;
    char *remote;        /* a record, then a text */
    size_t pointer_size; /* the target's, which may be a 32-bit program */
    bool abandoned;      /* a message that timed out may still use `remote` */
};

struct link link_open(const struct element *element, HWND window, struct error *error);

/* False if anything failed. */
bool link_close(struct link *link);

LRESULT link_ask(struct link *link, UINT message, WPARAM wparam, LPARAM lparam);
LRESULT link_ask_window(struct link *link, HWND window, UINT message, WPARAM wparam, LPARAM lparam);

/* For a message that alters the application. */
LRESULT link_tell(struct link *link, UINT message, WPARAM wparam, LPARAM lparam);
LRESULT link_tell_window(struct link *link, HWND window, UINT message, WPARAM wparam, LPARAM lparam);

/* Sends the control's parent the WM_COMMAND that a user's action would have. */
void link_notify(struct link *link, WORD code);

void link_fail_stale(struct link *link);

/* Fails as action_refused: nothing was changed. */
void link_refuse(struct link *link, const char *why);

/* WM_GETTEXT, for the caller to free. */
char *link_window_text(struct link *link);

/*
 * Windows copies no memory for messages from WM_USER up, so their structures go into the target. `layout` has an 'i'
 * for each 32-bit field and a 'p' for each of pointer size; the rest of the record is zero. Returns its address.
 */
LPARAM link_put(struct link *link, const char *layout, const int64_t *fields);
void link_get(struct link *link, const char *layout, int64_t *fields);

/* The address of room for LINK_TEXT_LENGTH characters. With `text`, it holds that, or 0 if it does not fit. */
LPARAM link_text_room(struct link *link);
LPARAM link_put_text(struct link *link, const wchar_t *text);

/* Text at an address in the target, for the caller to free. */
char *link_get_text(struct link *link, int64_t address);

/* Sends a message that fills a RECT in client coordinates, and returns it in the screen's. Empty if declined. */
RECT link_ask_rect(struct link *link, UINT message, WPARAM wparam, const char *layout, const int64_t *fields);
RECT link_to_screen(const struct link *link, RECT client);

/* Where field `index` of a layout starts. */
size_t link_field_offset(const char *layout, size_t index, size_t pointer_size);
