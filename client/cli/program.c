#include "client/cli/program.h"

#include "client/cli/present.h"

int program_fail(const struct command *command, const struct error *error)
{
    cJSON *json = error_to_json(error);
    present_error(json, command->json, NULL);
    cJSON_Delete(json);
    return error->code == ERR_CANCELLED ? EXIT_CANCELLED : 1;
}
