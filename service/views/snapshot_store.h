/* One-use observations. A token stands for a retained element, and nothing is ever matched again by name or index. */
#pragma once

#include "common/verbs/snapshots.h"
#include "service/worker/call.h"

struct snapshot;

/* Starts zeroed. */
struct snapshots {
    SRWLOCK lock;
    struct snapshot *newest;
};

/* Observes call->target. */
bool snapshot_take(struct call *call, struct snapshot_result *result);

enum claim {
    CLAIM_GRANTED,
    CLAIM_NO_SNAPSHOT,  /* spent, expired, evicted, or never known */
    CLAIM_TARGET_STALE, /* the snapshot is dropped */
    CLAIM_NO_TOKEN,     /* unknown, or its element was replaced; the snapshot survives */
    CLAIM_FAILED
};

/* Checks the window and the element, then spends the snapshot. Sets call->target, or call->error. */
enum claim snapshot_claim(struct call *call, const char *id, const char *token, struct element **element);

/* Sets `text`, or clicks if that is NULL, and checks the target again. `detail` is the verification, or the reason. */
enum outcome snapshot_act(struct call *call, struct element *element, const char *text, const char **detail);

const struct snapshot_target *snapshot_describe_target(struct arena *arena, const struct target *target);

/* When the last of them expires, by clock_now(). 0 if there are none. */
int64_t snapshots_expiry(struct snapshots *snapshots);

void snapshots_clear(struct snapshots *snapshots);
