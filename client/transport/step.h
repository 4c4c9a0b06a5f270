/* One command and its answer, as the command line, batches and MCP all hold it. step_run.h sends it. */
#pragma once

#include "client/output/output_files.h"
#include "common/declare/arguments.h"

#include <windows.h>

enum {
    EXIT_CANCELLED = 130
};

struct step;

/* `event` is queued, waiting, started, update, entry or output (such as recording-started). False cancels. */
typedef bool step_listener(struct step *step, const char *event, const cJSON *details);

struct step {
    /* Set by the caller, who zeroes the rest. The step takes `args`. */
    const struct verb *verb;
    cJSON *args;
    const char *output;     /* "text", "json" or "both" */
    bool burst;             /* keeps the turn until step_end_burst() */
    bool in_memory;         /* see output_files_open() */
    const cJSON *only_apps; /* the programs that it is confined to, or NULL */
    HANDLE cancel;
    step_listener *listener;
    void *context;

    /* The answer: one of `value` and `error`, each as the user sees it. */
    cJSON *value, *error;
    cJSON *lines; /* [{"data" | "note" | "warning" | "error": text}] */
    cJSON *coordination;
    int exit_code;
    struct output_files *files;

    cJSON *full_args; /* with defaults */
};

/* Everything that can be checked without a broker. `owner` applies if the step names none; else the environment. */
bool step_prepare(struct step *step, const char *owner);

void step_fail(struct step *step, const struct error *error);
void step_free(struct step *step);

/* The owner that the environment names, for the caller to free; NULL if none. */
bool step_owner_from_environment(char **owner, struct error *error);
