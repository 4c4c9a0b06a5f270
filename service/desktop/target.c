#include "service/desktop/target.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"
#include "service/desktop/fence.h"
#include "service/desktop/window_choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The ways in which --app can match, in the order they are tried. */
enum match {
    MATCH_PID,
    MATCH_PATH,
    MATCH_NAME,
    MATCH_PART_OF_NAME,
    MATCH_TITLE,
    MATCH_NOTHING
};

struct matches {
    enum match how;
    size_t process_count;
    DWORD first_pid;
    struct window_list windows;
};

static bool names_executable(const char *file_name, const char *process)
{
    char *with_extension = text_format("%s.exe", process);
    bool same = wide_texts_match(file_name, process) || wide_texts_match(file_name, with_extension);
    free(with_extension);
    return same;
}

static bool runs_from(DWORD pid, const char *path)
{
    char *actual = process_path(pid);
    bool same = actual && process_is_named(actual, path);
    free(actual);
    return same;
}

static bool is_ours(const char *process)
{
    return text_is_word(process, "winapp-ui") || text_is_word(process, "winapp-broker");
}

static bool process_matches(const struct process_entry *process, const char *app, enum match how)
{
    if (how == MATCH_PATH)
        return text_file_name(app) != app && names_executable(text_file_name(app), process->name) &&
               runs_from(process->pid, app);
    if (how == MATCH_NAME)
        return names_executable(app, process->name);
    return wide_text_contains(process->name, app) && !is_ours(process->name);
}

static bool title_contains(HWND window, const void *part)
{
    char *title = window_title(window);
    bool found = *title && wide_text_contains(title, part);
    free(title);
    return found;
}

static void add_process(struct matches *found, const struct window_list *shown, DWORD pid)
{
    if (found->process_count++ == 0)
        found->first_pid = pid;
    for (size_t i = 0; i < shown->count; i++)
        if (window_pid(shown->items[i]) == pid || window_app_pid(shown->items[i]) == pid)
            window_list_add(&found->windows, shown->items[i]);
}

static void add_named_processes(struct matches *found, const struct common_args *args, struct survey *survey)
{
    const struct process_list *processes = survey_processes(survey);
    found->process_count = 0;
    for (const struct process_entry *each = processes->items; each < processes->items + processes->count; each++)
        if (process_matches(each, args->app ? args->app : "", found->how) &&
            fence_admits_process(args->fence, each->pid))
            add_process(found, survey_windows(survey), each->pid);
}

/* What lies outside the fence is not there. */
static struct matches find_matches_in(const struct common_args *args, struct survey *survey)
{
    const char *app = args->app ? args->app : "";
    const struct window_list *shown = survey_windows(survey);
    struct matches found = {.how = MATCH_PID};
    struct process_id id;
    int64_t pid;
    if (text_to_integer(app, &pid)) {
        if (pid > 0 && pid <= MAXDWORD && process_identify((DWORD)pid, &id) &&
            fence_admits_process(args->fence, id.pid))
            add_process(&found, shown, id.pid);
        else
            found.how = MATCH_NOTHING;
        return found;
    }

    for (found.how = MATCH_PATH; found.how < MATCH_TITLE; found.how++) {
        add_named_processes(&found, args, survey);
        if (found.process_count == 1 || found.windows.count)
            return found;
    }
    for (size_t i = 0; i < shown->count; i++) {
        const char *title = survey_title(survey, i);
        if (*title && wide_text_contains(title, app) && fence_admits_window(args->fence, shown->items[i]))
            window_list_add(&found.windows, shown->items[i]);
    }
    if (!found.windows.count)
        found.how = MATCH_NOTHING;
    return found;
}

static struct matches find_matches(const struct common_args *args)
{
    struct survey survey = {0};
    struct matches found = find_matches_in(args, &survey);
    survey_free(&survey);
    return found;
}

struct window_list target_matching_windows(const struct common_args *args)
{
    return find_matches(args).windows;
}

static bool is_of_process(HWND window, const void *process)
{
    return window_app_pid(window) == ((const struct process_id *)process)->pid;
}

/* Explorer's largest window is the desktop, where a key meant for a folder would act on the user's files. */
static bool is_no_shell_window(HWND window, const void *unused)
{
    (void)unused;
    return !window_is_shell(window);
}

void target_history_add(struct target_history *history, HWND window)
{
    HWND family = window_family(GetAncestor(window, GA_ROOT));
    size_t at = 0;
    while (at < TARGET_HISTORY_LENGTH - 1 && history->used[at].window != family)
        at++;
    memmove(&history->used[1], &history->used[0], at * sizeof history->used[0]);
    history->used[0].window = family;
    history->used[0].generation = window_generation(family);
}

static int recency_of(HWND family, const struct target_history *history)
{
    for (int i = 0; i < TARGET_HISTORY_LENGTH; i++)
        if (history->used[i].window == family && history->used[i].generation == window_generation(family))
            return TARGET_HISTORY_LENGTH - i;
    return 0;
}

