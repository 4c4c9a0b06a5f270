#include "client/cli/other_sessions.h"

#include "client/cli/present.h"
#include "client/output/operator_text.h"
#include "client/output/std_streams.h"
#include "client/transport/step_run.h"
#include "common/base/text.h"
#include "common/win/sessions.h"
#include "common/win/token.h"

#include <stdlib.h>

/* `step` has its verb and arguments. */
static void ask(struct step *step, uint32_t session)
{
    char user[SID_TEXT_SIZE];
    struct error error;
    struct link link = {0};
    /* An administrator who has elevated as another account is a stranger in this session too. */
    bool named = sessions_user(session, user, &error);
    if (session != token_own()->session || (named && !text_equal(user, token_own()->user))) {
        if (!admission_may_see_others(token_own(), &error) || !named) {
            step_fail(step, &error);
            return;
        }
        link = (struct link){.foreign_user = user, .foreign_session = session};
    }
    if (step_prepare(step, NULL))
        step_run(step, &link);
    link_close(&link);
}

static struct step status_step(const struct command *command, HANDLE interrupt)
{
    return (struct step){.verb = command->verb,
                         .args = json_copy(command->args),
                         .output = command->json ? "json" : "text",
                         .cancel = interrupt,
                         .listener = present_event};
}

static int show_one(const struct command *command, HANDLE interrupt)
{
    struct step step = status_step(command, interrupt);
    ask(&step, (uint32_t)json_integer(command->args, "session"));
    present_answer(&step, JSON_INDENTED, NULL);
    int code = step.exit_code;
    step_free(&step);
    return code;
}

static void print_session(const cJSON *entry)
{
    if (json_has(entry, "status"))
        print_status(json_get(entry, "status"));
    else
        output_line(OUTPUT_DATA, COLOUR_YELLOW, "Session %d: %s", json_int(entry, "session"),
                    json_text_or(json_get(entry, "error"), "message", ""));
    if (entry->next)
        output_line(OUTPUT_DATA, COLOUR_NONE, "%s", "");
}

/* A session without a broker is an ordinary answer. One that could not be read makes the exit code 1. */
static int show_all(const struct command *command, HANDLE interrupt)
{
    struct error error;
    size_t count;
    uint32_t *sessions = sessions_with_users(&count, &error);
    if (!sessions)
        return program_fail(command, &error);

    int code = 0;
    cJSON *result = cJSON_CreateObject(), *list = json_set(result, "sessions", cJSON_CreateArray()), *entry;
    for (size_t i = 0; i < count; i++) {
        struct step step = status_step(command, interrupt);
        ask(&step, sessions[i]);
        entry = json_add_object(list);
        json_set_integer(entry, "session", sessions[i]);
        json_set(entry, "status", json_copy(step.value));
        json_set(entry, "error", json_copy(step.error));
        if (step.error && error_from_name(json_text(step.error, "code")) != ERR_BROKER_NOT_RUNNING)
            code = step.exit_code;
        step_free(&step);
    }
    if (command->json)
        output_json(OUTPUT_DATA, result, JSON_INDENTED);
    else if (!count)
        output_line(OUTPUT_DATA, COLOUR_NONE, "Nobody is logged on.");
    else
        cJSON_ArrayForEach (entry, list)
            print_session(entry);
    cJSON_Delete(result);
    free(sessions);
    return code;
}

int other_sessions_main(const struct command *command, HANDLE interrupt)
{
    struct error error;
    if (!arguments_validate(command->verb, command->args, false, &error))
        return program_fail(command, &error);
    if (!json_flag(command->args, "all"))
        return show_one(command, interrupt);
    if (!json_has(command->args, "session") && !json_flag(command->args, "watch"))
        return show_all(command, interrupt);
    error_set(&error, ERR_INVALID_ARGUMENTS, "--all cannot be combined with --session or --watch.");
    error_hint(&error, "To watch one session, use --session N --watch.");
    return program_fail(command, &error);
}
