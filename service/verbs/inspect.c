#include "service/verbs/inspect.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/verbs/arguments.h"
#include "common/verbs/list.h"
#include "common/win/clock.h"
#include "service/elements/describe.h"
#include "service/elements/diff.h"
#include "service/finding/reader.h"
#include "service/views/view.h"
#include "service/worker/handlers.h"
#include "service/worker/worker.h"

#include <stdlib.h>
#include <string.h>

enum {
    EFFECT_WAIT_MS = 250,
    EFFECT_POLL_MS = 25,
    EFFECT_READ_MS = 5000,
    DIFF_VALUE_LENGTH = 200
};

static char *as_text(const cJSON *json)
{
    struct buffer text = {0};
    json_write(&text, json, JSON_WIRE);
    return buffer_take(&text);
}

static cJSON *from_text(const char *text)
{
    struct error unused;
    return text ? json_parse(text, strlen(text), &unused) : NULL;
}

/* Two trees can be compared only if these were the same. */
static char *view_options(const cJSON *args)
{
    static const char *const names[] = {"selector", "root",        "type",         "className",
                                        "depth",    "interactive", "hideDisabled", "hideOffscreen",
                                        "provider", "maxElements", "raw"};
    cJSON *options = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        json_set(options, names[i], json_copy(json_get(args, names[i])));
    char *text = as_text(options);
    cJSON_Delete(options);
    return text;
}

static const char *baseline_key(struct call *call)
{
    return call_own(call, text_format("%s/%llx/%p", json_text_or(call->request, "owner", ""),
                                      (unsigned long long)call->target.generation, (void *)call->target.window));
}

static cJSON *linked_tree(const char *text)
{
    cJSON *elements = from_text(text), *element;
    cJSON_ArrayForEach (element, elements) {
        json_remove(element, "window");
        json_remove(element, "indent");
    }
    diff_link(elements);
    return elements;
}

static cJSON *diff_with_status(const char *status, const char *reason)
{
    cJSON *diff = cJSON_CreateObject();
    json_set_text(diff, "status", status);
    json_set_text(diff, "reason", reason);
    return diff;
}

static cJSON *compare(const struct baseline *old, const struct baseline *now)
{
    if (!old->tree || !text_equal(old->view, now->view))
        return diff_with_status("whole", "no_baseline");
    if (text_equal(old->tree, now->tree))
        return diff_with_status("unchanged", NULL);
    cJSON *before = linked_tree(old->tree), *after = linked_tree(now->tree);
    cJSON *changes = diff_trees(before, after);
    char *text = as_text(changes);
    bool smaller = strlen(text) < now->size;
    cJSON *diff = smaller ? diff_with_status(changes ? "changed" : "unchanged", NULL)
                          : diff_with_status("whole", "smaller_than_diff");
    json_merge(diff, smaller ? json_copy(changes) : NULL);
    free(text);
    cJSON_Delete(changes);
    cJSON_Delete(before);
    cJSON_Delete(after);
    return diff;
}

static void print_change(struct call *call, const cJSON *change, struct buffer *line)
{
    const cJSON *member;
    buffer_clear(line);
    cJSON_ArrayForEach (member, change) {
        char *value = as_text(member);
        if (member != change->child) {
            buffer_printf(line, " %s=", member->string);
            text_add_line(line, value, DIFF_VALUE_LENGTH);
        }
        free(value);
    }
    call_print(call, "~ %s%s", call_one_line(call, json_text(change, "key")), line->data);
}

static void print_diff(struct call *call, const cJSON *diff)
{
    struct buffer line = {0};
    const cJSON *item;
    cJSON_ArrayForEach (item, json_get(diff, "removed"))
        call_print(call, "- %s", call_one_line(call, item->valuestring));
    cJSON_ArrayForEach (item, json_get(diff, "added")) {
        buffer_clear(&line);
        describe_line(&line, item, false);
        call_print(call, "+ %s%s%s%s", line.data, json_flag(item, "isEnabled") ? "" : " [disabled]",
                   json_has(item, "parent") ? " in " : "", call_one_line(call, json_text_or(item, "parent", "")));
    }
    cJSON_ArrayForEach (item, json_get(diff, "changed"))
        print_change(call, item, &line);
    if (!json_has(diff, "added"))
        call_print(call, "Nothing changed.");
    buffer_free(&line);
}

/* Reads the view, and reports it whole or as a diff. While nothing has changed, it looks again until `patience`. */
static bool report_view(struct call *call, const struct baseline *old, int64_t patience)
{
    struct view view;
    struct baseline now = {0};
    cJSON *diff = NULL;
    bool read;
    while ((read = view_read(call, &view)) != false) {
        char *tree = as_text(view.elements);
        now = (struct baseline){text_copy(baseline_key(call)), view_options(call->args), tree, strlen(tree)};
        diff = old ? compare(old, &now) : NULL;
        if (!text_equal(json_text(diff, "status"), "unchanged") || clock_now() >= patience ||
            !call_sleep(call, EFFECT_POLL_MS))
            break;
        cJSON_Delete(diff);
        baseline_free(&now);
        view_free(&view);
        reader_start_over(call);
    }
    if (read) {
        if (!(call->verb->traits & VERB_MUTATES))
            json_set_integer(call->result, "depth", view.depth);
        if (!diff || text_equal(json_text(diff, "status"), "whole"))
            view_report(call, &view);
        else
            print_diff(call, diff);
        json_set(call->result, "diff", diff);
        lookup_report_cut(call, view.cut);
        /* The path down to an element is not a view of the window, and a cancelled caller saw nothing. */
        if (json_flag(call->args, "ancestors") || call_cancelled(call))
            baseline_free(&now);
        else
            baselines_put(&call->worker->baselines, now);
    }
    view_free(&view);
    return read;
}

bool handle_inspect(struct call *call)
{
    static const char *const echoed[] = {"interactive", "hideDisabled", "hideOffscreen"};
    json_set_integer(call->result, "depth", 0);
    for (size_t i = 0; i < COUNT_OF(echoed); i++)
        json_set_flag(call->result, echoed[i], json_flag(call->args, echoed[i]));

    bool as_diff = json_flag(call->args, "diff");
    struct baseline old = as_diff ? baselines_get(&call->worker->baselines, baseline_key(call)) : (struct baseline){0};
    bool reported = report_view(call, as_diff ? &old : NULL, 0);
    baseline_free(&old);
    if (!reported) {
        cJSON_Delete(call->result);
        call->result = cJSON_CreateObject();
    }
    return reported;
}

void inspect_add_effect(struct call *call)
{
    struct baseline old = baselines_get(&call->worker->baselines, baseline_key(call));
    cJSON *verb_args = call->args;
    call->args = old.view ? from_text(old.view) : cJSON_CreateObject();
    if (!old.view) {
        json_set(call->args, "provider", json_copy(json_get(verb_args, "provider")));
        arguments_add_defaults(verb_find("inspect"), call->args);
    }
    call->provider = NULL;
    call->deadline = min(call->deadline, clock_now() + EFFECT_READ_MS);
    reader_start_over(call);

    const char *obstacle = NULL;
    if (call->retire)
        obstacle = "A dialog has opened. Inspect it.";
    else if (!target_check(&call->target, &call->error) || !report_view(call, &old, clock_now() + EFFECT_WAIT_MS))
        obstacle = call->error.message;
    if (obstacle) {
        json_set(call->result, "diff", diff_with_status("unavailable", obstacle));
        call_warn(call, "No diff: %s", obstacle);
    }
    cJSON_Delete(call->args);
    call->args = verb_args;
    baseline_free(&old);
}
