#include "client/transport/step.h"

#include "client/output/file_system.h"
#include "common/base/text.h"
#include "common/protocol/framing.h"
#include "common/win/wide.h"

#include <limits.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    ENVELOPE_ALLOWANCE = 2048
};

void step_fail(struct step *step, const struct error *error)
{
    cJSON_Delete(step->value);
    cJSON_Delete(step->error);
    step->value = NULL;
    step->error = error_to_json(error);
    step->exit_code = error->code == ERR_CANCELLED ? EXIT_CANCELLED : 1;
}

void step_free(struct step *step)
{
    output_files_close(step->files);
    cJSON_Delete(step->args);
    cJSON_Delete(step->full_args);
    cJSON_Delete(step->value);
    cJSON_Delete(step->error);
    cJSON_Delete(step->lines);
    cJSON_Delete(step->coordination);
    *step = (struct step){0};
}

bool step_owner_from_environment(char **owner, struct error *error)
{
    wchar_t *ours = wide_environment(L"WINAPP_UI_OWNER_ID"), *theirs = wide_environment(L"WINAPP_UI_WORKFLOW_ID");
    bool valid = true;
    *owner = NULL;
    if (ours && theirs && wcscmp(ours, theirs) != 0) {
        error_set(error, ERR_INVALID_OWNER, "WINAPP_UI_OWNER_ID and WINAPP_UI_WORKFLOW_ID name different owners.");
        valid = error_hint(error, "They mean the same. Set only one.");
    } else if (ours || theirs) {
        *owner = wide_to_text_exact(ours ? ours : theirs);
        valid = arguments_check_owner(*owner, error);
    }
    free(ours);
    free(theirs);
    return valid;
}

static bool add_owner(struct step *step, const char *owner, struct error *error)
{
    if (json_has(step->args, "owner") || !verb_has_owner(step->verb))
        return true;
    char *from_environment = NULL;
    bool valid;
    if (owner)
        valid = arguments_check_owner(owner, error);
    else
        valid = step_owner_from_environment(&from_environment, error);
    json_set_text(step->args, "owner", owner ? owner : from_environment);
    free(from_environment);
    return valid;
}

static bool add_queue_timeout(struct step *step, struct error *error)
{
    wchar_t *wide = step->verb->mode == MODE_NONE ? NULL : wide_environment(L"WINAPP_UI_QUEUE_TIMEOUT");
    char *text = wide && *wide && !json_has(step->args, "queueTimeout") ? wide_to_text(wide) : NULL;
    int64_t timeout;
    bool valid = !text || (text_to_integer(text, &timeout) && timeout >= 0 && timeout <= INT_MAX);
    if (!valid)
        error_set(error, ERR_INVALID_ARGUMENTS, "WINAPP_UI_QUEUE_TIMEOUT must be a number of milliseconds, not '%s'.",
                  text);
    else if (text)
        json_set_integer(step->args, "queueTimeout", timeout);
    free(text);
    free(wide);
    return valid;
}

/* The application has a current folder of its own, and its dialog another. */
static void make_path_absolute(struct step *step)
{
    char key[KEY_SIZE];
    const char *given = cJSON_GetStringValue(verb_given(step->verb, step->args, OPTION_PATH));
    if (!given)
        return;
    char *absolute = file_absolute_path(given);
    json_set_text(step->args, option_key(verb_option_with(step->verb, OPTION_PATH), key), absolute);
    free(absolute);
}

static bool check_size(const struct step *step, struct error *error)
{
    struct buffer text = {0};
    json_write(&text, step->args, JSON_WIRE);
    size_t size = text.size;
    buffer_free(&text);
    if (size <= FRAME_REQUEST_LIMIT - ENVELOPE_ALLOWANCE)
        return true;
    error_set(error, ERR_REQUEST_TOO_LARGE, "The command is %zu bytes long, and the limit is 1 MiB.", size);
    return error_hint(error, "Send long text in several commands.");
}

static bool prepare(struct step *step, const char *owner, struct error *error)
{
    if (!arguments_validate(step->verb, step->args, false, error))
        return false;
    if (!add_owner(step, owner, error))
        return false;
    if (!add_queue_timeout(step, error))
        return false;
    make_path_absolute(step);
    if (!check_size(step, error))
        return false;
    step->full_args = json_copy(step->args);
    arguments_add_defaults(step->verb, step->full_args);
    return output_files_open(step->verb, step->full_args, step->in_memory, &step->files, error);
}

bool step_prepare(struct step *step, const char *owner)
{
    struct error error;
    bool prepared = prepare(step, owner, &error);
    if (!prepared)
        step_fail(step, &error);
    return prepared;
}
