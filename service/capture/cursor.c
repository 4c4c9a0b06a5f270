#include "service/capture/cursor.h"

#include "common/base/memory.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/capture/canvas.h"

#include <stdlib.h>
#include <windowsx.h>

enum {
    MAX_CLICKS = 16,
    MARK_MS = 400,
    MARK_RADIUS = 14,
    MARK_THICKNESS = 3,
    MARK_COLOUR = 0xff2d8c,
    LARGEST_POINTER = 256,
    WM_CLICKED = WM_APP
};

struct click {
    POINT at;
    const char *button;
    int64_t first_shown; /* 0 until then, so that a click between two slow frames is still seen */
};

struct cursor {
    struct canvas canvas;
    HANDLE thread, started;
    DWORD thread_id, hook_error;
    SRWLOCK lock;
    struct click clicks[MAX_CLICKS];
    size_t next_click;
};

/* All mouse input waits for this, so it only passes the press on to its own thread's loop. */
static LRESULT CALLBACK on_mouse(int code, WPARAM message, LPARAM details)
{
    if (code == HC_ACTION && (message == WM_LBUTTONDOWN || message == WM_RBUTTONDOWN || message == WM_MBUTTONDOWN)) {
        POINT at = ((const MSLLHOOKSTRUCT *)details)->pt;
        PostThreadMessageW(GetCurrentThreadId(), WM_CLICKED, message, MAKELPARAM(at.x, at.y));
    }
    return CallNextHookEx(NULL, code, message, details);
}

/* Polling the buttons would miss an injected click, which is down and up at once. */
static DWORD WINAPI watch_clicks(void *context)
{
    struct cursor *cursor = context;
    MSG message;
    PeekMessageW(&message, NULL, 0, 0, PM_NOREMOVE);
    HHOOK hook = SetWindowsHookExW(WH_MOUSE_LL, on_mouse, GetModuleHandleW(NULL), 0);
    cursor->hook_error = hook ? ERROR_SUCCESS : GetLastError();
    SetEvent(cursor->started);
    while (hook && GetMessageW(&message, NULL, 0, 0) > 0) {
        if (message.message != WM_CLICKED)
            continue;
        const char *button = message.wParam == WM_LBUTTONDOWN   ? "left"
                             : message.wParam == WM_RBUTTONDOWN ? "right"
                                                                : "middle";
        AcquireSRWLockExclusive(&cursor->lock);
        cursor->clicks[cursor->next_click++ % MAX_CLICKS] =
            (struct click){.at = {GET_X_LPARAM(message.lParam), GET_Y_LPARAM(message.lParam)}, .button = button};
        ReleaseSRWLockExclusive(&cursor->lock);
    }
    if (hook)
        UnhookWindowsHookEx(hook);
    return 0;
}

static bool start_watching(struct cursor *cursor, struct error *error)
{
    cursor->started = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (cursor->started)
        cursor->thread = CreateThread(NULL, 0, watch_clicks, cursor, 0, &cursor->thread_id);
    if (cursor->thread)
        WaitForSingleObject(cursor->started, INFINITE);
    else
        cursor->hook_error = GetLastError();
    if (!cursor->hook_error)
        return true;
    wide_fail(error, ERR_CAPTURE_UNAVAILABLE, cursor->hook_error, "Cannot watch for clicks");
    return error_hint(error, "Add --no-click-highlight.");
}

struct cursor *cursor_open(bool mark_clicks, struct error *error)
{
    struct cursor *cursor = memory_new(1, sizeof *cursor);
    bool opened = canvas_set_size(&cursor->canvas, LARGEST_POINTER, LARGEST_POINTER, error);
    if (opened && mark_clicks)
        opened = start_watching(cursor, error);
    if (opened)
        return cursor;
    cursor_close(cursor);
    return NULL;
}

