#include "service/views/snapshot_store.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "service/acting/action.h"
#include "service/acting/dialogs.h"
#include "service/acting/filling.h"
#include "service/acting/pressing.h"
#include "service/digest.h"
#include "service/elements/describe.h"
#include "service/elements/walk.h"
#include "service/finding/reader.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TOKEN_SIZE = 13,
    ID_SIZE = 56,
    OWNER_SIZE = 17
};

struct node {
    char token[TOKEN_SIZE];
    struct element *element;
    uint64_t handle_generation;
};

struct snapshot {
    struct snapshot *older;
    char id[ID_SIZE];
    int64_t expires;
    char owner[OWNER_SIZE];
    struct target target;
    struct provider provider; /* lets its elements outlive the thread that read them */
    struct node *nodes;       /* the root first */
    size_t count;
};

static void free_snapshots(struct snapshot *snapshot)
{
    while (snapshot) {
        struct snapshot *older = snapshot->older;
        for (size_t i = 0; i < snapshot->count; i++)
            element_free(snapshot->nodes[i].element);
        free(snapshot->nodes);
        free(snapshot);
        snapshot = older;
    }
}

/* The oldest snapshot of the owner who has most, so that one owner's many do not push out another's few. */
static struct snapshot **least_missed(struct snapshots *snapshots)
{
    struct snapshot **chosen = NULL;
    int most = 0;
    for (struct snapshot **link = &snapshots->newest; *link; link = &(*link)->older) {
        int count = 1;
        for (const struct snapshot *newer = snapshots->newest; newer != *link; newer = newer->older)
            count += text_equal(newer->owner, (*link)->owner);
        if (count >= most)
            chosen = link;
        most = max(most, count);
    }
    return chosen;
}

/* Drops those that expire by `time`, and then puts `fresh` first, if it is given. */
static void shelve(struct snapshots *snapshots, struct snapshot *fresh, int64_t time)
{
    AcquireSRWLockExclusive(&snapshots->lock);
    int count = 0;
    struct snapshot **link = &snapshots->newest;
    for (; *link && (*link)->expires > time; count++)
        link = &(*link)->older;
    struct snapshot *evicted = *link;
    *link = NULL;
    if (fresh) {
        fresh->older = snapshots->newest;
        snapshots->newest = fresh;
    }
    if (fresh && count >= SNAPSHOT_LIMIT) {
        link = least_missed(snapshots);
        struct snapshot *surplus = *link;
        *link = surplus->older;
        surplus->older = evicted;
        evicted = surplus;
    }
    ReleaseSRWLockExclusive(&snapshots->lock);
    free_snapshots(evicted);
}

void snapshots_clear(struct snapshots *snapshots)
{
    shelve(snapshots, NULL, INT64_MAX);
}

int64_t snapshots_expiry(struct snapshots *snapshots)
{
    AcquireSRWLockShared(&snapshots->lock);
    int64_t expires = snapshots->newest ? snapshots->newest->expires : 0;
    ReleaseSRWLockShared(&snapshots->lock);
    return expires;
}

const struct snapshot_target *snapshot_describe_target(struct arena *arena, const struct target *target)
{
    char started[CLOCK_TEXT_SIZE];
    clock_format(clock_from_file_time(target->process.started), started);
    struct snapshot_target *described = arena_new(arena, 1, sizeof *described);
    described->hwnd = target->window;
    described->pid = target->process.pid;
    described->process_start_time_utc = arena_text(arena, started);
    described->title = arena_adopt(arena, window_title(target->window));
    /* A window that outranks us carries no mark, and can be told apart only by its process. */
    described->window_generation =
        arena_format(arena, "%016llx", (unsigned long long)(target->generation ^ target->process.started));
    return described;
}

static const char *bounded_text(struct arena *arena, const char *text, size_t limit, bool *cut)
{
    const char *end = text_skip(text, limit);
    *cut |= *end != '\0';
    return arena_format(arena, "%.*s", (int)(end - text), text);
}

