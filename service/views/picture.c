#include "service/views/picture.h"

#include "service/acting/aim.h"
#include "service/acting/own_point.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"

#include <dwmapi.h>

enum {
    CHUNK_SIZE = 256 * 1024,
    REPAINT_MS = 500
};

static bool activate(struct call *call, HWND window)
{
    /* A window behind its modal dialog cannot be active, but it comes forward with the dialog. */
    HWND root = GetAncestor(window, GA_ROOT);
    HWND front = IsWindowEnabled(root) ? root : GetLastActivePopup(GetAncestor(root, GA_ROOTOWNER));
    if (!call_require_turn(call) || !call_enter_desktop(call))
        return false;
    bool taken = aim_take_foreground(call, front);
    if (taken) {
        input_settle(front, REPAINT_MS);
        DwmFlush();
    }
    call_leave_desktop(call);
    return taken;
}

bool picture_restore(struct call *call, HWND window)
{
    if (!IsIconic(GetAncestor(window, GA_ROOT)))
        return true;
    bool restored = call_require_turn(call);
    if (restored)
        restored = call_enter_desktop(call);
    if (restored)
        restored = foreground_restore(window, &call->error);
    call_leave_desktop(call);
    if (restored)
        call_warn(call, "HWND %lu was minimized, and has been restored.", HandleToULong(GetAncestor(window, GA_ROOT)));
    return restored;
}

bool picture_prepare(struct call *call, bool to_front)
{
    HWND window = call->target.window;
    if (!window) {
        error_set(&call->error, ERR_CAPTURE_UNAVAILABLE, "Process %lu shows no window.", call->target.process.pid);
        return error_hint(&call->error, "Wait for it to open one; 'winapp-ui list-windows' shows what is open.");
    }
    if (!target_check(&call->target, &call->error))
        return false;
    if (!picture_restore(call, window))
        return false;
    if (!to_front)
        return true;
    return activate(call, window);
}

static bool open_screen(struct call *call, struct source *source, HWND window)
{
    /* Checked after the copy: pixels of an application that took the foreground meanwhile must not pass for ours. */
    bool opened = call_enter_desktop(call);
    if (opened)
        opened = source_open(source, window, SOURCE_SCREEN, call->cancel_event, &call->error);
    if (opened && GetAncestor(GetForegroundWindow(), GA_ROOTOWNER) != GetAncestor(window, GA_ROOTOWNER))
        opened = foreground_check(window, &call->error);
    call_leave_desktop(call);
    return opened;
}

static bool open_window(struct call *call, struct source *source, HWND window)
{
    if (!source_open(source, window, source_window_mode(), call->cancel_event, &call->error))
        return false;
    if (source->was_refused)
        call_warn(call, "Windows.Graphics.Capture refused HWND %lu, so the picture is of its own surface.",
                  HandleToULong(window));
    return true;
}

bool picture_open(struct call *call, struct source *source, HWND window, enum picture_way way)
{
    if (way == PICTURE_FROM_SCREEN)
        return open_screen(call, source, window);
    if (open_window(call, source, window))
        return true;
    if (!source->unpainted || way == PICTURE_AS_IT_IS || foreground_holds(window))
        return false;
    struct error unpainted = call->error;
    source_close(source);
    if (activate(call, window))
        return open_window(call, source, window);
    if (call->error.code != ERR_NEEDS_EXCLUSIVE && call->error.code != ERR_CANCELLED &&
        call->error.code != ERR_USER_ACTIVE)
        call->error = unpainted;
    return false;
}

HWND picture_window_of(struct call *call, struct element *element)
{
    return element ? own_point_window(call, element) : call->target.window;
}

bool picture_find_element(struct call *call, const struct source *source, struct element *element, struct box *part)
{
    struct box bounds = box_from_rect(element->bounds);
    *part = box_intersect(bounds, source_box(source));
    if (part->width) {
        part->x -= source->origin.x;
        part->y -= source->origin.y;
        return true;
    }
    error_set(&call->error, ERR_ELEMENT_NOT_FOUND, "Element %s %s, so there is nothing to capture.",
              element_selector(element),
              bounds.width > 0 && bounds.height > 0 ? "lies outside its window" : "has no area");
    error_hint(&call->error, "Use scroll-into-view, or capture the whole window.");
    return error_selector(&call->error, call->args->selector ? call->args->selector : element_selector(element));
}

cJSON *picture_about(const char *kind)
{
    cJSON *about = cJSON_CreateObject();
    json_set_text(about, "kind", kind);
    return about;
}

void picture_send(struct call *call, cJSON *about, const struct buffer *bytes)
{
    size_t sent = 0;
    for (; bytes->size - sent > CHUNK_SIZE; sent += CHUNK_SIZE) {
        cJSON *more = cJSON_CreateObject();
        json_set_flag(more, "more", true);
        call_send_data(call, more, bytes->data + sent, CHUNK_SIZE);
    }
    call_send_data(call, about, buffer_text(bytes) + sent, bytes->size - sent);
}
