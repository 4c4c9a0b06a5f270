/* Where real input is to land, and every guard between that wish and the input. Call inside the desktop section. */
#pragma once

#include "common/grammar/points.h"
#include "service/worker/call.h"

struct aim {
    struct element *element; /* NULL for a bare point */
    HWND window;             /* top-level */
    struct point at;
    bool to_press;
    int64_t seen; /* when the element's place was read */
};

/* Turns points as the caller gave them into screen points. For --relative it restores a minimized window. */
bool aim_place_points(struct call *call, struct point *points, size_t count);

/* At the element, or if that is NULL, at `point`, which is "x,y" as the caller gave it. */
bool aim_begin(struct call *call, struct element *element, const char *point, struct aim *aim);

/* Refuses a window that Windows would silently keep our input from. */
bool aim_check_rank(struct call *call, HWND window);

/* Checks the desktop and the window's rank, and brings it to the front. */
bool aim_take_foreground(struct call *call, HWND window);

/* The element's own window, or that of the nearest ancestor that has one. May be NULL. */
HWND aim_nearest_handle(struct call *call, struct element *element);

/* Activates the element's MDI child, if it is in an inactive one, and then reads the element again. */
bool aim_take_mdi_child(struct call *call, struct element *element);

/*
 * Takes the foreground, waits until the element stands still, and finds a point that is the element's own, in
 * whichever window draws it. With `with_cursor` the cursor is there all the while, since arriving can move things.
 */
bool aim_confirm(struct call *call, struct aim *aim, bool with_cursor);

/* A gesture of a confined command may not end on another program, where it could drop something. */
bool aim_check_fence(struct call *call, struct point end);

/* The end of a drag may be anywhere on a monitor, unless it names an element: then that must be under it. */
bool aim_confirm_drop(struct call *call, struct aim *aim);

/* Keeps the next press from making a double click with this one. */
void aim_note_press(const struct aim *aim);

/* call_commit(), after which a failure that sent nothing still counts as refused. */
bool aim_commit(struct call *call);
bool aim_sent(struct call *call, bool sent);

/* Begins, confirms and commits, for the mouse and for the element or the point of the call itself. */
bool aim_take(struct call *call, struct aim *aim, bool to_press);

/* Lets the application work through the input before the turn can pass to someone else. */
void aim_settle(HWND window);

/* Lets a WPF window do the work that it has put off. Follow it with aim_settle(). */
void aim_await_dispatcher(HWND window);

/* The element's slug, or the point. */
const char *aim_name(struct call *call, const struct aim *aim);