static struct snapshot_node describe_node(struct arena *arena, const struct node *node)
{
    static const struct {
        enum pattern pattern;
        const char *name;
    } patterns[] = {{PATTERN_VALUE, "Value"},
                    {PATTERN_INVOKE, "Invoke"},
                    {PATTERN_TOGGLE, "Toggle"},
                    {PATTERN_SELECTION_ITEM, "SelectionItem"}};
    const struct element *element = node->element;
    const RECT *at = &element->bounds;
    const int bounds[] = {at->left, at->top, at->right - at->left, at->bottom - at->top};
    struct snapshot_node shown = {.control_type = control_type(element->type)->name,
                                  .is_enabled = element->enabled,
                                  .is_offscreen = element->offscreen,
                                  .depth = element->depth};
    shown.token = arena_text(arena, node->token);
    shown.name = bounded_text(arena, element->name, SNAPSHOT_MAX_TEXT, &shown.text_truncated);
    shown.automation_id = bounded_text(arena, element->automation_id, SNAPSHOT_MAX_ID, &shown.text_truncated);
    shown.class_name = bounded_text(arena, element->class_name, SNAPSHOT_MAX_ID, &shown.text_truncated);
    shown.bounds = (struct integers){arena_copy(arena, bounds, sizeof bounds), COUNT_OF(bounds)};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (element->patterns & patterns[i].pattern)
            texts_add(arena, &shown.patterns, patterns[i].name);
    if (element->patterns & PATTERN_VALUE)
        shown.value = bounded_text(arena, describe_masked_value(element), SNAPSHOT_MAX_TEXT, &shown.text_truncated);
    return shown;
}

static void random_hex(char *text, size_t digits)
{
    uint8_t bytes[16];
    digest_random(bytes, digits / 2);
    digest_to_hex(bytes, digits / 2, text);
}

static bool retain_nodes(struct call *call, struct snapshot *snapshot, const struct element_list *elements,
                         struct walk *walk)
{
    snapshot->nodes = memory_new(elements->count, sizeof *snapshot->nodes);
    for (size_t i = 0; i < elements->count; i++) {
        struct element *element = elements->items[i];
        if (i > 0 && !element->has_state && clock_now() >= walk->until) {
            walk->cut = WALK_CUT_TIME;
            break;
        }
        /* UI Automation shows an owned dialog inside its owner, but it needs a snapshot of its own. */
        if (element->window != elements->items[0]->window)
            continue;
        if (!element_read_state(element, &call->error)) {
            if (i > 0 && call->error.code == ERR_STALE_ELEMENT)
                continue;
            return false;
        }
        struct node *node = &snapshot->nodes[snapshot->count++];
        node->element = element_copy(element, &snapshot->provider);
        node->handle_generation = element->handle ? window_generation(element->handle) : 0;
        random_hex(node->token, TOKEN_SIZE - 1);
    }
    return true;
}

static struct snapshot_tree *describe_tree(struct arena *arena, const struct snapshot *snapshot, enum walk_cut cut)
{
    struct snapshot_node *nodes = arena_new(arena, snapshot->count, sizeof *nodes);
    for (size_t i = 0; i < snapshot->count; i++)
        nodes[i] = describe_node(arena, &snapshot->nodes[i]);
    struct snapshot_tree tree = {.root_token = nodes->token,
                                 .node_count = (int)snapshot->count,
                                 .truncated = cut != WALK_WHOLE,
                                 .truncated_by = walk_cut_name(cut),
                                 .nodes = {nodes, snapshot->count}};
    return arena_copy(arena, &tree, sizeof tree);
}

