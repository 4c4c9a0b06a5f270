#include "service/views/tree_report.h"

#include "common/base/text.h"
#include "common/win/clock.h"
#include "service/finding/misses.h"
#include "service/finding/reader.h"
#include "service/views/baselines.h"
#include "service/views/brief.h"
#include "service/views/brief_diff.h"
#include "service/views/diff.h"

enum {
    EFFECT_WAIT_MS = 250,
    EFFECT_POLL_MS = 25,
    EFFECT_READ_MS = 5000
};

static const struct diff unchanged = {.status = "unchanged"};
static const struct diff no_baseline = {.status = "whole", .reason = "no_baseline"};
static const struct diff too_large = {.status = "whole", .reason = "smaller_than_diff"};
static const struct diff changed = {.status = "changed"};

/* A brief view is kept under the window that its dialogs block, so that it outlives them. */
static HWND window_of_view(const struct call *call, bool brief)
{
    return brief ? brief_anchor(call->target.window) : call->target.window;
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

static void compare_trees(struct call *call, const struct view *old, const struct view *now, struct tree_report *tree)
{
    struct diff *diff = diff_trees(&call->arena, old->elements, now->elements);
    for (size_t i = 0; i < now->elements.count; i++)
        tree->ends_above_some |= now->elements.items[i].has_more_children;
    if (!diff) {
        tree->diff = &unchanged;
    } else if (!is_smaller_than_tree(diff, now)) {
        tree->diff = &too_large;
    } else {
        diff->status = "changed";
        tree->diff = diff;
    }
}

static struct brief_line_list seen_lines(struct call *call, const struct view *view)
{
    struct brief_line_list seen = {arena_new(&call->arena, view->lines.count + 1, sizeof *seen.items)};
    for (size_t i = 0; i < view->lines.count; i++)
        if (!view->lines.items[i].unseen)
            seen.items[seen.count++] = view->lines.items[i];
    return seen;
}

static struct tree_report *report(struct call *call, const struct view *old, const struct view *now, bool as_diff)
{
    struct tree_report *tree = arena_new(&call->arena, 1, sizeof *tree);
    *tree = (struct tree_report){.depth = now->options.depth, .interactive = now->options.interactive};
    if (as_diff && (!old || !view_options_equal(&old->options, &now->options))) {
        tree->diff = &no_baseline;
    } else if (as_diff && now->options.brief) {
        tree->controls = brief_diff(&call->arena, old->lines, now->lines);
        tree->diff = tree->controls.count ? &changed : &unchanged;
    } else if (as_diff) {
        compare_trees(call, old, now, tree);
    }
    bool is_whole = !tree->diff || tree->diff == &no_baseline || tree->diff == &too_large;
    if (is_whole && now->options.brief) {
        tree->controls = seen_lines(call, now);
    } else if (is_whole) {
        tree->windows = now->windows;
        tree->elements = now->elements;
    }
    return tree;
}

static const struct tree_report *conclude(struct call *call, HWND window, struct view *view, struct tree_report *tree)
{
    tree->truncated = miss_report_cut(call, view->cut);
    /* The path down to an element is not a view of the window, and a cancelled caller saw nothing. */
    if (!view->options.ancestors && !call_cancelled(call))
        baselines_put(call, window, view);
    return tree;
}

static struct view *read_view(struct call *call, HWND window, const struct view_options *options,
                              const struct view *old)
{
    if (options->brief)
        return brief_read(call, window, options, old);
    return view_read(call, options);
}

const struct tree_report *tree_report_read(struct call *call, const struct view_options *options, bool as_diff)
{
    HWND window = window_of_view(call, options->brief);
    const struct view *old = as_diff || options->brief ? baselines_get(call, window) : NULL;
    struct view *view = read_view(call, window, options, old);
    if (!view)
        return NULL;
    return conclude(call, window, view, report(call, old, view, as_diff));
}

/* NULL unless it is of the tree. */
static const struct view *last_tree(struct call *call)
{
    const struct view *old = baselines_get(call, call->target.window);
    return old && !old->options.brief ? old : NULL;
}

/* NULL unless it is brief. */
static const struct view *last_brief(struct call *call)
{
    const struct view *old = baselines_get(call, window_of_view(call, true));
    return old && old->options.brief ? old : NULL;
}

bool tree_report_goes_on_brief(struct call *call)
{
    return !last_tree(call) && (last_brief(call) || call->envelope.wants_text);
}

struct comparison {
    HWND window;
    struct view_options options;
    const struct view *before;
};

bool tree_report_prepare(struct call *call)
{
    struct comparison *comparison = arena_new(&call->arena, 1, sizeof *comparison);
    struct filters own_filters = call->filters;
    call->comparison = comparison;
    /* A program that keeps a tree in step by its diffs goes on getting those. */
    bool brief = call->envelope.wants_text || tree_report_goes_on_brief(call);
    const struct view *old = brief ? last_brief(call) : last_tree(call);
    if (old && brief && view_names_element(&old->options))
        old = NULL;
    *comparison = (struct comparison){window_of_view(call, brief), view_usual_options(false), old};
    comparison->options.brief = brief;
    comparison->options.all_windows = !call->target.is_explicit;
    comparison->options.filters.provider = call->args->provider;
    if (old)
        comparison->options = old->options;
    if (old || !brief || !comparison->window)
        return true;
    comparison->before = brief_read(call, comparison->window, &comparison->options, NULL);
    call->filters = own_filters;
    reader_start_over(call);
    return comparison->before != NULL;
}

/* While nothing has changed it looks again, for a moment. NULL on failure. */
static const struct tree_report *await_effect(struct call *call, const struct comparison *comparison)
{
    call->deadline = min(call->deadline, clock_now() + EFFECT_READ_MS);
    for (int64_t patience = clock_now() + EFFECT_WAIT_MS;;) {
        reader_start_over(call);
        struct view *view = read_view(call, comparison->window, &comparison->options, comparison->before);
        if (!view)
            return NULL;
        struct tree_report *tree = report(call, comparison->before, view, true);
        if (tree->diff != &unchanged || clock_now() >= patience || !call_sleep(call, EFFECT_POLL_MS))
            return conclude(call, comparison->window, view, tree);
    }
}

static bool choose_provider(struct call *call, const struct comparison *comparison)
{
    HWND dialog = window_blocking_dialog(comparison->window);
    call->provider = NULL;
    if (!IsWindow(comparison->window))
        return error_set(&call->error, ERR_STALE_ELEMENT, "The window has closed.");
    if (!call->retire)
        return true;
    /* While a provider call waits for the dialog, UI Automation may serve nobody else in that process. */
    if (!comparison->options.brief || !dialog || toolkit_is_windowless(toolkit_of(dialog)))
        return error_set(&call->error, ERR_BLOCKED_BY_DIALOG, "A dialog has opened. Inspect it.");
    call->provider = reader_win32(call);
    return true;
}

const struct tree_report *tree_report_effect(struct call *call)
{
    const struct tree_report *effect = NULL;
    if (choose_provider(call, call->comparison))
        effect = await_effect(call, call->comparison);
    if (effect)
        return effect;
    struct diff diff = {.status = "unavailable", .reason = arena_text(&call->arena, call->error.message)};
    struct tree_report unavailable = {.diff = arena_copy(&call->arena, &diff, sizeof diff)};
    call_warn(call, "No diff: %s", diff.reason);
    return arena_copy(&call->arena, &unavailable, sizeof unavailable);
}
