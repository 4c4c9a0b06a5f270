#include "client/cli/one_command.h"

#include "client/cli/interrupt.h"
#include "client/cli/present.h"
#include "client/cli/text_input.h"
#include "client/transport/step_run.h"
#include "common/base/text.h"

#include <string.h>

static bool read_text(struct buffer *text, struct error *error)
{
    if (!text_input_read(GetStdHandle(STD_INPUT_HANDLE), (size_t)2 * FRAME_REQUEST_LIMIT, "Standard input", text,
                         error))
        return false;
    if (strlen(buffer_text(text)) != text->size || !text_valid(buffer_text(text)))
        return error_set(error, ERR_INVALID_ARGUMENTS, "Standard input is not UTF-8 text.");
    /* echo and PowerShell's pipe add one line end that nobody typed. */
    if (text->size && text->data[text->size - 1] == '\n')
        text->data[text->size - 1 - (text->size > 1 && text->data[text->size - 2] == '\r')] = '\0';
    return true;
}

bool one_command_read_stdin(const struct command *command, struct error *error)
{
    if (!verb_given(command->verb, command->args, OPTION_READS_STDIN))
        return true;
    char key[KEY_SIZE];
    option_key(verb_option_with(command->verb, OPTION_FROM_STDIN), key);
    if (json_has(command->args, key))
        return error_set(error, ERR_INVALID_ARGUMENTS, "Give the %s as an argument or with --stdin, not both.", key);

    struct buffer text = {0};
    bool read = read_text(&text, error);
    if (read)
        json_set_text(command->args, key, buffer_text(&text));
    buffer_free(&text);
    return read;
}

static bool on_event(struct step *step, const char *event, const cJSON *details)
{
    /* A program cannot easily send Ctrl+C, so its input stops an open-ended recording. */
    if (text_equal(json_text(details, "event"), "recording-started") && verb_runs_until_stopped(step->verb, step->args))
        interrupt_on_input();
    return present_event(step, event, details);
}

/* What came from standard input may be a secret. */
static void hide_typed_text(struct step *step)
{
    char key[KEY_SIZE];
    const struct option *typed = verb_option_with(step->verb, OPTION_TYPED);
    if (typed && verb_given(step->verb, step->args, OPTION_READS_STDIN))
        json_remove(step->value, option_key(typed, key));
}

int one_command_main(const struct command *command, HANDLE interrupt)
{
    struct link link = {0};
    struct step step = {.verb = command->verb,
                        .args = command->args,
                        .output = command->json ? "json" : "text",
                        .cancel = interrupt,
                        .listener = on_event};
    if (step_prepare(&step, NULL))
        step_run(&step, &link);
    link_close(&link);
    hide_typed_text(&step);
    present_answer(&step, JSON_INDENTED, NULL);
    output_files_close(step.files);
    return step.exit_code;
}
