/* list-windows and status. */
#include "common/base/text.h"
#include "service/broker/local_call.h"

#include <stdlib.h>

/* The application chooses these, so they must pass through one_line() on their way to a terminal. */
struct names {
    char *process, *title, *class_name;
};

static struct names read_names(HWND window, DWORD pid)
{
    struct names names = {.process = process_name(pid)};
    if (!names.process)
        names.process = text_copy("Unknown");
    if (window) {
        names.title = window_title(window);
        names.class_name = window_class(window);
    }
    return names;
}

static void free_names(struct names *names)
{
    free(names->process);
    free(names->title);
    free(names->class_name);
}

static char *one_line(const char *text)
{
    struct buffer line = {0};
    text_add_line(&line, text ? text : "", SIZE_MAX);
    return buffer_take(&line);
}

static struct names names_for_terminal(const struct names *names)
{
    return (struct names){.process = one_line(names->process),
                          .title = one_line(names->title),
                          .class_name = one_line(names->class_name)};
}

struct listed_window {
    HWND window, owner;
    DWORD pid;
    long width, height;
    bool in_front;
    const char *label;
    struct names names;
};

static void add_window(cJSON *list, const struct listed_window *listed)
{
    cJSON *item = json_add_object(list);
    json_set_handle(item, "hwnd", listed->window);
    json_set_integer(item, "processId", listed->pid);
    json_set_text(item, "processName", listed->names.process);
    json_set_filled(item, "title", listed->names.title);
    json_set_text(item, "label", listed->label);
    json_set_integer(item, "width", listed->width);
    json_set_integer(item, "height", listed->height);
    json_set_handle(item, "ownerHwnd", listed->owner);
    json_set_text(item, "className", *listed->names.class_name ? listed->names.class_name : "Unknown");
    json_set_flag(item, "isForeground", listed->in_front);
}

static void say_window(struct local_call *call, const struct listed_window *listed)
{
    struct names shown = names_for_terminal(&listed->names);
    struct buffer line = {0};
    buffer_printf(&line, "  HWND %lu: ", HandleToULong(listed->window));
    if (*listed->names.title)
        buffer_printf(&line, "\"%s\"", shown.title);
    else
        buffer_add(&line, "Untitled window");
    buffer_printf(&line, " (%s, %ldx%ld%s", listed->label, listed->width, listed->height,
                  listed->in_front ? ", foreground" : "");
    if (listed->owner)
        buffer_printf(&line, ", owner: HWND %lu", HandleToULong(listed->owner));
    local_say(call, LINE_DATA, "%s) [%s] (%s, PID %lu)", line.data, shown.class_name, shown.process, listed->pid);
    buffer_free(&line);
    free_names(&shown);
}

static void list_window(struct local_call *call, HWND window, HWND foreground)
{
    RECT bounds;
    if (!GetWindowRect(window, &bounds))
        return;
    struct listed_window listed = {.window = window,
                                   .owner = GetWindow(window, GW_OWNER),
                                   .pid = window_pid(window),
                                   .width = bounds.right - bounds.left,
                                   .height = bounds.bottom - bounds.top,
                                   .in_front = window == foreground,
                                   .label = window_label(window)};
    listed.names = read_names(window, listed.pid);
    if (*listed.names.title || (listed.width > 0 && listed.height > 0) || json_flag(call->args, "showHidden")) {
        add_window(call->result, &listed);
        say_window(call, &listed);
    }
    free_names(&listed.names);
}

bool handle_list_windows(struct local_call *call)
{
    const char *app = json_text(call->args, "app");
    struct window_list windows;
    if (text_blank(app))
        windows = windows_shown();
    else
        windows = target_matching_windows(app);
    HWND foreground = GetForegroundWindow();
    cJSON_Delete(call->result);
    call->result = cJSON_CreateArray();
    for (size_t i = 0; i < windows.count; i++)
        list_window(call, windows.items[i], foreground);
    local_say(call, LINE_NOTE, "Found %d windows", cJSON_GetArraySize(call->result));
    window_list_free(&windows);
    return true;
}

bool handle_status(struct local_call *call)
{
    HWND window = call->request->target.window;
    DWORD pid = call->request->target.process.pid;
    struct names names = read_names(window, pid), shown = names_for_terminal(&names);
    json_set_integer(call->result, "processId", pid);
    json_set_text(call->result, "processName", names.process);
    json_set_filled(call->result, "windowTitle", names.title);
    json_set_handle(call->result, "hwnd", window);

    local_say(call, LINE_DATA, "Process: %s", shown.process);
    local_say(call, LINE_DATA, "PID: %lu", pid);
    local_say(call, LINE_DATA, "Window: %s", text_empty(names.title) ? "(none)" : shown.title);
    if (window) {
        window_describe_dpi(window, call->result);
        local_say(call, LINE_DATA, "HWND: %lu", HandleToULong(window));
    }
    local_say(call, LINE_NOTE, "Connected to %s (PID %lu)", shown.process, pid);
    free_names(&shown);
    free_names(&names);
    return true;
}
