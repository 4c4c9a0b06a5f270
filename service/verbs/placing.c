/* set-window. */
#include "common/base/text.h"
#include "service/acting/action.h"
#include "service/acting/aim.h"
#include "service/acting/dialogs.h"
#include "service/desktop/foreground.h"
#include "service/desktop/input.h"
#include "service/worker/handler.h"

enum {
    RESPONSE_MS = 5000
};

static struct placement read_request(const struct set_window_args *args)
{
    struct point corner = {0}, size = {0};
    bool moves = points_parse(args->corner, &corner), resizes = points_parse(args->size, &size);
    return (struct placement){.x = {moves, corner.x},
                              .y = {moves, corner.y},
                              .width = {resizes, size.x},
                              .height = {resizes, size.y},
                              .state = args->state ? args->state : "normal"};
}

static struct placement read_window(HWND window)
{
    RECT bounds = {0};
    GetWindowRect(window, &bounds);
    bool has_place = !IsIconic(window);
    return (struct placement){.x = {has_place, bounds.left},
                              .y = {has_place, bounds.top},
                              .width = {has_place, bounds.right - bounds.left},
                              .height = {has_place, bounds.bottom - bounds.top},
                              .state = window_state(window)};
}

static bool is_met(struct some wanted, struct some actual)
{
    return !wanted.present || wanted.value == actual.value;
}

static bool has_size(const struct placement *wanted, HWND window)
{
    struct placement actual = read_window(window);
    return is_met(wanted->width, actual.width) && is_met(wanted->height, actual.height);
}

static bool has_bounds(const struct placement *wanted, HWND window)
{
    struct placement actual = read_window(window);
    return is_met(wanted->x, actual.x) && is_met(wanted->y, actual.y) && has_size(wanted, window);
}

/* What the window's frame would not let a person do, or NULL. One that draws its own frame tells nothing. */
static const char *forbidden_change(const struct placement *wanted, HWND window)
{
    LONG style = GetWindowLongW(window, GWL_STYLE);
    if ((style & WS_CAPTION) != WS_CAPTION)
        return NULL;
    if (!(style & WS_THICKFRAME) && !has_size(wanted, window))
        return "resized";
    if (!(style & WS_MINIMIZEBOX) && text_equal(wanted->state, "minimized") && !IsIconic(window))
        return "minimized";
    if (!(style & WS_MAXIMIZEBOX) && text_equal(wanted->state, "maximized") && !IsZoomed(window))
        return "maximized";
    return NULL;
}

static bool check_on_a_monitor(const struct placement *wanted, HWND window, struct error *error)
{
    WINDOWPLACEMENT now = {.length = sizeof now};
    GetWindowPlacement(window, &now);
    RECT bounds = now.rcNormalPosition;
    OffsetRect(&bounds, (int)wanted->x.value - bounds.left, (int)wanted->y.value - bounds.top);
    if (wanted->width.present)
        SetRect(&bounds, bounds.left, bounds.top, bounds.left + (int)wanted->width.value,
                bounds.top + (int)wanted->height.value);
    if (!wanted->x.present || MonitorFromRect(&bounds, MONITOR_DEFAULTTONULL))
        return true;
    error_set(error, ERR_NO_TARGET, "At (%ld, %ld) the window would not be on any monitor.", bounds.left, bounds.top);
    return error_hint(error, "'winapp-ui screenshot --desktop' gives each monitor's bounds.");
}

static bool check_placeable(struct call *call, const struct placement *wanted, HWND window)
{
    if (!window)
        return error_set(&call->error, ERR_NO_TARGET, "PID %lu has no window to place.", call->target.process.pid);
    if (GetAncestor(window, GA_ROOT) != window || !IsWindowVisible(window)) {
        error_set(&call->error, ERR_ACTION_REFUSED, "HWND %lu is hidden, or is not a top-level window.",
                  HandleToULong(window));
        return error_hint(&call->error, "Name one that 'winapp-ui list-windows' shows.");
    }
    if (!aim_check_rank(call, window) || !dialogs_check_clear(call, window))
        return false;
    const char *forbidden = forbidden_change(wanted, window);
    if (forbidden) {
        error_set(&call->error, ERR_ACTION_REFUSED, "The window cannot be %s: its frame does not offer that.",
                  forbidden);
        return error_hint(&call->error, "--at alone still moves it.");
    }
    if (!check_on_a_monitor(wanted, window, &call->error))
        return false;
    if (!input_responds(window, RESPONSE_MS))
        return element_fail_not_responding(&call->error);
    return true;
}

static bool move_once(struct call *call, const struct placement *wanted, HWND window)
{
    POINT corner = {(LONG)wanted->x.value, (LONG)wanted->y.value};
    SIZE size = {(LONG)wanted->width.value, (LONG)wanted->height.value};
    if (!foreground_move(window, wanted->x.present ? &corner : NULL, wanted->width.present ? &size : NULL,
                         &call->error))
        return false;
    aim_settle(window);
    return true;
}

/* Only a window in its normal state has bounds of its own. */
static bool move(struct call *call, const struct placement *wanted, HWND window)
{
    if (!foreground_make_normal(window, &call->error))
        return false;
    UINT dpi = GetDpiForWindow(window);
    if (!move_once(call, wanted, window))
        return false;
    /* On a monitor of another scale a window moves and resizes itself (Microsoft, "WM_DPICHANGED"). */
    if (GetDpiForWindow(window) == dpi)
        return true;
    return move_once(call, wanted, window);
}

static bool enter_state(const char *state, HWND window, struct error *error)
{
    if (text_equal(state, "minimized"))
        return foreground_minimize(window, error);
    if (text_equal(state, "maximized"))
        return foreground_maximize(window, error);
    return foreground_make_normal(window, error);
}

static const char *spell_placement(struct arena *arena, const struct placement *placement)
{
    const char *size = "", *corner = "";
    if (placement->width.present)
        size = arena_format(arena, ", %lldx%lld", placement->width.value, placement->height.value);
    if (placement->x.present)
        corner = arena_format(arena, " at %lld,%lld", placement->x.value, placement->y.value);
    return arena_format(arena, "%s%s%s", placement->state, size, corner);
}

bool handle_set_window(struct call *call, const struct set_window_args *args, struct set_window_result *result)
{
    HWND window = call->target.window;
    struct placement wanted = read_request(args);
    bool sets_bounds = args->corner || args->size;
    if (!check_placeable(call, &wanted, window) || !call_commit(call))
        return false;
    if (sets_bounds && !move(call, &wanted, window))
        return false;
    /* Now, because minimizing or maximizing hides the bounds that it took. */
    bool took_bounds = has_bounds(&wanted, window);
    if (!enter_state(wanted.state, window, &call->error) || !target_check(&call->target, &call->error))
        return false;

    struct placement actual = read_window(window);
    *result = (struct set_window_result){.hwnd = window,
                                         .requested = arena_copy(&call->arena, &wanted, sizeof wanted),
                                         .actual = arena_copy(&call->arena, &actual, sizeof actual)};
    if (took_bounds && text_equal(actual.state, wanted.state))
        return action_settle(call, OUTCOME_VERIFIED);
    call_warn(call, "The window did not take all that was asked for (%s). Its application may set limits.",
              spell_placement(&call->arena, &wanted));
    return action_settle(call, OUTCOME_DELIVERED);
}

void show_set_window(const struct set_window_args *args, const struct set_window_result *result, struct lines *out)
{
    (void)args;
    lines_data(out, "HWND %lu is %s", HandleToULong(result->hwnd), spell_placement(out->arena, result->actual));
}
