#include "service/worker/runner.h"

#include "common/base/text.h"
#include "common/declare/arguments.h"
#include "common/protocol/limits.h"
#include "common/win/clock.h"
#include "common/win/trace.h"
#include "service/acting/dialogs.h"
#include "service/finding/reader.h"
#include "service/views/new_state.h"
#include "service/views/tree_report.h"
#include "service/views/tree_text.h"
#include "service/worker/handler.h"
#include "service/worker/resolve.h"

enum {
    ITEMS_PER_CHUNK = 256
};

struct handler {
    bool (*handle)(struct call *call);
    void (*show)(const struct call *call, struct lines *out);
};

#define ADAPTERS(id)                                                                                                   \
    static bool run_##id(struct call *call)                                                                            \
    {                                                                                                                  \
        return handle_##id(call, (const struct id##_args *)call->args, call->result);                                  \
    }                                                                                                                  \
    static void print_##id(const struct call *call, struct lines *out)                                                 \
    {                                                                                                                  \
        show_##id((const struct id##_args *)call->args, call->result, out);                                            \
    }
VERB_LIST(ADAPTERS, VERB_SKIP, VERB_SKIP)
ADAPTERS(release)

#define HANDLER(id) [VERB_INDEX_##id] = {run_##id, print_##id},
static const struct handler handlers[VERB_COUNT] = {VERB_LIST(HANDLER, VERB_SKIP, VERB_SKIP)};
static const struct handler release_handler = {run_release, print_release};

static const struct handler *handler_of(const struct verb *verb)
{
    return verb->traits & VERB_RELEASES_INPUT ? &release_handler : &handlers[verb_index(verb)];
}

/* Long lists leave in pieces, and the reply carries the last one. */
struct chunks {
    struct call *call;
    cJSON *lists;
    size_t count;
};

static void add_item(void *context, const char *list, cJSON *item)
{
    struct chunks *chunks = context;
    if (!chunks->lists)
        chunks->lists = cJSON_CreateObject();
    if (!json_has(chunks->lists, list))
        json_set(chunks->lists, list, cJSON_CreateArray());
    cJSON_AddItemToArray(json_get(chunks->lists, list), item);
    chunks->count++;
    if (chunks->count % ITEMS_PER_CHUNK == 0) {
        chunks->call->sink(chunks->call, "items", chunks->lists, NULL, 0);
        chunks->lists = NULL;
    }
}

static void write_text(struct call *call, const struct aftermath *aftermath, const struct tree_report *effect,
                       struct chunks *chunks)
{
    struct lines out = {add_item, chunks, &call->arena};
    if (call->target_note)
        lines_note(&out, "%s", call->target_note);
    for (size_t i = 0; i < call->remarks.warnings.count; i++)
        lines_warning(&out, call->remarks.warnings.items[i]);
    if (aftermath->outcome)
        out.ending = new_state_spell(&call->arena, aftermath);
    handler_of(call->verb)->show(call, &out);
    if (aftermath->opened_window && !tree_text_tells_of(effect, aftermath->opened_window))
        lines_note(&out, "It opened %s", dialogs_spell(&call->arena, aftermath->opened_window));
    if (effect)
        tree_text_show(effect, &out);
}

static void report_success(struct call *call, cJSON *reply)
{
    struct chunks chunks = {call};
    struct item_stream stream = {call->envelope.wants_json ? add_item : NULL, &chunks};
    struct aftermath aftermath = {dialogs_await_opened(call), outcome_name(call_settle_outcome(call, true))};
    call_leave_desktop_wholly(call);
    if (aftermath.outcome && call->envelope.wants_text)
        aftermath.new_state = new_state_read(call);
    const struct tree_report *effect = call->args->diff ? tree_report_effect(call) : NULL;

    cJSON *value = json_set(reply, "value", cJSON_CreateObject());
    shape_write(call->verb->result, call->result, value, &stream);
    shape_write(&remarks_shape, &call->remarks, value, &stream);
    if (effect)
        shape_write(&tree_report_shape, effect, value, &stream);
    if (call->verb->traits & VERB_MUTATES)
        shape_write(&aftermath_shape, &aftermath, value, &stream);
    if (call->envelope.wants_text)
        write_text(call, &aftermath, effect, &chunks);
    json_set(reply, "lists", chunks.lists);
    if (call->unsuccessful)
        json_set_integer(reply, "exitCode", 1);
}

/* The dialog is often the application's own account of why the action failed. */
static void mention_opened_window(struct call *call)
{
    struct error cause = call->error;
    bool was_cut_short = cause.code == ERR_CANCELLED || cause.code == ERR_USER_ACTIVE;
    if (cause.code == ERR_TARGET_NOT_RESPONDING || was_cut_short || call->failure.blocked_by)
        return;
    call->failure.opened_window = dialogs_await_opened(call);
    call->error = cause;
    if (call->failure.opened_window)
        error_reword(&call->error, "%s It opened %s", cause.message,
                     dialogs_spell(&call->arena, call->failure.opened_window));
}

