/* What each verb that runs in a worker must define, in service/verbs/. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/list.h"
#include "service/worker/call.h"

/*
 * handle_ID() starts with the target that its row names resolved, and a zeroed result. It returns false with
 * call->error filled. show_ID() makes the text output, from nothing but the arguments and the result.
 */
#define DECLARE_HANDLER(id)                                                                                            \
    bool handle_##id(struct call *call, const struct id##_args *args, struct id##_result *result);                     \
    void show_##id(const struct id##_args *args, const struct id##_result *result, struct lines *out);
VERB_LIST(DECLARE_HANDLER, VERB_SKIP, VERB_SKIP)
DECLARE_HANDLER(release)
#undef DECLARE_HANDLER
