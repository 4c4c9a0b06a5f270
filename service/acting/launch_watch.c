#include "service/acting/launch_watch.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "service/acting/aim.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLL_MS = 5,
    SLOW_POLL_MS = 50,
    GATHER_MS = 50,
    SAMPLE_MS = 250,
    BUSY_MS_PER_SAMPLE = 20,
    TURN_MS = 4000,         /* as long as an idle owner would keep it */
    INDIRECT_TURN_MS = 8000 /* nothing but the turn ties such a window to this launch */
};

struct watched_window {
    HWND window;
    uint64_t title; /* its hash */
    enum launch_change change;
    int64_t changed;
    bool changed_in_turn;
    DWORD pid; /* the next two are about this process */
    const char *process_name;
    bool process_is_older;
};

struct launch_watch {
    struct call *call;
    uint64_t began; /* a FILETIME */
    HWND front;
    struct watched_window *windows;
    size_t count, capacity, earlier_count;

    struct started_program program;
    struct kin kin;
    bool was_running; /* a packaged app is activated, and may have been there all along */
    bool in_turn;
    struct launch_progress progress;
    int64_t gathered, sampled, busy_ms, last_busy, last_running;
};

static uint64_t title_hash(HWND window)
{
    char *title = window_title(window);
    uint64_t hash = text_hash(title, 0);
    free(title);
    return hash;
}

static bool is_older(const struct launch_watch *watch, DWORD pid)
{
    struct process_id process;
    return process_identify(pid, &process) && process.started < watch->began;
}

static struct watched_window *find_or_add(struct launch_watch *watch, HWND window)
{
    for (size_t i = 0; i < watch->count; i++)
        if (watch->windows[i].window == window)
            return &watch->windows[i];
    watch->windows = memory_grow(watch->windows, watch->count, &watch->capacity, sizeof *watch->windows);
    watch->windows[watch->count] = (struct watched_window){.window = window, .title = title_hash(window)};
    return &watch->windows[watch->count++];
}

static void free_watch(void *object)
{
    struct launch_watch *watch = object;
    free(watch->windows);
    kin_free(&watch->kin);
    free(watch);
}

struct launch_watch *launch_watch_begin(struct call *call)
{
    struct launch_watch *watch = memory_new(1, sizeof *watch);
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    *watch = (struct launch_watch){call, process_ticks(now), GetForegroundWindow(), .in_turn = true};
    arena_hold(&call->arena, watch, free_watch);
    struct window_list shown = windows_shown();
    for (size_t i = 0; i < shown.count; i++)
        find_or_add(watch, shown.items[i]);
    watch->earlier_count = watch->count;
    window_list_free(&shown);
    return watch;
}

static const struct watched_window *look_at(struct launch_watch *watch, HWND window, int64_t now)
{
    struct watched_window *seen = find_or_add(watch, window);
    if (seen->change == LAUNCH_UNCHANGED) {
        bool came_forward = window != watch->front && window == GetForegroundWindow();
        if (seen >= watch->windows + watch->earlier_count)
            seen->change = LAUNCH_NEW;
        else if (came_forward || seen->title != title_hash(window))
            seen->change = LAUNCH_STIRRED;
        seen->changed = now;
        seen->changed_in_turn = watch->in_turn;
    }
    DWORD pid = window_app_pid(window);
    if (seen->pid != pid) {
        seen->pid = pid;
        seen->process_name = call_own(watch->call, process_name(pid));
        seen->process_is_older = is_older(watch, pid);
    }
    return seen;
}

/* Windows Terminal is no relation of a program that it hosts, but owns a hidden window that stands for its console. */
static bool hosts_kin(struct launch_watch *watch, HWND terminal)
{
    const wchar_t *name = L"PseudoConsoleWindow";
    for (HWND at = FindWindowExW(NULL, NULL, name, NULL); at; at = FindWindowExW(NULL, at, name, NULL))
        if (GetWindow(at, GW_OWNER) == terminal && kin_has(&watch->kin, window_pid(at)))
            return true;
    return false;
}

