/* Turns --app and --window into one process and window. Nothing here can block on an application. */
#pragma once

#include "common/declare/verb.h"
#include "service/desktop/survey.h"

struct target {
    HWND window; /* NULL while the process has none */
    HWND family; /* the main window that it belongs to */
    uint64_t generation;
    struct process_id process;
    bool is_explicit; /* named by --window: lookups stay inside that window */
    bool by_title;
    char note[200]; /* how the choice was made, where there was one */
};

enum {
    TARGET_HISTORY_LENGTH = 8
};

/* A window, told from any other that will have its handle. */
struct marked_window {
    HWND window;
    uint64_t generation;
};

/* The main windows that one owner has used, latest first. Starts zeroed. */
struct target_history {
    struct marked_window used[TARGET_HISTORY_LENGTH];
};

void target_history_add(struct target_history *history, HWND window);

/*
 * Among several main windows it takes the one in `history`, and adds its choice there unless that was a guess.
 * `for_mutation` refuses to guess: another may be another agent's.
 */
bool target_from_app(const struct common_args *args, bool for_mutation, struct target_history *history,
                     struct target *target, struct error *error);
bool target_from_window(HWND window, struct target *target, struct error *error);

/* Fails as target_from_app() would if nothing in the survey matches --app. */
bool target_check_present(const struct common_args *args, struct survey *survey, struct error *error);

/* After a wait: the same process, and for --window the same window. Otherwise it is chosen afresh in its family. */
bool target_renew(const struct common_args *args, bool for_mutation, struct target *target, struct error *error);

/* Fails with stale_element unless the window and its process are still the ones that were resolved. */
bool target_check(const struct target *target, struct error *error);

/* The windows of every process that --app matches, as list-windows shows them. */
struct window_list target_matching_windows(const struct common_args *args);

cJSON *target_to_json(const struct target *target);
void target_from_json(const cJSON *json, struct target *target);