/* These two errors name the window that is in the way, whoever's it is. */
static void hide_other_programs(struct call *call)
{
    enum error_code code = call->error.code;
    if (!call->args->fence || (code != ERR_FOREGROUND_NOT_TARGET && code != ERR_TARGET_COVERED))
        return;
    error_set(&call->error, code, "Another window is in front of the target, or the point is not on the target.");
    error_hint(&call->error, "Look at the window again. invoke and set-value need no point.");
}

static void report_failure(struct call *call, cJSON *reply)
{
    if (call->error.code == ERR_TARGET_NOT_RESPONDING && !call->envelope.was_hung)
        json_set_flag(reply, "stuck", true);
    hide_other_programs(call);
    mention_opened_window(call);
    call->failure.outcome = outcome_name(call_settle_outcome(call, false));
    call_leave_desktop_wholly(call);
    shape_write(&failure_shape, &call->failure, json_set(reply, "error", error_to_json(&call->error)), NULL);
}

static cJSON *run(struct job *job)
{
    struct call *call = &job->call;
    bool succeeded = true, is_first_look = !call->state;
    if (is_first_look) {
        trace("running %s on thread %lu", call->verb->name, GetCurrentThreadId());
        succeeded = resolve_call(call);
    }
    if (succeeded)
        succeeded = handler_of(call->verb)->handle(call);
    if (call->parking.until) {
        /* The broker then knows that it is not this command that kills workers. */
        if (is_first_look)
            call->sink(call, "parked", cJSON_CreateObject(), NULL, 0);
        reader_start_over(call);
        reader_put_down(call);
        return NULL;
    }

    cJSON *reply = cJSON_CreateObject();
    if (succeeded)
        report_success(call, reply);
    else
        report_failure(call, reply);
    if (call->retire)
        json_set_flag(reply, "retire", true);
    if (call->retire || (call->verb->traits & VERB_LEAVES_SNAPSHOT) || verb_option_with(call->verb, OPTION_PINS_WORKER))
        json_set_integer(reply, "snapshotsExpire", snapshots_expiry(call->snapshots));
    reader_put_down(call);
    trace("%s fetched %llu elements", call->verb->name, (unsigned long long)call->fetched);
    return rpc_result(job->id, reply);
}

static void open_envelope(struct call *call, const cJSON *request)
{
    const char *output = json_text(request, "output");
    struct common_args *args = arguments_decode(call->verb, json_get(request, "args"), &call->arena);
    args->fence = json_get(request, "onlyApps");
    call->args = args;
    call->filters = (struct filters){.provider = args->provider,
                                     .root = args->root,
                                     .type = args->type,
                                     .class_name = args->class_name,
                                     .row = args->row,
                                     .column = args->column,
                                     .raw = args->raw,
                                     .to_act = call->verb->traits & VERB_MUTATES};
    call->result = arena_new(&call->arena, 1, call->verb->result->size);
    call->envelope = (struct envelope){.owner = json_text_or(request, "owner", ""),
                                       .generation = json_integer(request, "generation"),
                                       .began = clock_now() - json_integer(request, "elapsedMs"),
                                       .needed_mode = verb_mode(call->verb, json_get(request, "args")),
                                       .needs_foreground = json_flag(request, "needsForeground"),
                                       .is_resumed = json_flag(request, "resumed"),
                                       .was_hung = json_flag(request, "wasHung"),
                                       .in_modal_call = json_flag(request, "inModalCall"),
                                       .clipboard_changed = json_flag(request, "clipboardChanged"),
                                       .wants_text = text_equal(output, "text") || text_equal(output, "both"),
                                       .wants_json = !text_equal(output, "text")};
    verb_mode_from_name(json_text(request, "mode"), &call->envelope.granted_mode);
    call->deadline =
        clock_now() + (json_has(request, "timeoutMs") ? json_integer(request, "timeoutMs") : REQUEST_DEADLINE_MS);
    target_from_json(json_get(request, "target"), &call->target);
    if (*call->target.note)
        call->target_note = arena_text(&call->arena, call->target.note);
}

struct job *runner_job(struct worker *worker, const cJSON *id, cJSON *message)
{
    const char *name = json_text(json_get(message, "params"), "verb");
    const struct verb *verb = text_equal(name, release_verb.name) ? &release_verb : verb_find(name);
    if (!verb || !handler_of(verb)->handle)
        return NULL;
    struct job *job = job_new(worker, id, LANE_VERBS, run, json_take(message, "params"));
    job->call.verb = verb;
    open_envelope(&job->call, job->params);
    return job;
}
