/* The session's windows and processes at one moment. Each part is read when it is first asked for. */
#pragma once

#include "service/desktop/process.h"
#include "service/desktop/top_level.h"

/* Starts zeroed, and is empty again after survey_free(). */
struct survey {
    struct window_list windows;
    struct process_list processes;
    char **titles;
    bool has_windows, has_processes;
};

const struct window_list *survey_windows(struct survey *survey);
const struct process_list *survey_processes(struct survey *survey);

/* Of the window with that index. */
const char *survey_title(struct survey *survey, size_t index);

void survey_free(struct survey *survey);
