/* A verb that runs on the broker's own thread, as its handler sees it. Nothing that it does may block. */
#pragma once

#include "common/verbs/list.h"
#include "service/broker/request.h"

struct local_call {
    struct broker *broker;
    struct request *request;
    const cJSON *args;
    cJSON *result; /* an object for the handler to fill, or to replace */
    struct error error;
    cJSON *lines; /* of the text output; NULL if the client wants none */
};

/* Returns false with call->error filled. */
typedef bool local_handler(struct local_call *call);

#define DECLARE_HANDLER(id) local_handler handle_##id;
VERB_LIST(VERB_SKIP, DECLARE_HANDLER, VERB_SKIP)
#undef DECLARE_HANDLER

enum local_line {
    LINE_DATA,
    LINE_NOTE,   /* dropped by --quiet */
    LINE_WARNING /* for stderr */
};

void local_say(struct local_call *call, enum local_line kind, const char *format, ...) PRINTF_LIKE(3, 4);
