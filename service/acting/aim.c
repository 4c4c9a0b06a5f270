#include "service/acting/aim.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/acting/dialogs.h"
#include "service/acting/own_point.h"
#include "service/desktop/fence.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/desktop/session.h"
#include "service/finding/lookup.h"

#include <stdlib.h>

enum {
    STILL_MS = 32, /* two frames: nothing announces an animation, so only time can show one */
    STILL_TOLERANCE = 2,
    STILL_ATTEMPTS = 5,
    MAX_LEVELS = 64,
    SETTLE_MS = 2000,
    DISPATCHER_TIMER_MS = 12,
    DOUBLE_CLICK_MARGIN_MS = 20
};

/* Guarded by the desktop lock. */
static struct {
    HWND window;
    struct point at;
    int64_t time;
} last_press;

static bool aim_at_centre(struct call *call, struct aim *aim)
{
    const RECT *bounds = &aim->element->bounds;
    aim->at = (struct point){bounds->left + (bounds->right - bounds->left) / 2,
                             bounds->top + (bounds->bottom - bounds->top) / 2};
    aim->seen = clock_now();
    if (!IsRectEmpty(bounds))
        return true;
    error_set(&call->error, ERR_ZERO_SIZE_ELEMENT, "Element %s has zero size, so there is no point to aim at.",
              element_mention(aim->element));
    error_hint(&call->error, "Use scroll-into-view first, or use invoke.");
    return error_selector(&call->error, call->args->selector);
}

bool aim_place_points(struct call *call, struct point *points, size_t count)
{
    HWND window = call->target.window, root = GetAncestor(window, GA_ROOT);
    if (!call->args->relative)
        return true;
    if (IsIconic(root) && !aim_take_foreground(call, root))
        return false;
    RECT bounds = window_visible_bounds(window);
    for (size_t i = 0; i < count; i++)
        points[i] = (struct point){bounds.left + points[i].x, bounds.top + points[i].y};
    return true;
}

bool aim_begin(struct call *call, struct element *element, const char *point, struct aim *aim)
{
    *aim = (struct aim){.element = element, .window = GetAncestor(call->target.window, GA_ROOT)};
    if (element) {
        aim->window = GetAncestor(aim->element->window, GA_ROOT);
        /* A minimized window's elements have no place until it is restored. */
        if (IsIconic(aim->window))
            return true;
        return aim_at_centre(call, aim);
    }
    if (!aim->window)
        return error_set(&call->error, ERR_NO_TARGET, "PID %lu has no window to aim at.", call->target.process.pid);
    points_parse(point, &aim->at);
    if (!aim_place_points(call, &aim->at, 1))
        return false;

    /* The point may be on one of the window's own menus or popups. */
    HWND under = GetAncestor(WindowFromPoint((POINT){aim->at.x, aim->at.y}), GA_ROOT);
    bool related = !call->target.is_explicit || GetWindow(under, GW_OWNER) == aim->window || window_is_transient(under);
    if (related && window_app_pid(under) == call->target.process.pid && foreground_holds(under))
        aim->window = under;
    return true;
}

bool aim_check_rank(struct call *call, HWND window)
{
    if (!process_outranks_us(window_pid(window)))
        return true;
    error_set(&call->error, ERR_TARGET_ELEVATED,
              "The target runs at a higher integrity level, which Windows shields from us.");
    return error_hint(&call->error, "Run the application without administrator rights.");
}

static void ask_for_foreground(void *call)
{
    call_ask_for_foreground(call);
}

bool aim_take_foreground(struct call *call, HWND window)
{
    if (!desktop_check_interactive(&call->error) || !aim_check_rank(call, window) || call_cancelled(call))
        return false;
    if (!dialogs_check_clear(call, window))
        return false;
    return foreground_take(window, &(struct foreground_grant){ask_for_foreground, call}, &call->error);
}

HWND aim_nearest_handle(struct call *call, struct element *element)
{
    for (int level = 0; element && level < MAX_LEVELS; level++) {
        if (element->handle)
            return element->handle;
        /* lookup_parent() would also read the state of a parent that is known. */
        if (element->parent)
            element = element->parent;
        else if (!lookup_parent(call, element, &element))
            break;
    }
    return NULL;
}

bool aim_take_mdi_child(struct call *call, struct element *element)
{
    /* Each level that is climbed is a call into the application. */
    if (!element->handle && !foreground_has_mdi_children(element->window))
        return true;
    if (!foreground_switch_mdi_child(aim_nearest_handle(call, element)))
        return true;
    if (!dialogs_check_clear(call, element->window))
        return false;
    return element_refresh(element, &call->error);
}

static bool fail_moved(struct call *call, const char *how)
{
    error_set(&call->error, ERR_TARGET_MOVED, "The element %s just before the input, so none was sent.", how);
    error_hint(&call->error, "Wait until the window has settled and try again, or use invoke.");
    return error_selector(&call->error, call->args->selector);
}

static bool stayed_put(const RECT *a, const RECT *b)
{
    return labs(a->left - b->left) <= STILL_TOLERANCE && labs(a->top - b->top) <= STILL_TOLERANCE &&
           labs(a->right - b->right) <= STILL_TOLERANCE && labs(a->bottom - b->bottom) <= STILL_TOLERANCE;
}

void aim_note_press(const struct aim *aim)
{
    last_press.window = aim->window;
    last_press.at = aim->at;
    last_press.time = clock_now();
}