/* calc.exe hands over to CalculatorApp.exe, so for a new window the start of the name will do. */
static bool is_namesake(const struct launch_watch *watch, const struct watched_window *seen)
{
    const char *name = watch->program.name;
    if (!name || !seen->process_name)
        return false;
    return wide_texts_match(seen->process_name, name) ||
           (seen->change == LAUNCH_NEW && _strnicmp(seen->process_name, name, strlen(name)) == 0);
}

static enum launch_relation relation_of(struct launch_watch *watch, const struct watched_window *seen)
{
    bool is_new = seen->change == LAUNCH_NEW;
    if (window_is_terminal(seen->window)) {
        bool is_likely = is_new && seen->changed_in_turn && watch->program.has_console;
        return is_likely || hosts_kin(watch, seen->window) ? LAUNCH_KIN : LAUNCH_STRANGER;
    }
    if (watch->was_running)
        return seen->pid == watch->program.pid ? LAUNCH_NAMESAKE : LAUNCH_STRANGER;
    if (is_new && kin_has(&watch->kin, seen->pid))
        return LAUNCH_KIN;
    return is_namesake(watch, seen) ? LAUNCH_NAMESAKE : LAUNCH_STRANGER;
}

static bool fills_its_monitor(HWND window)
{
    MONITORINFO monitor = {.cbSize = sizeof monitor};
    RECT bounds = {0}, both;
    GetWindowRect(window, &bounds);
    GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &monitor);
    UnionRect(&both, &bounds, &monitor.rcWork);
    return EqualRect(&both, &bounds);
}

static enum launch_look look_of(HWND window)
{
    if (window_is_console(window))
        return LAUNCH_CONSOLE;
    /* A window that draws its own title bar still asks for one of these, so that the system will work it. */
    LONG style = GetWindowLongW(window, GWL_STYLE);
    bool has_caption = (style & WS_CAPTION) == WS_CAPTION;
    bool can_be_handled = has_caption || (style & (WS_THICKFRAME | WS_MINIMIZEBOX));
    return can_be_handled || fills_its_monitor(window) ? LAUNCH_LASTING : LAUNCH_SPLASH;
}

/* A packaged app's content and its frame are each top-level for a moment, before the one is put into the other. */
static bool could_be_a_result(HWND window)
{
    bool is_empty_frame = window_is_frame(window) && window_app_pid(window) == window_pid(window);
    bool is_tool = GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TOOLWINDOW;
    return window_area(window) > 1 && !is_tool && !is_empty_frame && !window_is_shell(window);
}

static bool had_a_window(const struct launch_watch *watch, DWORD pid)
{
    for (size_t i = 0; i < watch->earlier_count; i++)
        if (window_app_pid(watch->windows[i].window) == pid && look_of(watch->windows[i].window) == LAUNCH_LASTING)
            return true;
    return false;
}

static struct launch_candidate describe(struct launch_watch *watch, HWND window, int64_t now)
{
    const struct watched_window *seen = look_at(watch, window, now);
    bool was_starting = seen->change == LAUNCH_NEW && seen->process_is_older && !window_is_frame(window) &&
                        !text_is_word(seen->process_name, "explorer") && !had_a_window(watch, seen->pid);
    return (struct launch_candidate){.relation = relation_of(watch, seen),
                                     .look = look_of(window),
                                     .change = seen->change,
                                     .changed_ms = now - seen->changed,
                                     .attributable = seen->changed_in_turn && !was_starting,
                                     .enabled = IsWindowEnabled(window)};
}

/* explorer.exe exits with 1 when it has opened the folder (microsoft/WSL#6565). */
bool launch_exit_is_failure(const struct started_program *program, DWORD exit_code)
{
    return exit_code != 0 && !(exit_code == 1 && text_is_word(program->name, "explorer"));
}

static void note_ending(struct launch_watch *watch)
{
    DWORD code = watch->was_running ? 0 : kin_exit_code(&watch->kin);
    if (!launch_exit_is_failure(&watch->program, code))
        watch->progress.state = LAUNCH_ENDED;
    else /* The codes of exceptions have both top bits set, and so has a plain -1. */
        watch->progress.state = code >= 0xC0000000 && code < 0xFFFF0000 ? LAUNCH_CRASHED : LAUNCH_ENDED_BADLY;
}

