/* From typed words to a verb and its arguments. */
#pragma once

#include "common/declare/arguments.h"

enum purpose {
    PURPOSE_RUN,
    PURPOSE_HELP,
    PURPOSE_VERSION,
    PURPOSE_SCHEMA
};

struct command {
    enum purpose purpose;
    const struct verb *verb; /* NULL for help or a schema of the whole program */
    cJSON *args;
    const struct common_args *options; /* `args` in the verb's own struct, for a verb that runs in the client */
    bool json;                         /* known even when the rest fails to parse */
};

/* Checks the words' form only; arguments_validate() does the rest. Free command->args in either case. */
bool command_parse(char *const *words, size_t count, struct command *command, struct error *error);
