/* One tools/call, from its request to its result. */
#pragma once

#include "client/transport/link.h"
#include "common/win/stream.h"

struct mcp_call {
    cJSON *request;
    const char *owner; /* the server's own */
    bool structured;   /* results have their JSON too */
    const cJSON *only_apps;
    struct stream_writer *out;
    struct link link;
    HANDLE cancel;
    int progress;
};

/* Returns the reply. */
cJSON *mcp_call_run(struct mcp_call *call);
