#include "service/views/tree_report.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/finding/reader.h"
#include "service/views/baselines.h"
#include "service/views/diff.h"

enum {
    EFFECT_WAIT_MS = 250,
    EFFECT_POLL_MS = 25,
    EFFECT_READ_MS = 5000
};

static const struct diff unchanged = {.status = "unchanged"};
static const struct diff no_baseline = {.status = "whole", .reason = "no_baseline"};
static const struct diff too_large = {.status = "whole", .reason = "smaller_than_diff"};

static const char *baseline_key(struct call *call)
{
    return arena_format(&call->arena, "%s/%llx/%p", call->envelope.owner, (unsigned long long)call->target.generation,
                        (void *)call->target.window);
}

/* The call holds a reference until it ends. */
static const struct view *last_seen(struct call *call)
{
    struct view *view = baselines_get(call->baselines, baseline_key(call));
    if (view)
        arena_hold(&call->arena, view, view_release);
    return view;
}

static size_t size_as_json(const struct shape *shape, const void *data)
{
    struct buffer text = {0};
    cJSON *json = shape_to_json(shape, data);
    json_write(&text, json, JSON_WIRE);
    size_t size = text.size;
    cJSON_Delete(json);
    buffer_free(&text);
    return size;
}

static bool is_smaller_than_tree(const struct diff *diff, const struct view *view)
{
    size_t diff_size = size_as_json(&diff_shape, diff), tree_size = 0;
    for (size_t i = 0; i < view->elements.count && tree_size <= diff_size; i++)
        tree_size += size_as_json(&shown_element_shape, &view->elements.items[i]);
    return diff_size < tree_size;
}

static const struct diff *compare(struct call *call, const struct view *old, const struct view *now)
{
    if (!old || !view_options_equal(&old->options, &now->options))
        return &no_baseline;
    struct diff *diff = diff_trees(&call->arena, old->elements, now->elements);
    if (!diff)
        return &unchanged;
    if (!is_smaller_than_tree(diff, now))
        return &too_large;
    diff->status = "changed";
    return diff;
}

static const struct tree_report *report(struct call *call, struct view *view, const struct diff *diff)
{
    struct tree_report *tree = arena_new(&call->arena, 1, sizeof *tree);
    *tree = (struct tree_report){.diff = diff, .depth = view->options.depth, .interactive = view->options.interactive};
    if (!diff || diff == &no_baseline || diff == &too_large) {
        tree->windows = view->windows;
        tree->elements = view->elements;
    }
    tree->truncated = lookup_report_cut(call, view->cut);
    /* The path down to an element is not a view of the window, and a cancelled caller saw nothing. */
    if (!view->options.ancestors && !call_cancelled(call))
        baselines_put(call->baselines, baseline_key(call), view);
    return tree;
}

const struct tree_report *tree_report_read(struct call *call, const struct view_options *options, bool as_diff)
{
    const struct view *old = as_diff ? last_seen(call) : NULL;
    struct view *view = view_read(call, options);
    if (!view)
        return NULL;
    return report(call, view, as_diff ? compare(call, old, view) : NULL);
}

/* While nothing has changed it looks again, for a moment. NULL on failure. */
static const struct tree_report *await_effect(struct call *call)
{
    const struct view *old = last_seen(call);
    struct view_options options = view_usual_options(false);
    options.filters.provider = call->args->provider;
    if (old)
        options = old->options;
    call->provider = NULL;
    call->deadline = min(call->deadline, clock_now() + EFFECT_READ_MS);
    for (int64_t patience = clock_now() + EFFECT_WAIT_MS;;) {
        reader_start_over(call);
        struct view *view = view_read(call, &options);
        if (!view)
            return NULL;
        const struct diff *diff = compare(call, old, view);
        if (diff != &unchanged || clock_now() >= patience || !call_sleep(call, EFFECT_POLL_MS))
            return report(call, view, diff);
    }
}

const struct tree_report *tree_report_effect(struct call *call)
{
    const struct tree_report *effect = NULL;
    if (!call->retire && target_check(&call->target, &call->error))
        effect = await_effect(call);
    if (effect)
        return effect;
    const char *obstacle = call->retire ? "A dialog has opened. Inspect it." : call->error.message;
    struct diff diff = {.status = "unavailable", .reason = arena_text(&call->arena, obstacle)};
    struct tree_report unavailable = {.diff = arena_copy(&call->arena, &diff, sizeof diff)};
    call_warn(call, "No diff: %s", obstacle);
    return arena_copy(&call->arena, &unavailable, sizeof unavailable);
}