static void follow_program(struct launch_watch *watch, int64_t now)
{
    /* It has not ended until a look for its children, made after it went, has found none. */
    bool seems_ended = watch->was_running || !kin_running(&watch->kin);
    if (watch->progress.state == LAUNCH_RUNNING && (seems_ended || now >= watch->gathered + GATHER_MS)) {
        kin_gather(&watch->kin);
        watch->gathered = watch->last_running = now;
        if (watch->was_running || (seems_ended && !kin_running(&watch->kin)))
            note_ending(watch);
    }
    if (now >= watch->sampled + SAMPLE_MS) {
        int64_t busy_ms = kin_busy_ms(&watch->kin);
        if (busy_ms - watch->busy_ms > BUSY_MS_PER_SAMPLE)
            watch->last_busy = now;
        watch->busy_ms = busy_ms;
        watch->sampled = now;
    }
    watch->progress.ended_ms = now - watch->last_running;
    watch->progress.quiet_ms = watch->sampled - watch->last_busy;
}

static enum launch_finding look_once(struct launch_watch *watch, int64_t now, HWND *chosen)
{
    struct window_list shown = windows_shown();
    struct launch_candidate *candidates = memory_new(shown.count + 1, sizeof *candidates);
    size_t count = 0;
    for (size_t i = 0; i < shown.count; i++) {
        if (!could_be_a_result(shown.items[i]))
            continue;
        candidates[count] = describe(watch, shown.items[i], now);
        watch->progress.saw_splash |=
            candidates[count].relation == LAUNCH_KIN && candidates[count].look == LAUNCH_SPLASH;
        shown.items[count++] = shown.items[i];
    }
    struct launch_choice choice = launch_choose(candidates, count, &watch->progress);
    *chosen = choice.finding > LAUNCH_NOTHING ? shown.items[choice.index] : NULL;
    free(candidates);
    window_list_free(&shown);
    return choice.finding;
}

/* A window shows before its program has finished making its controls, and may be gone by then. */
static bool has_lasted(HWND window)
{
    if (!window_is_console(window))
        aim_settle(window);
    return IsWindowVisible(window);
}

static void conclude(struct launch_watch *watch, struct launch_outcome *outcome)
{
    HWND window = outcome->window;
    DWORD started = watch->program.indirect ? 0 : watch->program.pid;
    outcome->pid = window && !window_is_console(window) ? window_app_pid(window) : started;
    outcome->shared = window && (window_is_terminal(window) || is_older(watch, window_app_pid(window)));
    outcome->exit_code = watch->progress.state == LAUNCH_RUNNING ? STILL_ACTIVE : kin_exit_code(&watch->kin);
}

bool launch_watch_await(struct launch_watch *watch, const struct started_program *program, int timeout,
                        struct launch_outcome *outcome)
{
    int64_t started = clock_now();
    watch->program = *program;
    watch->was_running = is_older(watch, program->pid);
    watch->progress = (struct launch_progress){.indirect = program->indirect, .has_console = program->has_console};
    watch->gathered = watch->sampled = watch->last_busy = started;
    kin_found(&watch->kin, program->pid);
    do {
        int64_t now = clock_now();
        if (watch->in_turn && now >= started + (program->indirect ? INDIRECT_TURN_MS : TURN_MS)) {
            call_step_aside(watch->call);
            watch->in_turn = false;
        }
        follow_program(watch, now);
        watch->progress.out_of_time = now >= started + timeout;
        outcome->finding = look_once(watch, now, &outcome->window);
        if (outcome->finding == LAUNCH_NOTHING || (outcome->window && has_lasted(outcome->window))) {
            conclude(watch, outcome);
            return true;
        }
    } while (call_sleep(watch->call, watch->in_turn ? POLL_MS : SLOW_POLL_MS));
    return false;
}