static bool has_title(HWND window)
{
    wchar_t start[2];
    return InternalGetWindowText(window, start, COUNT_OF(start)) > 0;
}

/* A modal dialog that has no owner belongs with the window that it disables. */
static HWND family_among(const struct window_list *windows, HWND window)
{
    HWND family = window_family(window);
    for (size_t i = 0; i < windows->count; i++)
        if (!IsWindowEnabled(windows->items[i]) && window_blocking_dialog(windows->items[i]) == family)
            return window_family(windows->items[i]);
    return family;
}

static struct window_candidate *describe_candidates(const struct window_list *windows,
                                                    const struct target_history *history)
{
    struct window_candidate *candidates = memory_new(windows->count, sizeof *candidates);
    HWND front = GetForegroundWindow();
    for (size_t i = 0; i < windows->count; i++) {
        HWND window = windows->items[i], family = family_among(windows, window);
        candidates[i] = (struct window_candidate){.window = (uintptr_t)window,
                                                  .family = (uintptr_t)family,
                                                  .pid = window_app_pid(window),
                                                  .family_counts = window_is_main(family) && has_title(family),
                                                  .is_popup = window_is_transient(window),
                                                  .enabled = IsWindowEnabled(window),
                                                  .in_front = window == front,
                                                  .area = window_area(window),
                                                  .recency = recency_of(family, history)};
    }
    return candidates;
}

static bool fail_ambiguous(const struct window_candidate *candidates, size_t count, const char *app,
                           struct error *error)
{
    struct buffer lines = {0};
    bool several_processes = false;
    for (size_t i = 0; i < count; i++) {
        HWND window = (HWND)(uintptr_t)candidates[i].window;
        char *title = window_title(window);
        several_processes |= candidates[i].pid != candidates[0].pid;
        if (*title) {
            buffer_printf(&lines, "\n  PID %lu (HWND %lu): ", (DWORD)candidates[i].pid, HandleToULong(window));
            text_add_quoted(&lines, title, 80);
        }
        free(title);
    }
    error_set(error, ERR_AMBIGUOUS_APP, "Multiple %s match '%s':%s", several_processes ? "processes" : "windows", app,
              buffer_text(&lines));
    buffer_free(&lines);
    return error_hint(error, "Name one with -w HWND; -a then keeps to it. Another may be another agent's.");
}

static void note_choice(const struct window_candidate *chosen, enum window_reason reason, size_t count,
                        struct target *target)
{
    const char *why = chosen->in_front ? "foreground" : "largest";
    if (reason == WINDOW_LAST_USED)
        why = "last used";
    else if (!chosen->in_front && chosen->window != chosen->family)
        why = "dialog";
    snprintf(target->note, sizeof target->note, "Auto-selected HWND %lu (%s) from %zu windows. Use -w to choose.",
             HandleToULong(target->window), why, count);
}

static bool choose_window(const struct window_list *windows, const struct common_args *args, enum window_guess guess,
                          struct target_history *history, struct target *target, struct error *error)
{
    struct window_choice choice = {.reason = WINDOW_ONLY_FAMILY};
    struct window_candidate *candidates = windows->count > 1 ? describe_candidates(windows, history) : NULL;
    if (candidates)
        choice = window_choose(candidates, windows->count, guess);
    if (choice.reason == WINDOW_AMBIGUOUS) {
        fail_ambiguous(candidates, windows->count, args->app, error);
        free(candidates);
        return false;
    }
    target->window = windows->count ? windows->items[choice.index] : NULL;
    target->generation = target->window ? window_generation(target->window) : 0;
    target->family = target->window ? window_family(target->window) : NULL;
    if (candidates) {
        target->family = (HWND)(uintptr_t)candidates[choice.index].family;
        note_choice(&candidates[choice.index], choice.reason, windows->count, target);
    }
    if (target->window && choice.reason != WINDOW_GUESSED)
        target_history_add(history, target->family);
    free(candidates);
    return true;
}

bool target_from_window(HWND window, struct target *target, struct error *error)
{
    *target = (struct target){.window = window, .is_explicit = true};
    DWORD pid = window_app_pid(window);
    if (pid && process_identify(pid, &target->process)) {
        target->generation = window_generation(window);
        return true;
    }
    error_set(error, ERR_APP_NOT_FOUND, "Window HWND %lu not found or not accessible.", HandleToULong(window));
    return error_hint(error, "Run 'winapp-ui list-windows' for the current handles.");
}

static bool fail_no_app(const char *app, struct error *error)
{
    error_set(error, ERR_APP_NOT_FOUND, "No running app found matching '%s'.", app);
    return error_hint(error, "Run 'winapp-ui list-windows' to see what is open.");
}

/* Of several processes, those without a titled window are helpers, such as a browser's. */
static bool shows_a_title(const struct window_list *windows)
{
    for (size_t i = 0; i < windows->count; i++)
        if (has_title(windows->items[i]))
            return true;
    return false;
}