bool snapshot_take(struct call *call, struct snapshot_result *result)
{
    int64_t began = clock_now();
    struct element *root = reader_root(call, call->target.window);
    if (!root)
        return false;
    struct walk walk = {.max_depth = SNAPSHOT_MAX_DEPTH,
                        .max_elements = SNAPSHOT_MAX_NODES,
                        .until = clock_now() + SNAPSHOT_MAX_MS,
                        .owner = &call->kept,
                        .cancel_event = call->cancel_event,
                        .with_state = true};
    struct element_list elements = {0};
    struct snapshot *snapshot = memory_new(1, sizeof *snapshot);
    *snapshot = (struct snapshot){.target = call->target, .provider = {root->provider->ops}};
    bool taken = walk_run(&walk, root, walk_collect, &elements, &call->error);
    if (taken)
        taken = retain_nodes(call, snapshot, &elements, &walk);
    if (taken)
        taken = target_check(&call->target, &call->error);
    free((void *)elements.items);
    walk_end(&walk);
    if (!taken) {
        free_snapshots(snapshot);
        return false;
    }

    /* The broker routes `act` by the number in front, which is this worker's generation. */
    int length = snprintf(snapshot->id, ID_SIZE, "%lld-", call->envelope.generation);
    random_hex(snapshot->id + length, 32);
    snprintf(snapshot->owner, OWNER_SIZE, "%s", call->for_broker ? call->envelope.owner : "");
    snapshot->expires = clock_now() + SNAPSHOT_LIFETIME_MS;
    struct snapshot_tree *tree = describe_tree(&call->arena, snapshot, walk.cut);
    tree->elapsed_ms = clock_now() - began;
    result->snapshot_id = arena_text(&call->arena, snapshot->id);
    result->target = snapshot_describe_target(&call->arena, &snapshot->target);
    result->tree = tree;
    shelve(call->snapshots, snapshot, clock_now());
    return true;
}

static struct snapshot **link_to(struct snapshots *snapshots, const char *id)
{
    struct snapshot **link = &snapshots->newest;
    while (*link && !text_equal((*link)->id, id))
        link = &(*link)->older;
    return link;
}

/* Of any number of threads, one gets true. */
static bool spend(struct snapshots *snapshots, const char *id)
{
    AcquireSRWLockExclusive(&snapshots->lock);
    struct snapshot **link = link_to(snapshots, id), *spent = *link;
    if (spent) {
        *link = spent->older;
        spent->older = NULL;
    }
    ReleaseSRWLockExclusive(&snapshots->lock);
    bool was_there = spent != NULL;
    free_snapshots(spent);
    return was_there;
}

/* Copies out what a claim needs, so that the lock is never held across a call into the application. */
static bool borrow(struct call *call, const char *id, const char *token, struct node *root, struct node *wanted)
{
    struct snapshots *snapshots = call->snapshots;
    AcquireSRWLockShared(&snapshots->lock);
    const struct snapshot *snapshot = *link_to(snapshots, id);
    struct provider *provider = snapshot ? reader_provider(call, snapshot->provider.ops->name) : NULL;
    for (size_t i = 0; provider && i < snapshot->count; i++) {
        const struct node *node = &snapshot->nodes[i];
        if (i == 0) {
            call->target = snapshot->target;
            root->element = reader_keep(call, element_copy(node->element, provider));
        }
        if (text_equal(node->token, token))
            *wanted =
                (struct node){"", reader_keep(call, element_copy(node->element, provider)), node->handle_generation};
    }
    ReleaseSRWLockShared(&snapshots->lock);
    return provider != NULL;
}

static bool is_unchanged(const struct node *node, struct error *error)
{
    struct element *element = node->element;
    uint64_t identity = element->identity;
    if (node->handle_generation && window_generation(element->handle) != node->handle_generation)
        return element_fail_stale(error);
    if (!element_refresh(element, error))
        return false;
    if (element->identity == identity)
        return true;
    return element_fail_stale(error);
}

static enum claim deny(struct call *call, enum claim claim)
{
    if (claim != CLAIM_NO_SNAPSHOT && call->error.code && call->error.code != ERR_STALE_ELEMENT)
        return CLAIM_FAILED;
    if (claim == CLAIM_NO_TOKEN)
        error_set(&call->error, ERR_UNKNOWN_TOKEN,
                  "That token is not in this snapshot, or its element has been replaced.");
    else if (claim == CLAIM_TARGET_STALE)
        error_set(&call->error, ERR_STALE_SNAPSHOT, "The snapshot's window has closed or been replaced.");
    else
        error_set(&call->error, ERR_STALE_SNAPSHOT,
                  "That snapshot is spent, has expired, or is from before a restart.");
    error_hint(&call->error, "Take a new snapshot.");
    return claim;
}