/* From the screen to the frame. False for a point that the frame does not show. */
static bool map_point(POINT *point, struct box screen, struct box place)
{
    if (!box_intersect((struct box){point->x, point->y, 1, 1}, screen).width)
        return false;
    *point = (POINT){place.x + MulDiv(point->x - screen.x, place.width, screen.width),
                     place.y + MulDiv(point->y - screen.y, place.height, screen.height)};
    return true;
}

static cJSON *describe_point(cJSON *object, POINT point)
{
    json_set_integer(object, "x", point.x);
    json_set_integer(object, "y", point.y);
    return object;
}

static void draw_mark(struct image *frame, POINT at)
{
    int inner = MARK_RADIUS - MARK_THICKNESS;
    for (int y = -MARK_RADIUS; y <= MARK_RADIUS; y++)
        for (int x = -MARK_RADIUS; x <= MARK_RADIUS; x++)
            if (x * x + y * y < MARK_RADIUS * MARK_RADIUS && x * x + y * y >= inner * inner)
                image_fill(frame, (struct box){at.x + x, at.y + y, 1, 1}, MARK_COLOUR);
}

static void draw_clicks(struct cursor *cursor, struct image *frame, struct box screen, struct box place, cJSON *sample)
{
    int64_t now = clock_now();
    AcquireSRWLockExclusive(&cursor->lock);
    for (size_t i = 0; i < MAX_CLICKS; i++) {
        struct click *click = &cursor->clicks[(cursor->next_click + i) % MAX_CLICKS];
        POINT at = click->at;
        bool is_new = !click->first_shown;
        if (is_new)
            click->first_shown = now;
        if (!click->button || now - click->first_shown > MARK_MS || !map_point(&at, screen, place))
            continue;
        draw_mark(frame, at);
        if (is_new) {
            cJSON *clicks = json_has(sample, "clicks") ? json_get(sample, "clicks")
                                                       : json_set(sample, "clicks", cJSON_CreateArray());
            json_set_text(describe_point(json_add_object(clicks), at), "button", click->button);
        }
    }
    ReleaseSRWLockExclusive(&cursor->lock);
}

/* Some pointers invert what is under them, so GDI draws on a copy of that part of the frame. */
static bool draw_pointer(struct canvas *canvas, struct image *frame, HCURSOR pointer, POINT at)
{
    ICONINFO shape;
    if (!GetIconInfo(pointer, &shape))
        return false;
    DeleteObject(shape.hbmMask);
    DeleteObject(shape.hbmColor);
    int x = at.x - (int)shape.xHotspot, y = at.y - (int)shape.yHotspot;
    image_paste(&canvas->image, -x, -y, frame);
    bool drawn = DrawIconEx(canvas->dc, 0, 0, pointer, 0, 0, 0, NULL, DI_NORMAL);
    GdiFlush();
    image_paste(frame, x, y, &canvas->image);
    return drawn;
}

void cursor_draw(struct cursor *cursor, struct image *frame, struct box screen, struct box place, cJSON *sample)
{
    CURSORINFO pointer = {.cbSize = sizeof pointer};
    draw_clicks(cursor, frame, screen, place, sample);
    if (!GetCursorInfo(&pointer) || !map_point(&pointer.ptScreenPos, screen, place))
        return;
    describe_point(json_set(sample, "cursor", cJSON_CreateObject()), pointer.ptScreenPos);
    /* A machine without a mouse shows no pointer, yet its position is what was asked for. */
    if (!(pointer.flags & CURSOR_SHOWING) ||
        !draw_pointer(&cursor->canvas, frame, pointer.hCursor, pointer.ptScreenPos))
        draw_pointer(&cursor->canvas, frame, LoadCursorW(NULL, IDC_ARROW), pointer.ptScreenPos);
}

void cursor_close(struct cursor *cursor)
{
    if (!cursor)
        return;
    if (cursor->thread) {
        PostThreadMessageW(cursor->thread_id, WM_QUIT, 0, 0);
        WaitForSingleObject(cursor->thread, INFINITE);
        CloseHandle(cursor->thread);
    }
    if (cursor->started)
        CloseHandle(cursor->started);
    canvas_free(&cursor->canvas);
    free(cursor);
}
