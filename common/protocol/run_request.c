#include "common/protocol/run_request.h"

#include "common/base/text.h"
#include "common/verbs/list.h"

#include <string.h>

bool run_request_read(cJSON *params, const struct verb **verb, enum verb_mode *mode, struct error *error)
{
    enum {
        LONGEST_REQUEST_ID = 128
    };
    *verb = verb_find(json_text(params, "verb"));
    if (!*verb || verb_place(*verb) == PLACE_CLIENT)
        return error_set(error, ERR_INVALID_REQUEST, "This broker (version " WINAPP_UI_VERSION ") has no verb '%s'.",
                         json_text_or(params, "verb", ""));

    cJSON *args = json_has(params, "args") ? json_get(params, "args") : json_set(params, "args", cJSON_CreateObject());
    if (!arguments_validate(*verb, args, true, error))
        return false;
    enum verb_mode weakest = verb_mode(*verb, args);
    if (!verb_mode_from_name(json_text(params, "mode"), mode) || *mode < weakest ||
        (weakest == MODE_NONE && *mode != MODE_NONE))
        return error_set(error, ERR_INVALID_REQUEST, "'%s' needs the mode %s.", (*verb)->name, verb_mode_name(weakest));

    const char *id = json_text(params, "requestId");
    if (weakest != MODE_NONE && (text_empty(id) || strlen(id) > LONGEST_REQUEST_ID))
        return error_set(error, ERR_INVALID_REQUEST, "requestId must be a unique text of at most %d bytes.",
                         LONGEST_REQUEST_ID);
    arguments_add_defaults(*verb, args);
    return true;
}
