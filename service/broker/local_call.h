/* A verb that runs on the broker's own thread, as its handler sees it. Nothing that it does may block. */
#pragma once

#include "common/declare/lines.h"
#include "common/verbs/list.h"
#include "service/broker/request.h"

struct local_call {
    struct broker *broker;
    struct request *request;
    struct arena *arena; /* freed when the request ends */
    void *result;
    struct remarks remarks;
    struct error error;
};

/* As in service/worker/handler.h. */
#define DECLARE_HANDLER(id)                                                                                            \
    bool handle_##id(struct local_call *call, const struct id##_args *args, struct id##_result *result);               \
    void show_##id(const struct id##_args *args, const struct id##_result *result, struct lines *out);
VERB_LIST(VERB_SKIP, DECLARE_HANDLER, VERB_SKIP)
#undef DECLARE_HANDLER

/* For a verb whose row names a view, which the client draws from the result. */
#define SHOWN_BY_CLIENT(id)                                                                                            \
    void show_##id(const struct id##_args *args, const struct id##_result *result, struct lines *out)                  \
    {                                                                                                                  \
        (void)args, (void)result, (void)out;                                                                           \
    }