/* Two commands can come fast enough for Windows to take their presses for one double click. */
static bool keep_clear_of_last_press(struct call *call, struct aim *aim)
{
    int reach = GetSystemMetrics(SM_CXDOUBLECLK);
    int64_t clear = last_press.time + GetDoubleClickTime() + DOUBLE_CLICK_MARGIN_MS;
    if (!aim->to_press || clock_now() >= clear || aim->window != last_press.window ||
        abs(aim->at.x - last_press.at.x) > reach || abs(aim->at.y - last_press.at.y) > GetSystemMetrics(SM_CYDOUBLECLK))
        return true;
    struct point aside = {last_press.at.x + (last_press.at.x > aim->at.x ? -(reach + 1) : reach + 1), aim->at.y};
    bool has_room =
        aim->element && aim->element->bounds.right - aim->element->bounds.left >= 4 * abs(aside.x - aim->at.x);
    if (!has_room || !own_point_holds(call, aim->element, aside))
        return call_sleep(call, clock_until(clear));
    aim->at = aside;
    return true;
}

static bool reach(struct call *call, struct aim *aim, bool with_cursor)
{
    bool found;
    if (aim->element)
        found = own_point_find(call, aim->element, &aim->at, &aim->window);
    else
        found = input_check_reachable(aim->at, &call->error);
    if (!found || !keep_clear_of_last_press(call, aim))
        return false;
    if (!foreground_check_point(aim->window, (POINT){aim->at.x, aim->at.y}, &call->error))
        return false;
    if (!with_cursor)
        return true;
    return input_place(aim->at, &call->error);
}

static bool read_again(struct call *call, struct aim *aim)
{
    if (!element_refresh(aim->element, &call->error)) {
        if (call->error.code != ERR_STALE_ELEMENT)
            return false;
        return fail_moved(call, "vanished");
    }
    return aim_at_centre(call, aim);
}

static bool await_stillness(struct call *call, struct aim *aim, bool with_cursor)
{
    for (int attempt = 0; attempt < STILL_ATTEMPTS; attempt++) {
        RECT before = aim->element->bounds;
        bool reached = reach(call, aim, with_cursor);
        if (!reached && call->error.code != ERR_TARGET_COVERED)
            return false;
        struct point chosen = aim->at;
        if (!call_sleep(call, clock_until(aim->seen + STILL_MS)) || !read_again(call, aim))
            return false;
        /* A hit test misses an element that is on the move. */
        if (stayed_put(&before, &aim->element->bounds) && (!reached || !aim->element->offscreen)) {
            aim->at = chosen;
            return reached;
        }
    }
    return fail_moved(call, "kept moving");
}

bool aim_confirm(struct call *call, struct aim *aim, bool with_cursor)
{
    bool is_placed = aim->seen && foreground_holds(aim->window) && !IsIconic(aim->window);
    if (!aim_take_foreground(call, aim->window))
        return false;
    if (aim->element && !aim_take_mdi_child(call, aim->element))
        return false;
    if (aim->element && !is_placed && !read_again(call, aim))
        return false;
    if (aim->element && !await_stillness(call, aim, with_cursor))
        return false;
    if (!aim->element && !reach(call, aim, with_cursor))
        return false;
    if (!target_check(&call->target, &call->error))
        return false;
    if (!foreground_check_point(aim->window, (POINT){aim->at.x, aim->at.y}, &call->error))
        return false;
    return foreground_check(aim->window, &call->error);
}

bool aim_check_fence(struct call *call, struct point end)
{
    const cJSON *fence = call->args->fence;
    if (!fence || fence_admits_window(fence, WindowFromPoint((POINT){end.x, end.y})))
        return true;
    return fence_refuse(fence, "The place where that would end", &call->error);
}

bool aim_confirm_drop(struct call *call, struct aim *aim)
{
    if (aim->element) {
        if (!read_again(call, aim))
            return false;
        return reach(call, aim, false);
    }
    if (!input_check_reachable(aim->at, &call->error))
        return false;
    return aim_check_fence(call, aim->at);
}

bool aim_commit(struct call *call)
{
    call->outcome = OUTCOME_REFUSED;
    return call_commit(call);
}

bool aim_take(struct call *call, struct aim *aim, bool to_press)
{
    if (!aim_begin(call, call->element, call->args->at, aim))
        return false;
    aim->to_press = to_press;
    if (!aim_confirm(call, aim, true))
        return false;
    return aim_commit(call);
}

bool aim_sent(struct call *call, bool sent)
{
    if (sent || call->error.code == ERR_OUTCOME_UNKNOWN)
        call->outcome = OUTCOME_NONE;
    return sent;
}

void aim_settle(HWND window)
{
    input_settle(window, SETTLE_MS);
}

/* WPF puts such work on a timer while other messages wait (Dispatcher.cs), and a timer comes even after WM_PAINT. */
void aim_await_dispatcher(HWND window)
{
    input_responds(window, SETTLE_MS);
    Sleep(DISPATCHER_TIMER_MS);
    /* The second answer shows that the thread went back to its queue after the first. */
    input_responds(window, SETTLE_MS);
    input_responds(window, SETTLE_MS);
}

const char *aim_name(struct call *call, const struct aim *aim)
{
    return call_own(call,
                    aim->element ? text_copy(element_slug(aim->element)) : text_format("%d,%d", aim->at.x, aim->at.y));
}
