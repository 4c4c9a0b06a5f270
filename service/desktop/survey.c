#include "service/desktop/survey.h"

#include "common/base/memory.h"

#include <stdlib.h>

const struct window_list *survey_windows(struct survey *survey)
{
    if (!survey->has_windows) {
        survey->windows = windows_shown();
        survey->titles = (char **)memory_new(survey->windows.count + 1, sizeof *survey->titles);
    }
    survey->has_windows = true;
    return &survey->windows;
}

const struct process_list *survey_processes(struct survey *survey)
{
    if (!survey->has_processes)
        survey->processes = process_list();
    survey->has_processes = true;
    return &survey->processes;
}

const char *survey_title(struct survey *survey, size_t index)
{
    if (!survey->titles[index])
        survey->titles[index] = window_title(survey->windows.items[index]);
    return survey->titles[index];
}

void survey_free(struct survey *survey)
{
    for (size_t i = 0; i < survey->windows.count; i++)
        free(survey->titles[i]);
    free((void *)survey->titles);
    window_list_free(&survey->windows);
    process_list_free(&survey->processes);
    *survey = (struct survey){0};
}
