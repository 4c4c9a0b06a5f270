/* The limits that a worker keeps and its host relies on. docs/helper.md lists them. */
#pragma once

enum {
    HANDSHAKE_MS = 10000,
    REQUEST_DEADLINE_MS = 20000,
    STARTER_MS = 10000,     /* for `launch` to find a program and start it */
    HEALTH_PROBE_MS = 1000, /* after a missed deadline, a worker gives the window this long to show that it lives */
    SNAPSHOT_LIFETIME_MS = 5 * 60 * 1000,
    SNAPSHOT_LIMIT = 64,
    SNAPSHOT_MAX_NODES = 2000,
    SNAPSHOT_MAX_DEPTH = 32,
    SNAPSHOT_MAX_MS = 2000,
    SNAPSHOT_MAX_TEXT = 256,
    SNAPSHOT_MAX_ID = 128,

    HELPER_MAX_QUEUED = 32,
    HELPER_MAX_REPLY = 6 * 1024 * 1024,
    HELPER_MAX_WINDOWS = 64,
    CANCEL_GRACE_MS = 2000,
    HELPER_SHUTDOWN_GRACE_MS = 1000
};
