/* A verb's arguments: checked against its row on both sides of the pipe, and decoded from JSON into its struct. */
#pragma once

#include "common/base/json.h"
#include "common/declare/verb.h"

enum {
    OWNER_MAX_LENGTH = 256
};

/* A value as typed on a command line. */
cJSON *argument_from_text(const struct option *option, const char *text, struct error *error);

/* Also respells words, such as "Send_Input", as the table has them. `from_pipe` arguments have no local options. */
bool arguments_validate(const struct verb *verb, cJSON *args, bool from_pipe, struct error *error);
bool arguments_check_owner(const char *owner, struct error *error);

/* The verb's struct of arguments, with its defaults. Its texts point into `args`. */
void *arguments_decode(const struct verb *verb, const cJSON *args, struct arena *arena);

/* Whether --window is present. */
bool arguments_name_window(const struct common_args *args);

/* Whether a selector, or a filter that can stand in for one, is present. */
bool arguments_name_element(const struct common_args *args);

void arguments_add_defaults(const struct verb *verb, cJSON *args);

/* A copy without the options that stay in the client. */
cJSON *arguments_for_pipe(const struct verb *verb, const cJSON *args);

/* Gives each value its option's type where that is unambiguous, as from 100 to "100". The rest is left to be refused.
 */
void arguments_convert_types(const struct verb *verb, cJSON *args);
