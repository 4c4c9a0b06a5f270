#include "client/batch/batch_feed.h"
#include "client/batch/batch_line.h"
#include "client/cli/present.h"
#include "client/cli/program.h"
#include "client/cli/text_input.h"
#include "client/output/std_streams.h"
#include "client/transport/step_run.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/wide.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT = 16 * 1024 * 1024,
    STEP_LIMIT = 100000
};

struct numbered_step {
    int line;
    struct step step;
};

struct batch {
    const struct command *command;
    const struct batch_args *args;
    HANDLE interrupt;
    struct link link;
    struct numbered_step *steps;
    size_t count, capacity;
    int exit_code;
};

static void report(struct batch *batch, const struct numbered_step *numbered)
{
    const struct step *step = &numbered->step;
    if (batch->command->json) {
        cJSON *line = cJSON_CreateObject();
        json_set_integer(line, "line", numbered->line);
        json_set_text(line, "verb", step->verb ? step->verb->name : NULL);
        json_set_integer(line, "exitCode", step->exit_code);
        cJSON_AddItemReferenceToObject(line, step->error ? "error" : "result", step->error ? step->error : step->value);
        output_json(OUTPUT_DATA, line, JSON_COMPACT);
        cJSON_Delete(line);
    } else {
        char where[32];
        snprintf(where, sizeof where, "line %d: ", numbered->line);
        if (step->error)
            json_set_integer(step->error, "line", numbered->line);
        present_answer(step, JSON_COMPACT, where);
        if (step->exit_code && !step->error)
            output_line(OUTPUT_DIAGNOSTICS, COLOUR_RED, "❌ %s'%s' found nothing.", where, step->verb->name);
    }
    if (!batch->exit_code)
        batch->exit_code = step->exit_code;
}

static bool prepare(const struct batch *batch, struct step *step, const char *line, size_t size)
{
    const struct common_args *options = &batch->args->common;
    struct command command;
    struct error error;
    bool parsed = batch_line_parse(line, size, &command, &error);
    *step = (struct step){.verb = command.verb,
                          .args = command.args,
                          .output = command.json || batch->command->json ? "json" : "text",
                          .cancel = batch->interrupt,
                          .listener = present_event};
    if (!parsed) {
        step_fail(step, &error);
        return false;
    }
    if (options->quiet || options->verbose)
        json_set_flag(step->args, options->quiet ? "quiet" : "verbose", true);
    return step_prepare(step, options->owner);
}

/* Reports the step, and says whether the next may run. */
static bool conclude(struct batch *batch, struct numbered_step *numbered)
{
    report(batch, numbered);
    bool failed = numbered->step.exit_code != 0;
    step_free(&numbered->step);
    /* With nobody left to read the results, nothing more should be done. */
    if (!output_flush())
        batch->exit_code = 1;
    else if (WaitForSingleObject(batch->interrupt, 0) == WAIT_OBJECT_0)
        batch->exit_code = EXIT_CANCELLED;
    else
        return !failed || batch->args->keep_going;
    return false;
}

static void run_from_stdin(struct batch *batch)
{
    HANDLE cancel = CreateEventW(NULL, TRUE, FALSE, NULL);
    feed_start(batch->interrupt, cancel);
    for (const struct fed_line *line; (line = feed_next()) != NULL;) {
        struct numbered_step numbered = {.line = line->number};
        if (!line->text) {
            step_fail(&numbered.step, line->error);
        } else if (prepare(batch, &numbered.step, line->text, line->size)) {
            numbered.step.cancel = cancel;
            step_run(&numbered.step, &batch->link);
        }
        if (!conclude(batch, &numbered))
            return;
    }
    if (WaitForSingleObject(batch->interrupt, 0) == WAIT_OBJECT_0)
        batch->exit_code = EXIT_CANCELLED;
}

static void add_step(struct batch *batch, int number, const char *line, size_t size)
{
    if (batch_line_is_empty(line, size))
        return;
    batch->steps = memory_grow(batch->steps, batch->count, &batch->capacity, sizeof *batch->steps);
    struct numbered_step *numbered = &batch->steps[batch->count++];
    numbered->line = number;
    if (!prepare(batch, &numbered->step, line, size))
        report(batch, numbered);
}

static bool add_file(struct batch *batch, const char *path, struct error *error)
{
    wchar_t *wide_path = wide_from_text(path);
    HANDLE file =
        CreateFileW(wide_path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    DWORD failure = GetLastError();
    free(wide_path);
    if (file == INVALID_HANDLE_VALUE)
        return wide_fail(error, ERR_INVALID_ARGUMENTS, failure, path);

    struct frame_reader reader = {.limit = SIZE_MAX};
    struct buffer text = {0};
    bool read = text_input_read(file, FILE_LIMIT, path, &text, error);
    CloseHandle(file);
    batch_line_add_text(&reader.input, &(size_t){0}, &text);
    buffer_free(&text);
    buffer_add(&reader.input, "\n");
    char *line;
    size_t size;
    for (int number = 1; read; number++) {
        if (frame_next_line(&reader, &line, &size, error) != FRAME_READY)
            break;
        add_step(batch, number, line, size);
        if (batch->count > STEP_LIMIT)
            read = error_set(error, ERR_REQUEST_TOO_LARGE, "%s has more than %d steps. Split it up.", path, STEP_LIMIT);
    }
    frame_reader_free(&reader);
    if (read && !batch->count)
        return error_set(error, ERR_INVALID_ARGUMENTS, "%s has no steps.", path);
    return read;
}

static void run_as_burst(struct batch *batch)
{
    bool going = !batch->exit_code;
    for (size_t i = 0; i < batch->count; i++) {
        batch->steps[i].step.burst = true;
        if (going) {
            step_run(&batch->steps[i].step, &batch->link);
            going = conclude(batch, &batch->steps[i]);
        }
        step_free(&batch->steps[i].step);
    }
    free(batch->steps);
}

int batch_main(const struct command *command, HANDLE interrupt)
{
    struct batch batch = {
        .command = command, .args = (const struct batch_args *)command->options, .interrupt = interrupt};
    struct error error;
    const char *path = batch.args->file;
    const cJSON *lines = batch.args->command, *line;
    int number = 0;
    if (path && lines) {
        error_set(&error, ERR_INVALID_ARGUMENTS, "Give the steps in a file or with -c, not both.");
        return program_fail(command, &error);
    }
    if (!lines && (!path || text_equal(path, "-"))) {
        run_from_stdin(&batch);
    } else {
        cJSON_ArrayForEach (line, lines)
            add_step(&batch, ++number, line->valuestring, strlen(line->valuestring));
        if (path) {
            if (!add_file(&batch, path, &error))
                batch.exit_code = program_fail(command, &error);
        }
        run_as_burst(&batch);
    }
    link_close(&batch.link);
    return batch.exit_code;
}
