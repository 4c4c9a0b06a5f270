/* list-windows and status. */
#include "common/base/text.h"
#include "service/broker/local_call.h"
#include "service/desktop/fence.h"

static const char *name_of_process(struct arena *arena, DWORD pid)
{
    const char *name = arena_adopt(arena, process_name(pid));
    return name ? name : "Unknown";
}

/* False if the window has closed. */
static bool describe_window(struct arena *arena, HWND window, HWND foreground, struct listed_window *listed)
{
    RECT bounds;
    if (!GetWindowRect(window, &bounds))
        return false;
    *listed = (struct listed_window){.hwnd = window,
                                     .process_id = window_pid(window),
                                     .label = window_label(window),
                                     .width = bounds.right - bounds.left,
                                     .height = bounds.bottom - bounds.top,
                                     .owner_hwnd = GetWindow(window, GW_OWNER),
                                     .is_foreground = window == foreground,
                                     .state = window_state(window)};
    /* Windows parks a minimized window at -32000, which is no place on the screen. */
    if (!IsIconic(window)) {
        listed->x = some(bounds.left);
        listed->y = some(bounds.top);
    }
    listed->process_name = name_of_process(arena, (DWORD)listed->process_id);
    listed->title = arena_adopt(arena, window_title(window));
    listed->class_name = arena_adopt(arena, window_class(window));
    if (!*listed->class_name)
        listed->class_name = "Unknown";
    return true;
}

bool handle_list_windows(struct local_call *call, const struct list_windows_args *args,
                         struct list_windows_result *result)
{
    struct window_list windows =
        text_blank(args->common.app) ? windows_shown() : target_matching_windows(&args->common);
    fence_keep_admitted(args->common.fence, &windows);
    HWND foreground = GetForegroundWindow();
    result->windows.items = arena_new(call->arena, windows.count, sizeof *result->windows.items);
    for (size_t i = 0; i < windows.count; i++) {
        struct listed_window listed;
        if (!describe_window(call->arena, windows.items[i], foreground, &listed))
            continue;
        if (*listed.title || (listed.width > 0 && listed.height > 0) || args->show_hidden)
            result->windows.items[result->windows.count++] = listed;
    }
    window_list_free(&windows);
    return true;
}

static const char *spell_place(const struct listed_window *window, struct arena *arena)
{
    if (!window->x.present)
        return window->state;
    const char *corner = arena_format(arena, "at %lld,%lld", window->x.value, window->y.value);
    return text_equal(window->state, "normal") ? corner : arena_format(arena, "%s %s", window->state, corner);
}

static void show_window(const struct listed_window *window, struct lines *out)
{
    const char *title = "Untitled window", *owner = "";
    if (*window->title)
        title = arena_quoted(out->arena, window->title);
    if (window->owner_hwnd)
        owner = arena_format(out->arena, ", owner: HWND %lu", HandleToULong(window->owner_hwnd));
    lines_data(out, "  HWND %lu: %s (%s, %dx%d%s%s) [%s] (%s, PID %lld) %s", HandleToULong(window->hwnd), title,
               window->label, window->width, window->height, window->is_foreground ? ", foreground" : "", owner,
               arena_one_word(out->arena, window->class_name), arena_one_word(out->arena, window->process_name),
               window->process_id, spell_place(window, out->arena));
}

void show_list_windows(const struct list_windows_args *args, const struct list_windows_result *result,
                       struct lines *out)
{
    (void)args;
    for (size_t i = 0; i < result->windows.count; i++)
        show_window(&result->windows.items[i], out);
    lines_note(out, "Found %zu windows", result->windows.count);
}

bool handle_status(struct local_call *call, const struct status_args *args, struct status_result *result)
{
    (void)args;
    const struct target *target = &call->request->target;
    result->process_id = target->process.pid;
    result->process_name = name_of_process(call->arena, target->process.pid);
    result->hwnd = target->window;
    if (target->window) {
        result->window_title = arena_adopt(call->arena, window_title(target->window));
        result->dpi = window_read_dpi(target->window, call->arena, &result->dpi_error);
    }
    return true;
}

void show_status(const struct status_args *args, const struct status_result *result, struct lines *out)
{
    (void)args;
    const char *process = lines_safe(out, result->process_name);
    lines_data(out, "Process: %s", process);
    lines_data(out, "PID: %lld", result->process_id);
    lines_data(out, "Window: %s", text_empty(result->window_title) ? "(none)" : lines_safe(out, result->window_title));
    if (result->hwnd)
        lines_data(out, "HWND: %lu", HandleToULong(result->hwnd));
    lines_note(out, "Connected to %s (PID %lld)", process, result->process_id);
}