enum claim snapshot_claim(struct call *call, const char *id, const char *token, struct element **element)
{
    struct snapshots *snapshots = call->snapshots;
    struct node root = {""}, wanted = {""};
    shelve(snapshots, NULL, clock_now());
    if (!borrow(call, id, token, &root, &wanted))
        return deny(call, CLAIM_NO_SNAPSHOT);
    /* UI Automation may not answer behind a dialog, and the snapshot is good again once that has closed. */
    if (call->for_broker && !dialogs_check_clear(call, call->target.window))
        return CLAIM_FAILED;
    if (!target_check(&call->target, &call->error) || !is_unchanged(&root, &call->error)) {
        spend(snapshots, id);
        return deny(call, CLAIM_TARGET_STALE);
    }
    if (!wanted.element || !is_unchanged(&wanted, &call->error))
        return deny(call, CLAIM_NO_TOKEN);
    *element = wanted.element;
    if (spend(snapshots, id))
        return CLAIM_GRANTED;
    return deny(call, CLAIM_NO_SNAPSHOT);
}

static const char *reason_to_refuse(struct call *call, struct element *element, const char *text)
{
    const char *reason = NULL;
    if (text && element->password)
        reason = "password_field_refused";
    else if (text && !(element->patterns & PATTERN_VALUE))
        reason = "value_pattern_unavailable";
    else if (text && element->read_only)
        reason = "value_pattern_readonly";
    else if (!text && !(element->patterns & (PATTERN_INVOKE | PATTERN_TOGGLE | PATTERN_SELECTION_ITEM)))
        reason = "no_invoke_toggle_selection_pattern";
    if (reason)
        error_set(&call->error, ERR_ACTION_REFUSED, "%s cannot take that action (%s). The snapshot is spent.",
                  element_slug(element), reason);
    else if (!dialogs_check_clear(call, element->window) || !action_check_usable(call, element))
        reason = error_name(call->error.code);
    return reason;
}

enum outcome snapshot_act(struct call *call, struct element *element, const char *text, const char **detail)
{
    *detail = reason_to_refuse(call, element, text);
    if (*detail)
        return OUTCOME_REFUSED;

    static const char *const verifications[] = {[ACTION_INVOKE] = "invoke_dispatched_no_state_readback",
                                                [ACTION_TOGGLE] = "toggle_state_readback_changed",
                                                [ACTION_SELECT] = "selection_readback_selected",
                                                [ACTION_SET_VALUE] = "value_readback_match"};
    struct action_request request = {ACTION_INVOKE, text};
    if (text)
        request.action = ACTION_SET_VALUE;
    else if (element->patterns & (PATTERN_SELECTION_ITEM | PATTERN_TOGGLE))
        request.action = element->patterns & PATTERN_SELECTION_ITEM ? ACTION_SELECT : ACTION_TOGGLE;
    /* The standalone helper promises to leave the foreground alone. */
    struct person person = {.call = call, .in_background = !call->for_broker};
    enum outcome outcome = text ? filling_set(&person, element, text) : pressing_do(&person, element, request.action);

    *detail = outcome == OUTCOME_VERIFIED || request.action == ACTION_INVOKE ? verifications[request.action]
                                                                             : "readback_mismatch";
    if (outcome == OUTCOME_REFUSED) {
        *detail = call->error.code == ERR_CANCELLED ? "cancelled_before_dispatch" : "provider_refused";
    } else if (!target_check(&call->target, &call->error)) {
        error_set(&call->error, ERR_OUTCOME_UNKNOWN, "The window closed during the action, so it cannot be confirmed.");
        *detail = "target_died_during_action";
        outcome = OUTCOME_UNKNOWN;
    } else if (outcome == OUTCOME_UNKNOWN && request.action == ACTION_INVOKE) {
        *detail = "dispatch_failed";
    }
    return outcome;
}