static bool fail_only_shell(const char *app, struct error *error)
{
    error_set(error, ERR_APP_NOT_FOUND, "'%s' has no window but the desktop, the taskbar or another part of the shell.",
              app);
    return error_hint(error, "To reach one of those, name it with -w and its HWND from 'winapp-ui list-windows'.");
}

static bool resolve_app(const struct common_args *args, bool for_mutation, struct matches *found,
                        struct target_history *history, struct target *target, struct error *error)
{
    const char *app = args->app ? args->app : "";
    enum window_guess guess = found->how == MATCH_TITLE ? GUESS_ANYTHING : GUESS_WITHIN_PROCESS;
    *target = (struct target){.by_title = found->how == MATCH_TITLE};
    if (!target->by_title && found->windows.count) {
        window_list_keep(&found->windows, is_no_shell_window, NULL);
        if (!found->windows.count)
            return fail_only_shell(app, error);
    }
    if (found->how == MATCH_NOTHING || (found->process_count > 1 && !shows_a_title(&found->windows)))
        return fail_no_app(app, error);
    if (!choose_window(&found->windows, args, for_mutation ? GUESS_NOTHING : guess, history, target, error))
        return false;
    if (!process_identify(target->window ? window_app_pid(target->window) : found->first_pid, &target->process))
        return fail_no_app(app, error);
    if (found->how == MATCH_PART_OF_NAME && !*target->note)
        snprintf(target->note, sizeof target->note, "Matched part of a process name (PID %lu).", target->process.pid);
    return true;
}

bool target_from_app(const struct common_args *args, bool for_mutation, struct target_history *history,
                     struct target *target, struct error *error)
{
    struct matches found = find_matches(args);
    bool resolved = resolve_app(args, for_mutation, &found, history, target, error);
    window_list_free(&found.windows);
    return resolved;
}

bool target_check_present(const struct common_args *args, struct survey *survey, struct error *error)
{
    struct matches found = find_matches_in(args, survey);
    window_list_free(&found.windows);
    if (found.how == MATCH_NOTHING)
        return fail_no_app(args->app ? args->app : "", error);
    return true;
}

static bool fail_gone(struct error *error)
{
    error_set(error, ERR_STALE_ELEMENT, "The target window has closed, or its handle now belongs to another window.");
    return error_hint(error, "Run 'winapp-ui list-windows' and choose the target again.");
}

bool target_check(const struct target *target, struct error *error)
{
    /* The mark dies with the window, and the window with its process, so one read vouches for both. */
    if (target->generation) {
        if (window_generation(target->window) == target->generation)
            return true;
        return fail_gone(error);
    }
    bool window_stands = !target->window || window_app_pid(target->window) == target->process.pid;
    if (window_stands && process_alive(target->process))
        return true;
    return fail_gone(error);
}

bool target_renew(const struct common_args *args, bool for_mutation, struct target *target, struct error *error)
{
    if (target->is_explicit)
        return target_check(target, error);
    if (!process_alive(target->process))
        return fail_gone(error);

    struct window_list windows = windows_shown();
    window_list_keep(&windows, is_of_process, &target->process);
    if (target->by_title)
        window_list_keep(&windows, title_contains, args->app);
    else
        window_list_keep(&windows, is_no_shell_window, NULL);
    struct target_history history = {0};
    if (IsWindow(target->family))
        target_history_add(&history, target->family);
    bool chosen = true;
    if (windows.count || !target->by_title)
        chosen = choose_window(&windows, args, for_mutation ? GUESS_NOTHING : GUESS_ANYTHING, &history, target, error);
    window_list_free(&windows);
    if (!chosen)
        return false;
    return target_check(target, error);
}

static void set_wide_integer(cJSON *json, const char *name, uint64_t value)
{
    /* A JSON number holds only 53 bits. */
    char digits[17];
    snprintf(digits, sizeof digits, "%016llx", (unsigned long long)value);
    json_set_text(json, name, digits);
}

cJSON *target_to_json(const struct target *target)
{
    cJSON *json = cJSON_CreateObject();
    json_set_handle(json, "hwnd", target->window);
    json_set_handle(json, "family", target->family);
    json_set_integer(json, "pid", target->process.pid);
    set_wide_integer(json, "started", target->process.started);
    set_wide_integer(json, "generation", target->generation);
    json_set_flag(json, "explicit", target->is_explicit);
    json_set_flag(json, "byTitle", target->by_title);
    json_set_filled(json, "note", target->note);
    return json;
}

void target_from_json(const cJSON *json, struct target *target)
{
    *target = (struct target){
        .window = json_handle(json, "hwnd"),
        .family = json_handle(json, "family"),
        .generation = strtoull(json_text_or(json, "generation", ""), NULL, 16),
        .process = {.pid = (DWORD)json_integer(json, "pid"),
                    .started = strtoull(json_text_or(json, "started", ""), NULL, 16)},
        .is_explicit = json_flag(json, "explicit"),
        .by_title = json_flag(json, "byTitle"),
    };
    snprintf(target->note, sizeof target->note, "%s", json_text_or(json, "note", ""));
}
